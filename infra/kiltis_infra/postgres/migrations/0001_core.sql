-- The record of what happened. Nothing here is ever changed or removed.

CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP USING ERRCODE = 'insufficient_privilege';
END $$;

-- A statement trigger, because a row trigger misses TRUNCATE; ALWAYS, because a session can switch others off.
CREATE PROCEDURE make_append_only(target regclass) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %s
                    FOR EACH STATEMENT EXECUTE FUNCTION refuse_rewrite()', target);
    EXECUTE format('ALTER TABLE %s ENABLE ALWAYS TRIGGER append_only', target);
END $$;

CREATE TABLE seeds (
    stream text COLLATE "C" PRIMARY KEY,
    seed bytea NOT NULL
);
CALL make_append_only('seeds');

CREATE TABLE events (
    stream text COLLATE "C",
    seq integer CHECK (seq > 0),
    body bytea NOT NULL,  -- the exact bytes that were hashed
    hash bytea NOT NULL,
    -- On the first event of a command sent with an Idempotency-Key: hashes of caller and key, and of the request.
    request_key bytea,
    request_hash bytea,
    -- That command's receipt, or on match_ended the seal.
    key_id text,
    signature bytea,
    PRIMARY KEY (stream, seq)
);
CALL make_append_only('events');

-- What is worth auditing but is no event: refused commands and the operator's looks at secrets.
CREATE TABLE audit_notes (
    stream text COLLATE "C",
    id bigint GENERATED ALWAYS AS IDENTITY,
    seq integer NOT NULL,  -- the stream's last event at the time
    at timestamptz NOT NULL,
    kind text NOT NULL,
    actor text NOT NULL,
    quota text,  -- whose share of the stream's notes this one uses; null if it is never dropped
    data bytea NOT NULL,
    PRIMARY KEY (stream, id)
);
CALL make_append_only('audit_notes');

CREATE TABLE public_keys (
    key_id text PRIMARY KEY,
    key bytea NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now()
);
CALL make_append_only('public_keys');

-- Decks without their names, by the hash that a match pins.
CREATE TABLE deck_mechanics (
    hash text PRIMARY KEY,
    mechanics bytea NOT NULL
);
CALL make_append_only('deck_mechanics');

-- People. Names are kept apart from events so that they can be erased.

CREATE TABLE players (
    id text COLLATE "C" PRIMARY KEY,
    token_hash bytea UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE names (
    id text COLLATE "C" PRIMARY KEY,  -- of a player, an entrant or a tournament
    name text NOT NULL
);

-- Read models. `kiltis rebuild` makes them again from the events.

CREATE TABLE matches (
    id text COLLATE "C" PRIMARY KEY,
    game text COLLATE "C" NOT NULL,
    status text COLLATE "C" NOT NULL,
    listed boolean NOT NULL,
    people text[] NOT NULL,
    created_at timestamptz NOT NULL,
    summary bytea NOT NULL
);
CREATE INDEX ON matches (created_at, id);
CREATE INDEX ON matches (status, created_at, id);
CREATE INDEX ON matches (game, created_at, id);
CREATE INDEX ON matches (game, status, created_at, id);

CREATE TABLE match_people (
    match text COLLATE "C",
    player text COLLATE "C",
    plays boolean NOT NULL,  -- false for a host with no seat
    ended boolean NOT NULL,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (match, player)
);
CREATE INDEX ON match_people (player, created_at, match);
CREATE INDEX ON match_people (player, created_at, match) WHERE NOT ended;

CREATE TABLE deadlines (
    stream text COLLATE "C" PRIMARY KEY,
    due timestamptz NOT NULL,
    set_at timestamptz  -- null if an outage does not move this deadline
);
CREATE INDEX ON deadlines (due);
CREATE INDEX ON deadlines (set_at);

-- One row for each match that has been disputed.
CREATE TABLE verdicts (
    match text COLLATE "C" PRIMARY KEY,
    verdict text NOT NULL CHECK (verdict IN ('stands', 'adjusted', 'void')),
    result bytea,  -- the placings, if adjusted
    open_disputes integer NOT NULL
);

CREATE TABLE referees (
    tournament text COLLATE "C",
    player text COLLATE "C",
    PRIMARY KEY (tournament, player)
);

-- Running the service.

CREATE TABLE outbox (
    stream text COLLATE "C",
    seq integer,
    topic text,
    subject text NOT NULL,
    due timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (stream, seq, topic)
);
CREATE INDEX ON outbox (due);

CREATE TABLE heartbeat (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    beat_at timestamptz NOT NULL,
    outage_ended_at timestamptz,
    identity_epoch bigint NOT NULL  -- rises when a token or a name stops being valid
);
INSERT INTO heartbeat (beat_at, identity_epoch) VALUES (now(), 0);

-- Makes the ids that come from idempotency keys unguessable, and the same on every node.
CREATE TABLE id_secret (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    secret bytea NOT NULL
);
INSERT INTO id_secret (secret) VALUES (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));
CALL make_append_only('id_secret');
