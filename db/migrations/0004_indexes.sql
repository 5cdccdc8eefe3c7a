-- Finding the running games must not mean reading every game ever played.
CREATE INDEX games_playing ON games (wake_at) WHERE status = 'playing';
CREATE INDEX games_open ON games (id) WHERE status IN ('lobby', 'playing');
