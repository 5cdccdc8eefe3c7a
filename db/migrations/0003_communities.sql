-- Ratings are not stored: they are worked out from finished games, so a changed result corrects them.

ALTER TABLE games ADD COLUMN ended_at REAL;
UPDATE games SET ended_at = coalesce((SELECT opened_at FROM steps WHERE id = step_id), created_at)
    WHERE status IN ('finished', 'cancelled');

-- An umpire's say on whether a game is rated.
CREATE TABLE ratings_rulings (
    game_id INTEGER PRIMARY KEY,
    rated   INTEGER NOT NULL
);

CREATE TABLE misses (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL
);
CREATE INDEX misses_by_user ON misses (user_id);
CREATE INDEX misses_by_game ON misses (game_id);

CREATE TABLE follows (
    game_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX follows_by_user ON follows (user_id);

CREATE TABLE rematches (
    game_id INTEGER PRIMARY KEY,
    next_id INTEGER NOT NULL
);

CREATE TABLE leagues (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    format     TEXT    NOT NULL CHECK (format IN ('round-robin', 'knockout')),
    rotation   TEXT    NOT NULL,  -- each round's settings, in turn
    terms      TEXT    NOT NULL,
    status     TEXT    NOT NULL CHECK (status IN ('signing-up', 'playing', 'finished', 'cancelled')),
    champion   INTEGER,
    stale      INTEGER NOT NULL   -- a result has changed since it was last looked at
);
CREATE INDEX leagues_by_guild ON leagues (guild_id);
CREATE INDEX leagues_stale ON leagues (stale) WHERE stale;

CREATE TABLE entrants (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    user_id   INTEGER,  -- none once erased
    name      TEXT,
    seed      INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL
);
CREATE INDEX entrants_by_league ON entrants (league_id);
CREATE INDEX entrants_by_user ON entrants (user_id);

-- One game of a match. `first` is the entrant who takes the game's first side.
CREATE TABLE fixtures (
    league_id INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    leg       INTEGER NOT NULL,
    first     INTEGER NOT NULL,
    second    INTEGER NOT NULL,
    game_id   INTEGER NOT NULL UNIQUE,
    PRIMARY KEY (league_id, round, leg, first, second)
) WITHOUT ROWID;

-- So that nothing which ends or reopens a game has to know of leagues.
CREATE TRIGGER league_result_changed AFTER UPDATE OF status, winner ON games
WHEN old.status != new.status OR old.winner IS NOT new.winner
BEGIN
    UPDATE leagues SET stale = 1 WHERE id = (SELECT league_id FROM fixtures WHERE game_id = new.id);
END;
