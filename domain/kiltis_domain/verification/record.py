"""A record: one ended match, with all that it takes to check it offline."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from kiltis_domain.match.events import MatchEnded
from kiltis_domain.proof import chance
from kiltis_domain.proof.chain import Link, decode_body, salt_of
from kiltis_domain.proof.signed import Seal
from kiltis_domain.verification.strict import from_hex

RECORD_FORMAT: Literal["kiltis-record/1"] = "kiltis-record/1"


class RecordedEvent(Struct, frozen=True, gc=False):
    """`body` is the exact JSON text that was hashed."""

    body: str
    hash: str


class UnsignedNames(Struct, frozen=True):
    """Names for reading the match. No hash or signature covers them, and erasure may remove them."""

    seat_names: tuple[str | None, ...] = ()
    card_names: dict[str, str] = {}


class Record(Struct, frozen=True, kw_only=True):
    """`deck` is the exact text behind the first event's `deck_hash`. `public_key` made the seal."""

    noun: ClassVar[str] = "match"
    format: Literal["kiltis-record/1"]
    match: str
    seed: str
    public_key: str
    seal: Seal
    deck: str | None = None
    unsigned: UnsignedNames = UnsignedNames()
    events: tuple[RecordedEvent, ...]

    @property
    def stream(self) -> str:
        return self.match

    @property
    def commitment(self) -> bytes:
        """That of its seed, which in a sound record is the one that the match began with."""
        return chance.commitment(self.match, from_hex(self.seed, 32) or b"")

    def salt_at(self, seq: int) -> str:
        return salt_of(from_hex(self.seed, 32) or b"", seq).hex()


def build_record(
    links: Sequence[Link],
    *,
    seal: Seal,
    public_key: bytes,
    deck: bytes | None,
    seat_names: Sequence[str | None] = (),
    card_names: Mapping[str, str] | None = None,
) -> Record:
    """The seed comes from the last event, so a running match's cannot leak through a record."""
    ended = links[-1].event
    if not isinstance(ended, MatchEnded):
        raise ValueError("only an ended match has a record")
    return Record(
        format=RECORD_FORMAT,
        match=decode_body(links[0].body).stream,
        seed=ended.seed,
        public_key=public_key.hex(),
        seal=seal,
        deck=None if deck is None else deck.decode(),
        unsigned=UnsignedNames(tuple(seat_names), dict(card_names or {})),
        events=tuple(RecordedEvent(link.body.decode(), link.hash.hex()) for link in links),
    )
