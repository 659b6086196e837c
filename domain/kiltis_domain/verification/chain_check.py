"""Checking any stream's hash chain, whatever its events mean."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, cast

import msgspec
from msgspec import Struct

from kiltis_domain.event import Event, Vocabulary
from kiltis_domain.proof import chain
from kiltis_domain.verification.strict import parse_strictly
from kiltis_domain.verification.verdict import Unsound


class Entry(Struct, frozen=True):
    """An event whose body is well formed and whose hash holds. Its data is kept as JSON, which is smaller."""

    seq: int
    type: str
    at: datetime
    json: bytes

    @property
    def data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", msgspec.json.decode(self.json))

    def event_in(self, vocabulary: Vocabulary) -> Event:
        try:
            return vocabulary.decode(self.type, self.json)
        except msgspec.ValidationError as error:
            raise Unsound(self.seq, "rules", f"It is no event of this version of Kiltis: {error}.") from None


class _Body(Struct, forbid_unknown_fields=True):
    format: int
    stream: str
    seq: int
    type: str
    at: datetime
    data: dict[str, Any]


def checked_chain(stream: str, seed: bytes, events: Iterable[tuple[bytes, str]]) -> Iterator[Entry]:
    """Reads (body, hash in hex) pairs from the first event on. Raises Unsound at the first bad one."""
    numbered = enumerate(events, start=1)
    return checked_salted_chain(
        stream, ((body, chain.salt_of(seed, n), hashed) for n, (body, hashed) in numbered)
    )


def checked_salted_chain(stream: str, events: Iterable[tuple[bytes, bytes | None, str]]) -> Iterator[Entry]:
    """As `checked_chain`, with each event's salt between its body and its hash."""
    previous_hash = chain.GENESIS
    for seq, (body, salt, claimed_hash) in enumerate(events, start=1):
        entry = read_entry(stream, seq, body)
        if salt is None:
            raise Unsound(seq, "chain", "Its salt is not 64 hex digits.")
        previous_hash = chain.hash_of(previous_hash, chain.leaf_of(salt, body))
        if previous_hash.hex() != claimed_hash:
            raise Unsound(seq, "chain", "Its hash does not follow from its body and the events before it.")
        yield entry


def read_entry(stream: str, seq: int, body: bytes) -> Entry:
    try:
        fields = parse_strictly(body)
        parsed = msgspec.convert(fields, _Body)
    except (ValueError, msgspec.ValidationError) as error:
        raise Unsound(seq, "chain", f"Its body is malformed: {error}.") from None
    if parsed.format != chain.BODY_FORMAT:
        raise Unsound(seq, "chain", f"Its body has format {parsed.format}, which this Kiltis does not know.")
    if parsed.stream != stream:
        raise Unsound(seq, "chain", f"It belongs to {parsed.stream!r}, not to {stream!r}.")
    if parsed.seq != seq:
        raise Unsound(seq, "chain", f"It is missing or out of order: event {parsed.seq} stands in its place.")
    if not fields["at"].endswith("Z") or msgspec.to_builtins(parsed.at) != fields["at"]:
        raise Unsound(seq, "chain", f"Its time, {fields['at']!r}, is not written as the server writes times.")
    return Entry(seq, parsed.type, parsed.at, msgspec.json.encode(parsed.data))
