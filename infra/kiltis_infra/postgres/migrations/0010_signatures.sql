-- From now on the last event of every command is stored with a signature. Events cannot be changed, so the
-- streams that exist are signed here, once, as they stand. A node does that before it serves.
CREATE TABLE upgrade_signatures (
    stream text COLLATE "C" PRIMARY KEY,
    seq integer NOT NULL,
    hash bytea NOT NULL,
    key_id text,
    signature bytea,  -- says that the events up to this one are from before the upgrade
    seal bytea  -- what the event would have been stored with
);
INSERT INTO upgrade_signatures (stream, seq, hash)
SELECT stream, head.seq, head.hash
FROM seeds, LATERAL (SELECT seq, hash FROM events WHERE stream = seeds.stream ORDER BY seq DESC LIMIT 1) AS head;
CREATE INDEX ON upgrade_signatures (stream) WHERE key_id IS NULL;
