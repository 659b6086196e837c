-- Picks the streams that have not moved on since they were folded. statements.py adds the rest.
WITH won AS (
    SELECT * FROM unnest($1::text[], $2::integer[]) AS folded (stream, seq)
    WHERE NOT EXISTS (SELECT FROM events WHERE events.stream = folded.stream AND events.seq = folded.seq + 1)
)
