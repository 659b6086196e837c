-- The streams whose read models an upgrade has outdated. A node projects them again before it serves.
CREATE TABLE rebuild_backlog (
    stream text COLLATE "C" PRIMARY KEY
);
INSERT INTO rebuild_backlog SELECT stream FROM seeds WHERE starts_with(stream, 't_') OR starts_with(stream, 'd_');

-- By player, those who held the player's place before them, the latest first. Null if no place changed hands.
ALTER TABLE rated_tables ADD COLUMN predecessors jsonb;

-- Ratings have a new model, so every game is rated again from its first table.
WITH noted AS (
    INSERT INTO rating_backlog (game, ended_at, table_id)
    SELECT game, min(ended_at), '' FROM rating_history GROUP BY game
    RETURNING id, game
)
INSERT INTO outbox (stream, seq, topic, payload) SELECT 'ratings', id, 'ratings_outdated', game FROM noted;
