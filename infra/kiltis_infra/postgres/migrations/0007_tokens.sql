CREATE TABLE tokens (
    id text COLLATE "C" PRIMARY KEY,
    owner text COLLATE "C" NOT NULL,  -- a player, or `operator`
    name text,  -- null for the one from signing up, and once erased
    scope text NOT NULL CHECK (scope IN ('read', 'play', 'full')),
    hash bytea NOT NULL UNIQUE,
    -- With these, a repeat of the request that made the token can derive it again. Nobody else can.
    request_key bytea UNIQUE,
    request_hash bytea,
    salt bytea,
    repeat_until timestamptz,  -- set when the token is first used
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON tokens (owner);

INSERT INTO tokens (id, owner, scope, hash, created_at)
SELECT 'k_' || replace(gen_random_uuid()::text, '-', ''), id, 'full', token_hash, created_at
FROM players WHERE token_hash IS NOT NULL;
ALTER TABLE players DROP COLUMN token_hash;

-- What gives a new device a token: each player's recovery code and link code.
CREATE TABLE sign_in_codes (
    player text COLLATE "C",
    kind text CHECK (kind IN ('link', 'recovery')),
    hash bytea NOT NULL UNIQUE,
    request_key bytea,  -- with the salt, as for a token
    salt bytea,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz,
    PRIMARY KEY (player, kind)
);
