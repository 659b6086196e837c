-- A message can now carry more than an id. A node of an older version, which would post no notices, can
-- append nothing after this.
ALTER TABLE outbox RENAME COLUMN subject TO payload;
-- Notices are many, and leave many dead rows. No topic's reader should have to walk through another's.
DROP INDEX outbox_due_idx;
CREATE INDEX ON outbox (topic, due, stream, seq);

-- The feed. One relay at a time gives the positions, so they become visible in order and have no gaps.
CREATE TABLE notices (
    position bigint PRIMARY KEY,
    tag text NOT NULL,  -- random: after a restore, it tells a notice from a lost one that had its position
    type text NOT NULL,
    at timestamptz NOT NULL,
    data text NOT NULL,
    channels text[] NOT NULL  -- `all`, `public`, a tournament's id and people's ids
);
CALL make_append_only('notices');

-- The same by channel, so that a page costs the same in a feed of any length.
CREATE TABLE notice_channels (
    channel text COLLATE "C",
    position bigint,
    type text COLLATE "C" NOT NULL,
    tournament text COLLATE "C",
    PRIMARY KEY (channel, position)
);
CREATE INDEX ON notice_channels (channel, type, position);
CALL make_append_only('notice_channels');

-- The streams that are older than the feed. A node posts their notices before it serves.
CREATE TABLE feed_backlog (
    stream text COLLATE "C" PRIMARY KEY
);
INSERT INTO feed_backlog SELECT stream FROM seeds;

-- A stored cursor into the feed.
CREATE TABLE webhooks (
    id text COLLATE "C" PRIMARY KEY,
    owner text COLLATE "C" NOT NULL,
    url text NOT NULL,
    secret bytea NOT NULL,
    channel text COLLATE "C" NOT NULL,
    tournament text COLLATE "C",
    types text[],
    request_hash bytea,  -- if it was made with an Idempotency-Key
    position bigint NOT NULL,  -- of the last notice that it has no need of
    status text NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'gone', 'failed')),
    failures integer NOT NULL DEFAULT 0,  -- in a row
    slow boolean NOT NULL DEFAULT false,  -- its last attempt took long
    attempts bigint NOT NULL DEFAULT 0,
    due timestamptz NOT NULL DEFAULT now(),
    lease text,  -- of the node that delivers, until `leased_until`
    leased_until timestamptz NOT NULL DEFAULT '-infinity',
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON webhooks (owner);

CREATE TABLE webhook_deliveries (
    webhook text COLLATE "C" REFERENCES webhooks ON DELETE CASCADE,
    number bigint,
    position bigint NOT NULL,
    attempt integer NOT NULL,
    at timestamptz NOT NULL,
    milliseconds integer NOT NULL,
    status integer,
    error text,
    PRIMARY KEY (webhook, number)
);
