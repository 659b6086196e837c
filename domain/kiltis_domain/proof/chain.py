"""The salted hash chain that every stream's events form."""

from datetime import datetime
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from kiltis_domain.event import Event, Vocabulary
from kiltis_domain.proof.hashing import digest_of_two, keyed_by_number

BODY_FORMAT = 1
GENESIS = bytes(32)


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """What is hashed and stored for one event."""

    format: int
    stream: str
    seq: int
    type: str
    at: datetime
    data: Raw


class Link(Struct, frozen=True, gc=False):
    """An event in its place in the chain."""

    seq: int
    at: datetime
    event: Event
    body: bytes
    leaf: bytes
    hash: bytes


_encode = msgspec.json.Encoder().encode
decode_body = msgspec.json.Decoder(Body).decode


leaf_of = digest_of_two("leaf")
"""From an event's salt and body."""
hash_of = digest_of_two("chain")
"""From the hash before an event, and its leaf."""
_salts = lru_cache(1024)(keyed_by_number)


def salt_of(seed: bytes, seq: int) -> bytes:
    return _salts(seed, "salt")(seq)


def next_link(stream: str, seed: bytes, previous: Link | None, at: datetime, event: Event) -> Link:
    """The link that puts `event` after `previous`."""
    seq = previous.seq + 1 if previous else 1
    body = _encode(Body(BODY_FORMAT, stream, seq, event.type_name, at, Raw(_encode(event))))
    leaf = leaf_of(salt_of(seed, seq), body)
    return Link(seq, at, event, body, leaf, hash_of(previous.hash if previous else GENESIS, leaf))


def stored_link(vocabulary: Vocabulary, seed: bytes, body: bytes, stored_hash: bytes) -> Link:
    """A link read back from storage. The hash is taken on trust; verification checks it."""
    parsed = decode_body(body)
    event = vocabulary.decode(parsed.type, parsed.data)
    return Link(parsed.seq, parsed.at, event, body, leaf_of(salt_of(seed, parsed.seq), body), stored_hash)
