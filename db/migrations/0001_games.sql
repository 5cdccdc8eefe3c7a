-- Only `holders`, `inbox` and `correspondents` hold user ids, names or typed text, so those can be erased
-- without touching a game's history. Times are seconds since 1970. JSON columns belong to the host.

CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    kind         TEXT    NOT NULL,
    settings     TEXT    NOT NULL,
    status       TEXT    NOT NULL CHECK (status IN ('lobby', 'playing', 'finished', 'cancelled')),
    guild_id     INTEGER NOT NULL,
    channel_id   INTEGER NOT NULL,
    card_id      INTEGER,
    thread_id    INTEGER,
    shuffle_key  BLOB    NOT NULL,
    step_id      INTEGER REFERENCES steps (id),
    locked       INTEGER NOT NULL DEFAULT 0,  -- everyone is ready, and the step waits to be resolved
    halted       INTEGER NOT NULL DEFAULT 0,  -- resolving it failed
    draw_offer   TEXT,                        -- the side that offers
    winner       TEXT,
    ending       TEXT    NOT NULL DEFAULT '',
    created_at   REAL    NOT NULL
);
CREATE INDEX games_by_guild ON games (guild_id, status);
CREATE INDEX games_by_thread ON games (thread_id);
CREATE INDEX games_locked ON games (halted) WHERE locked;

CREATE TABLE seats (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games (id),
    side    TEXT    NOT NULL
);
CREATE INDEX seats_by_game ON seats (game_id);

CREATE TABLE holders (
    seat_id INTEGER PRIMARY KEY REFERENCES seats (id),
    user_id INTEGER NOT NULL,
    name    TEXT    NOT NULL,
    joined  INTEGER NOT NULL  -- 0 while the seat is only kept for them
);
CREATE INDEX holders_by_user ON holders (user_id);

-- Append only. A row is the position as a step opens, with the orders and events that led to it.
CREATE TABLE steps (
    id            INTEGER PRIMARY KEY,
    game_id       INTEGER NOT NULL REFERENCES games (id),
    revision      INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    previous_id   INTEGER REFERENCES steps (id),
    rules_version INTEGER NOT NULL,
    turn          INTEGER NOT NULL,  -- the turn that the events belong to
    orders        TEXT,
    events        TEXT,
    state         TEXT    NOT NULL,
    dice_key      BLOB    NOT NULL,  -- for resolving this step
    opened_at     REAL    NOT NULL,
    UNIQUE (game_id, revision, number)
);
CREATE INDEX steps_by_turn ON steps (game_id, turn);

CREATE TABLE drafts (
    step_id INTEGER NOT NULL REFERENCES steps (id),
    seat_id INTEGER NOT NULL REFERENCES seats (id),
    lines   TEXT    NOT NULL,
    ready   INTEGER NOT NULL,
    warned  INTEGER NOT NULL,  -- the player has seen the warnings about these lines
    earlier TEXT    NOT NULL,  -- the versions that `undo` goes back through
    PRIMARY KEY (step_id, seat_id)
) WITHOUT ROWID;

CREATE TABLE inbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    message_id INTEGER,
    text       TEXT    NOT NULL,
    sent_at    REAL    NOT NULL,
    game_id    INTEGER REFERENCES games (id),
    step_id    INTEGER REFERENCES steps (id),  -- the step it was written for, if that is known
    held       INTEGER NOT NULL                -- it waits for the player to say what it is for
);
CREATE INDEX inbox_by_message ON inbox (message_id);
CREATE INDEX inbox_held ON inbox (user_id) WHERE held;

CREATE TABLE correspondents (
    user_id    INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    read_to    INTEGER NOT NULL  -- every DM up to this message has been dealt with
);

CREATE TABLE posts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    INTEGER NOT NULL REFERENCES games (id),
    audience   TEXT    NOT NULL CHECK (audience IN ('card', 'thread', 'seat')),
    seat_id    INTEGER REFERENCES seats (id),
    body       TEXT    NOT NULL,
    pages_sent INTEGER NOT NULL DEFAULT 0,
    tried_at   REAL,  -- set while a page may have been sent without our hearing back
    failures   INTEGER NOT NULL DEFAULT 0,
    due_at     REAL    NOT NULL,
    done       INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX posts_waiting ON posts (game_id, id) WHERE NOT done;

CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
