-- Appends to many streams at once. A stream is won if its first new event goes in: the primary key is the
-- concurrency control, and a stream that lost gets nothing written. statements.py adds the rest.
WITH offered AS (
    SELECT * FROM unnest(
        $1::text[], $2::integer[], $3::bytea[], $4::bytea[], $5::bytea[], $6::bytea[], $7::text[], $8::bytea[]
    ) AS offered (stream, seq, body, hash, request_key, request_hash, key_id, signature)
), head AS (
    SELECT * FROM unnest($9::text[], $10::integer[], $11::bytea[], $12::bytea[])
        AS head (stream, seq, previous_hash, seed)
), won AS (
    INSERT INTO events (stream, seq, body, hash, request_key, request_hash, key_id, signature)
    SELECT offered.* FROM offered JOIN head USING (stream, seq)
    -- After a restore, a node may remember events that the database has lost.
    WHERE seq = 1 OR head.previous_hash = (
        SELECT hash FROM events WHERE events.stream = head.stream AND events.seq = head.seq - 1
    )
    -- Every node takes the keys in one order, so two batches cannot deadlock.
    ORDER BY stream
    ON CONFLICT DO NOTHING
    RETURNING stream, seq
), rest AS (
    INSERT INTO events (stream, seq, body, hash, request_key, request_hash, key_id, signature)
    SELECT offered.* FROM offered JOIN won USING (stream) WHERE offered.seq > won.seq
), seeded AS (
    INSERT INTO seeds (stream, seed)
    SELECT stream, head.seed FROM head JOIN won USING (stream) WHERE won.seq = 1
)
