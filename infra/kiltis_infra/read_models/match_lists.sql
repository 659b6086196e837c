-- Lists the matches in `won`. It runs inside the statement that appends their events.
listing AS (
    SELECT given.* FROM json_to_recordset($rows) AS given (
        stream text, game text, status text, ended boolean, listed boolean,
        people text[], players text[], created_at timestamptz, summary text
    ) JOIN won USING (stream)
), listed AS (
    INSERT INTO matches (id, game, status, listed, people, created_at, summary)
    SELECT stream, game, status, listed, people, created_at, convert_to(summary, 'UTF8') FROM listing
    ON CONFLICT (id) DO UPDATE SET game = excluded.game, status = excluded.status, listed = excluded.listed,
        people = excluded.people, created_at = excluded.created_at, summary = excluded.summary
), people_come AS (
    INSERT INTO match_people AS kept (match, player, plays, ended, created_at)
    SELECT stream, person, person = ANY (players), ended, created_at FROM listing, unnest(people) AS person
    ON CONFLICT (match, player) DO UPDATE
        SET plays = excluded.plays, ended = excluded.ended, created_at = excluded.created_at
        WHERE (kept.*) IS DISTINCT FROM (excluded.*)
), people_gone AS (
    DELETE FROM match_people WHERE match = ANY (ARRAY(SELECT stream FROM listing))
        AND NOT EXISTS (SELECT FROM listing WHERE stream = match AND player = ANY (people))
)
