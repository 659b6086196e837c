-- Posts the messages of the streams in `won`.
posted AS (
    INSERT INTO outbox (stream, seq, topic, subject)
    SELECT stream, won.seq, topic, subject
    FROM json_to_recordset($rows) AS given (stream text, topic text, subject text) JOIN won USING (stream)
    ON CONFLICT DO NOTHING
)
