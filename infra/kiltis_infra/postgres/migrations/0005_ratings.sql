-- Ratings. These are all read models: `kiltis rebuild` makes them again from the tournaments' events.

CREATE TABLE rated_tables (
    id text COLLATE "C" PRIMARY KEY,
    tournament text COLLATE "C" NOT NULL,
    round integer NOT NULL,
    number integer NOT NULL,
    match text,
    listed boolean NOT NULL,
    game text COLLATE "C" NOT NULL,
    ended_at timestamptz NOT NULL,
    players text[] NOT NULL,
    ranks integer[] NOT NULL
);
CREATE INDEX ON rated_tables (tournament);
CREATE INDEX ON rated_tables (game, ended_at, id);

-- A game's history is right up to its earliest row here. Writers only add rows, so they never wait for the rater.
CREATE TABLE rating_backlog (
    id integer GENERATED ALWAYS AS IDENTITY (CYCLE) PRIMARY KEY,
    game text COLLATE "C" NOT NULL,
    ended_at timestamptz NOT NULL,
    table_id text COLLATE "C" NOT NULL
);

-- A player's figures just after each of their tables. Ratings are in thousandths.
CREATE TABLE rating_history (
    player text COLLATE "C",
    game text COLLATE "C",
    ended_at timestamptz,
    table_id text COLLATE "C",
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    rating integer NOT NULL,
    change integer NOT NULL,
    -- The table as it was rated. Copied, because after a correction rated_tables is ahead for a moment.
    rank integer NOT NULL,
    players integer NOT NULL,
    tournament text,
    round integer NOT NULL,
    number integer NOT NULL,
    match text,
    tables integer NOT NULL,
    PRIMARY KEY (player, game, ended_at, table_id)
);
CREATE INDEX ON rating_history (game, ended_at, table_id);
CREATE INDEX ON rating_history (player, ended_at, table_id);

-- Each player's last row of history.
CREATE TABLE ratings (
    game text COLLATE "C",
    player text COLLATE "C",
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    rating integer NOT NULL,
    tables integer NOT NULL,
    PRIMARY KEY (game, player)
);
CREATE INDEX ON ratings (game, rating, player);
