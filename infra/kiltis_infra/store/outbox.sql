-- Posts the messages of the streams in `won`.
posted AS (
    INSERT INTO outbox (stream, seq, topic, payload)
    SELECT stream, won.seq, topic, payload
    FROM json_to_recordset($rows) AS given (stream text, topic text, payload text) JOIN won USING (stream)
    ON CONFLICT DO NOTHING
)
