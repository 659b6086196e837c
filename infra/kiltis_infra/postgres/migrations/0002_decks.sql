-- Uploaded decks. A deck's mechanics stay for ever, and its names until they are erased.

CREATE TABLE decks (
    id text COLLATE "C" PRIMARY KEY,  -- a hash of the content, names included
    mechanics text NOT NULL REFERENCES deck_mechanics (hash)
);
CALL make_append_only('decks');

CREATE TABLE named_decks (
    deck text COLLATE "C" PRIMARY KEY REFERENCES decks (id),
    document bytea NOT NULL  -- the whole deck as JSON, in the order that it was first uploaded in
);

CREATE TABLE deck_uploads (
    deck text COLLATE "C" REFERENCES decks (id),
    player text COLLATE "C",
    turn bigint GENERATED ALWAYS AS IDENTITY,
    PRIMARY KEY (deck, player)
);
CREATE INDEX deck_uploads_by_player ON deck_uploads (player);
