-- Moves a batch of notices from the outbox to the end of the feed. Sent as one query, this is one transaction.
-- The lock is held through the commit, so nobody sees a position before all the earlier ones.
SELECT pg_advisory_xact_lock(hashtextextended('feed', 0));
SET LOCAL jit = off;  -- compiling would take longer than running

WITH oldest AS (
    -- `due` is when a message's transaction began, so an effect always comes after its cause.
    SELECT stream, seq, topic, due, octet_length(payload) AS size FROM outbox WHERE topic = 'notices'
    ORDER BY due, stream, seq LIMIT 500
), batch AS (
    -- A large tournament's notice names thousands of people.
    SELECT *, sum(size) OVER (ORDER BY due, stream, seq) - size AS size_before FROM oldest
), taken AS (
    DELETE FROM outbox USING batch
    WHERE (outbox.stream, outbox.seq, outbox.topic) = (batch.stream, batch.seq, batch.topic) AND size_before < 200000
    RETURNING outbox.*
), posted AS (
    SELECT row_number() OVER (ORDER BY due, stream, seq, place) AS number, given.*,
        data ->> 'match' AS match, data ->> 'tournament' AS tournament
    FROM taken, json_array_elements(payload::json) WITH ORDINALITY AS each (announcement, place),
        json_to_record(announcement) AS given (type text, timestamp timestamptz, data json, audience json)
), placed AS (
    INSERT INTO notices (position, tag, type, at, data, channels)
    SELECT (SELECT coalesce(max(position), 0) FROM notices) + number, left(gen_random_uuid()::text, 8),
        type, timestamp, data::text, ARRAY(
            SELECT 'all'
            UNION SELECT 'public' WHERE heard.listed OR its_match.listed
            UNION SELECT posted.tournament WHERE posted.tournament IS NOT NULL
            UNION SELECT unnest(heard.people || its_match.people)
            UNION SELECT player FROM referees WHERE referees.tournament = posted.tournament
        )
    FROM posted
    CROSS JOIN json_to_record(audience) AS heard (people text[], listed boolean, as_its_match boolean)
    LEFT JOIN LATERAL (
        SELECT listed, people FROM matches WHERE heard.as_its_match AND id = posted.match LIMIT 1
    ) AS its_match ON true
    RETURNING position, type, data::json ->> 'tournament' AS tournament, channels
)
INSERT INTO notice_channels (channel, position, type, tournament)
SELECT unnest(channels), position, type, tournament FROM placed;
