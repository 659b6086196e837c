-- The streams that nodes have set aside because they cannot be read. A row goes once its stream can be.
CREATE TABLE damaged_streams (
    stream text COLLATE "C" PRIMARY KEY,
    seq integer,  -- the event at fault, if one is
    cause text NOT NULL,
    found_at timestamptz NOT NULL DEFAULT now(),
    retry_at timestamptz NOT NULL
);
