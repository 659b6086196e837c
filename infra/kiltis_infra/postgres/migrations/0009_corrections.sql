-- One row for each match whose table was reported, voided, undone or reranked for absence.
CREATE TABLE corrections (
    match text COLLATE "C" PRIMARY KEY,
    tournament text COLLATE "C" NOT NULL,
    correction bytea NOT NULL  -- as JSON
);
CREATE INDEX ON corrections (tournament);

-- The time of the ruling that decides. Migration 0008 has every tournament and docket projected again.
ALTER TABLE verdicts ADD COLUMN ruled_at timestamptz;
