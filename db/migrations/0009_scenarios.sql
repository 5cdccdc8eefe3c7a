-- Servers' own scenarios.
CREATE TABLE scenarios (
    guild_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    summary  TEXT    NOT NULL,  -- its title and goal, for lists
    file     TEXT    NOT NULL,  -- as it was sent, with its secret briefings
    PRIMARY KEY (guild_id, kind, name)
) WITHOUT ROWID;
