-- Links to the board in the browser. Only the hash of a link's secret is kept.
CREATE TABLE links (
    hash       TEXT    PRIMARY KEY,
    game_id    INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    seat_id    INTEGER,  -- none for a spectator
    expires_at REAL    NOT NULL
) WITHOUT ROWID;
CREATE INDEX links_by_user ON links (user_id, game_id, expires_at);
CREATE INDEX links_by_game ON links (game_id);
CREATE INDEX links_by_seat ON links (seat_id);
CREATE INDEX links_by_expiry ON links (expires_at);
