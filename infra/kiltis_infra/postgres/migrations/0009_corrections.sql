-- One row for each match whose table an official has reported or voided, or whose round was undone.
CREATE TABLE corrections (
    match text COLLATE "C" PRIMARY KEY,
    tournament text COLLATE "C" NOT NULL,
    result bytea,  -- the placings, unless void
    reported_at timestamptz  -- null for an undo
);
CREATE INDEX ON corrections (tournament);

-- The time of the ruling that decides. Migration 0008 has every tournament and docket projected again.
ALTER TABLE verdicts ADD COLUMN ruled_at timestamptz;
