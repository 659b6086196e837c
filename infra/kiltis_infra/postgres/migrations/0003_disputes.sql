-- The words of disputes, statements and rulings, kept apart from their events so that they can be erased.
CREATE TABLE dispute_texts (
    match text COLLATE "C",
    seq integer,  -- of the event in the match's docket
    author text COLLATE "C" NOT NULL,
    salt bytea NOT NULL,  -- behind the event's text_hash
    text text NOT NULL,
    PRIMARY KEY (match, seq)
);
CREATE INDEX ON dispute_texts (author);

-- A read model: the lists in which referees find their work.
CREATE TABLE disputes (
    match text COLLATE "C",
    id text COLLATE "C",
    tournament text COLLATE "C",
    status text COLLATE "C" NOT NULL,
    seq integer NOT NULL,  -- of the disputed event
    opened_by text NOT NULL,
    opened_at timestamptz NOT NULL,
    PRIMARY KEY (match, id)
);
CREATE INDEX ON disputes (opened_at, id);
CREATE INDEX ON disputes (status, opened_at, id);
CREATE INDEX ON disputes (tournament, opened_at, id);
CREATE INDEX ON disputes (tournament, status, opened_at, id);
