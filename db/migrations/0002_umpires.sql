-- Deadlines, umpires and receipts. `db/people.py` lists every column that holds personal data.

ALTER TABLE games ADD COLUMN terms   TEXT    NOT NULL DEFAULT '{}';  -- pace and missed-turn policy
ALTER TABLE games ADD COLUMN clock   TEXT    NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN wake_at REAL;                           -- when the clock next needs attention
ALTER TABLE games ADD COLUMN owed    REAL    NOT NULL DEFAULT 0;     -- downtime not yet added to the clock
ALTER TABLE games ADD COLUMN held    INTEGER NOT NULL DEFAULT 0;     -- paused, or waiting for its umpire
UPDATE games SET wake_at = 0 WHERE status IN ('lobby', 'playing');
DROP INDEX games_locked;
CREATE INDEX games_locked ON games (halted) WHERE locked AND NOT held;
CREATE INDEX games_halted ON games (halted) WHERE halted;
CREATE INDEX games_waking ON games (wake_at) WHERE wake_at NOT NULL;
CREATE INDEX games_owed ON games (owed) WHERE owed > 0;
CREATE INDEX games_by_step ON games (step_id);

ALTER TABLE steps ADD COLUMN cause       TEXT NOT NULL DEFAULT 'play';  -- or start, edit, rollback, restore
ALTER TABLE steps ADD COLUMN shuffle_key BLOB NOT NULL DEFAULT x'';     -- in force from this step on
ALTER TABLE steps ADD COLUMN dice_from   INTEGER;  -- the step whose key rolled these events
ALTER TABLE steps ADD COLUMN copy_of     INTEGER;  -- the step that a rollback or restore returns to
ALTER TABLE steps ADD COLUMN repeats     INTEGER;  -- the result whose dice are kept if nothing is changed
ALTER TABLE steps ADD COLUMN edit        TEXT;     -- an umpire's changes, as canonical lines
UPDATE steps SET
    cause = CASE WHEN previous_id IS NULL THEN 'start' ELSE 'play' END,
    dice_from = previous_id,
    shuffle_key = (SELECT shuffle_key FROM games WHERE games.id = game_id);
CREATE INDEX steps_by_previous ON steps (previous_id);
CREATE INDEX drafts_by_seat ON drafts (seat_id);
CREATE INDEX inbox_by_user ON inbox (user_id);
CREATE INDEX inbox_by_game ON inbox (game_id);
CREATE INDEX inbox_by_step ON inbox (step_id);

-- Append only, but for `locked`. A seat's last locked receipt covers the orders that ran.
CREATE TABLE receipts (
    id      INTEGER PRIMARY KEY,
    step_id INTEGER NOT NULL,
    seat_id INTEGER NOT NULL,
    kind    TEXT    NOT NULL,  -- ready, missed, waiting or umpire
    lines   TEXT    NOT NULL,
    salt    TEXT    NOT NULL,
    hash    TEXT    NOT NULL,
    locked  INTEGER NOT NULL
);
CREATE INDEX receipts_by_step ON receipts (step_id);

CREATE TABLE servers (
    guild_id     INTEGER PRIMARY KEY,
    umpire_role  INTEGER,
    creator_role INTEGER,
    channel_id   INTEGER,
    contact_id   INTEGER,  -- who last ran the set-up, and hears of faults
    terms        TEXT NOT NULL DEFAULT '{}',
    removed_at   REAL
);
INSERT INTO servers (guild_id) SELECT DISTINCT guild_id FROM games;
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at NOT NULL;
CREATE INDEX servers_by_contact ON servers (contact_id);

CREATE TABLE acts (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    game_id      INTEGER,  -- none for an act on the whole server
    step_id      INTEGER,
    at           REAL    NOT NULL,
    kind         TEXT    NOT NULL,
    told         TEXT    NOT NULL,
    secret       TEXT    NOT NULL,  -- shown only once the step's secrets are
    user_id      INTEGER,
    name         TEXT,
    reason       TEXT,
    subject_id   INTEGER,
    subject_name TEXT
);
CREATE INDEX acts_by_game ON acts (guild_id, game_id);
CREATE INDEX acts_by_user ON acts (user_id);
CREATE INDEX acts_by_subject ON acts (subject_id);

-- People tied to a game other than by a seat that they hold now.
CREATE TABLE insiders (
    game_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role    TEXT    NOT NULL,  -- a side once played, ':umpire', or ':looked' at secret orders
    name    TEXT,              -- none once erased: the row then goes when the game ends
    PRIMARY KEY (game_id, user_id, role)
) WITHOUT ROWID;
CREATE INDEX insiders_by_user ON insiders (user_id);

CREATE TABLE bars (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX bars_by_guild ON bars (guild_id);

CREATE TABLE blocks (
    user_id    INTEGER NOT NULL,
    blocked_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, blocked_id)
) WITHOUT ROWID;

-- SQLite cannot widen a CHECK in place. Ids are kept, since nonces are made from them.
ALTER TABLE posts RENAME TO old_posts;
CREATE TABLE posts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    INTEGER NOT NULL,  -- 0 for a post that belongs to no game
    audience   TEXT    NOT NULL CHECK (audience IN ('card', 'thread', 'seat', 'user', 'channel')),
    seat_id    INTEGER,
    body       TEXT    NOT NULL,
    pages_sent INTEGER NOT NULL DEFAULT 0,
    tried_at   REAL,  -- set while a page may have been sent without our hearing back
    failures   INTEGER NOT NULL DEFAULT 0,
    due_at     REAL    NOT NULL,
    done       INTEGER NOT NULL DEFAULT 0,
    address    INTEGER,  -- the user or channel; a 'user' post with none is for the server's owner
    message_id INTEGER  -- of the last page sent
);
INSERT INTO posts SELECT *, NULL, NULL FROM old_posts;
DROP TABLE old_posts;
CREATE INDEX posts_waiting ON posts (game_id, id) WHERE NOT done;
CREATE INDEX posts_by_game ON posts (game_id);
CREATE INDEX posts_by_address ON posts (address) WHERE address NOT NULL;

CREATE TABLE maps (
    guild_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    settings TEXT    NOT NULL,  -- what a game on it is started with
    PRIMARY KEY (guild_id, kind, name)
) WITHOUT ROWID;
