-- The messages in a player's DMs that are full cards. All but the newest for a game wait to be shrunk.
CREATE TABLE dm_cards (
    user_id    INTEGER NOT NULL,
    game_id    INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    marker     INTEGER NOT NULL,  -- by which the front knows the post that it began as, or 0
    remains    TEXT    NOT NULL,  -- the notice that it shrinks to, which may quote what the player typed
    PRIMARY KEY (user_id, game_id, message_id)
) WITHOUT ROWID;
CREATE INDEX dm_cards_by_game ON dm_cards (game_id);

CREATE TABLE preferences (
    user_id   INTEGER PRIMARY KEY,
    full_text INTEGER NOT NULL,
    quiet     INTEGER NOT NULL
);
