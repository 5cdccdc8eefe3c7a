-- How each change to a draft came about, so that a dispute can be settled. It is only added to.
CREATE TABLE order_log (
    id        INTEGER PRIMARY KEY,
    step_id   INTEGER NOT NULL,
    seat_id   INTEGER NOT NULL,
    user_id   INTEGER,  -- none once erased, like `name` and `refusals`
    name      TEXT,
    at        REAL    NOT NULL,
    how       TEXT    NOT NULL,  -- typed, tapped, suggested, computed or rewritten
    letter_id INTEGER,           -- what was typed, in `inbox`
    added     TEXT    NOT NULL,
    removed   TEXT    NOT NULL,
    refusals  TEXT,
    ready     INTEGER            -- if it changed
);
CREATE INDEX order_log_by_step ON order_log (step_id);
CREATE INDEX order_log_by_user ON order_log (user_id);

CREATE TABLE dispatches (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id   INTEGER NOT NULL,
    author_id INTEGER NOT NULL,
    name      TEXT    NOT NULL,
    from_side TEXT,              -- none for an umpire
    audience  TEXT    NOT NULL,  -- all, umpire, self, side:KEY, seat:ID or former
    text      TEXT    NOT NULL,
    at        REAL    NOT NULL,
    sent_turn INTEGER NOT NULL,
    due_turn  INTEGER NOT NULL,
    delivered INTEGER NOT NULL
);
CREATE INDEX dispatches_by_game ON dispatches (game_id);
CREATE INDEX dispatches_by_author ON dispatches (author_id);

-- What an umpire has been asked to confirm. Only their last request stands.
CREATE TABLE pending_acts (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL UNIQUE,
    at      REAL    NOT NULL,
    act     TEXT    NOT NULL
);

ALTER TABLE leagues ADD COLUMN umpire_id    INTEGER;
ALTER TABLE leagues ADD COLUMN paused_until REAL NOT NULL DEFAULT 0;
CREATE INDEX leagues_by_umpire ON leagues (umpire_id);
ALTER TABLE entrants ADD COLUMN adjustment INTEGER NOT NULL DEFAULT 0;  -- points given or taken by umpires
ALTER TABLE entrants ADD COLUMN paused     REAL    NOT NULL DEFAULT 0;  -- seconds of their allowance used
ALTER TABLE entrants ADD COLUMN paused_to  REAL    NOT NULL DEFAULT 0;  -- when their last pause ended
ALTER TABLE fixtures ADD COLUMN known      TEXT    NOT NULL DEFAULT '';  -- the result that the league last saw
ALTER TABLE fixtures ADD COLUMN corrected  INTEGER NOT NULL DEFAULT 0;
UPDATE fixtures SET known = (
    SELECT CASE status WHEN 'playing' THEN '' ELSE coalesce(winner, status) END FROM games WHERE id = game_id
);

-- What each player is called now in a server. A seat or an entry only makes the row.
CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    folded   TEXT    NOT NULL,  -- the same for names that look alike
    handle   TEXT,              -- their username, which nobody else has
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX members_by_name ON members (guild_id, folded);
CREATE INDEX members_by_user ON members (user_id);
INSERT OR REPLACE INTO members SELECT guild_id, user_id, entrants.name, lower(entrants.name), NULL
    FROM entrants JOIN leagues ON leagues.id = league_id WHERE user_id NOT NULL;
INSERT OR REPLACE INTO members SELECT guild_id, user_id, name, lower(name), NULL
    FROM holders JOIN seats ON seats.id = seat_id JOIN games ON games.id = game_id
    WHERE user_id > 0 AND guild_id ORDER BY game_id;

-- A name, with the username after it if someone else in the server has one like it.
CREATE VIEW shown_names AS
SELECT guild_id, user_id, handle, name || CASE WHEN EXISTS (
    SELECT 1 FROM members other
    WHERE other.guild_id = members.guild_id AND other.folded = members.folded AND other.user_id != members.user_id
) THEN ' (' || coalesce(handle, '#' || substr(user_id, -4)) || ')' ELSE '' END AS name
FROM members;
