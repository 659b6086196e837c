-- The words that go with a tournament's events, kept apart so that they can be erased.
CREATE TABLE tournament_texts (
    tournament text COLLATE "C",
    seq integer,
    author text COLLATE "C" NOT NULL,
    entrant text COLLATE "C",  -- whom a penalty's reason is about
    text text NOT NULL,
    PRIMARY KEY (tournament, seq)
);
CREATE INDEX ON tournament_texts (author);
CREATE INDEX ON tournament_texts (entrant) WHERE entrant IS NOT NULL;

-- Read models. `kiltis rebuild` makes them again from the events.

CREATE TABLE tournaments (
    id text COLLATE "C" PRIMARY KEY,
    game text COLLATE "C" NOT NULL,
    status text COLLATE "C" NOT NULL,
    listed boolean NOT NULL,
    created_at timestamptz NOT NULL,
    summary bytea NOT NULL
);
CREATE INDEX ON tournaments (created_at, id) WHERE listed;
CREATE INDEX ON tournaments (status, created_at, id) WHERE listed;
CREATE INDEX ON tournaments (game, created_at, id) WHERE listed;
CREATE INDEX ON tournaments (game, status, created_at, id) WHERE listed;

CREATE TABLE tournament_people (
    tournament text COLLATE "C",
    player text COLLATE "C",
    takes_part boolean NOT NULL,  -- holds a place or an office now
    names text[] NOT NULL,  -- the ids whose names are erased with the player
    created_at timestamptz NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE INDEX ON tournament_people (player, created_at, tournament);
