-- From this format on, a step's `state` and `events` are stored as zlib blobs if they are long.

-- A post that is still tried, but no longer holds up its reader's later posts or the game's clock.
ALTER TABLE posts ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;

-- Whether the thread of a game that is over has been archived. Discord does that itself after a week.
ALTER TABLE games ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
UPDATE games SET archived = 1 WHERE ended_at < CAST(strftime('%s', 'now') AS INTEGER) - 7 * 86400;
CREATE INDEX games_to_archive ON games (ended_at) WHERE ended_at NOT NULL AND thread_id NOT NULL AND NOT archived;
CREATE TRIGGER thread_in_use AFTER UPDATE OF status ON games WHEN old.archived AND old.status != new.status
BEGIN
    UPDATE games SET archived = 0 WHERE id = new.id;
END;

-- People whom someone else named for a game, and who have not used the bot themselves. They get no DM.
CREATE TABLE strangers (
    user_id INTEGER PRIMARY KEY
);

-- The ratings as they stood after a game, so that only later games need be gone through.
-- Whatever changes an earlier result empties the sheet, and raises its version.
CREATE TABLE rating_sheets (
    guild_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    version  INTEGER NOT NULL DEFAULT 0,
    ended_at REAL    NOT NULL DEFAULT -1,  -- of the last game that is counted
    game_id  INTEGER NOT NULL DEFAULT 0,
    records  TEXT,
    PRIMARY KEY (guild_id, kind)
);
CREATE INDEX sheets_empty ON rating_sheets (guild_id) WHERE records IS NULL;
INSERT INTO rating_sheets (guild_id, kind) SELECT DISTINCT guild_id, kind FROM games WHERE status = 'finished';
CREATE INDEX games_finished ON games (guild_id, kind, ended_at) WHERE status = 'finished';
CREATE TRIGGER result_changed AFTER UPDATE OF status, winner, ended_at ON games
WHEN (old.status, old.winner, old.ended_at) IS NOT (new.status, new.winner, new.ended_at)
BEGIN
    UPDATE rating_sheets SET version = version + 1, records = NULL
    WHERE guild_id = new.guild_id AND kind = new.kind
        AND (old.status = 'finished' OR (new.status = 'finished' AND (new.ended_at, new.id) <= (ended_at, game_id)));
END;
CREATE TRIGGER rating_ruled AFTER INSERT ON ratings_rulings
BEGIN
    UPDATE rating_sheets SET version = version + 1, records = NULL
    WHERE (guild_id, kind) = (SELECT guild_id, kind FROM games WHERE id = new.game_id AND status = 'finished');
END;
CREATE TRIGGER player_erased AFTER DELETE ON holders
BEGIN
    UPDATE rating_sheets SET version = version + 1, records = NULL
    WHERE (guild_id, kind) = (
        SELECT guild_id, kind FROM seats JOIN games ON games.id = seats.game_id
        WHERE seats.id = old.seat_id AND status = 'finished'
    );
END;
