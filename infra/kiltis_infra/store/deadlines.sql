-- Sets or clears the deadlines of the streams in `won`.
deadline AS (
    SELECT given.* FROM json_to_recordset($rows) AS given (stream text, due timestamptz, set_at timestamptz)
    JOIN won USING (stream)
), deadline_set AS (
    INSERT INTO deadlines (stream, due, set_at) SELECT * FROM deadline WHERE due IS NOT NULL
    ON CONFLICT (stream) DO UPDATE SET due = excluded.due, set_at = excluded.set_at
), deadline_cleared AS (
    DELETE FROM deadlines WHERE stream = ANY (ARRAY(SELECT stream FROM deadline WHERE due IS NULL))
)
