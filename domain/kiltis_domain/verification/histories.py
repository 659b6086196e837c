"""Holding sound records against each other. A key may sign only one history of a stream."""

from collections.abc import Iterator

from msgspec import Struct

from kiltis_domain.verification.record import Record
from kiltis_domain.verification.stream_check import streams_spoken_of
from kiltis_domain.verification.stream_records import AnyRecord, parts_of
from kiltis_domain.verification.stream_verdict import UnsoundPart

_HASH_BYTES = 32
_MARK_BYTES = 4


class _History(Struct, frozen=True, gc=False):
    """`marks` has `width` bytes of each event's hash.

    An export may hold a million matches, so theirs are short. They only place what `last_hash` shows.
    """

    marks: bytes
    width: int
    last_hash: str
    key_id: str

    @classmethod
    def of(cls, part: AnyRecord) -> "_History":
        width = _MARK_BYTES if isinstance(part, Record) else _HASH_BYTES
        marks = bytes.fromhex("".join(event.hash[: 2 * width] for event in part.events))
        return cls(marks, width, part.seal.hash, part.seal.key_id)

    @property
    def length(self) -> int:
        return len(self.marks) // self.width

    def parts_from(self, other: "_History") -> int | None:
        """The first event that differs, unless one history is the other, or its beginning."""
        shared = min(len(self.marks), len(other.marks))
        whole = self.width == other.width == _HASH_BYTES
        if self.last_hash == other.last_hash or (whole and self.marks[:shared] == other.marks[:shared]):
            return None
        differing = (place for place in range(shared) if self.marks[place] != other.marks[place])
        return next(differing, shared - 1) // self.width + 1


class Histories:
    def __init__(self) -> None:
        self._longest: dict[str, _History] = {}
        self._kept: dict[str, int] = {}
        self._met_kept = False
        self.earlier_states: set[str] = set()
        """Streams of which one record is the beginning of another."""

    @property
    def kept_in_vain(self) -> bool:
        return bool(self._kept) and not self._met_kept

    def keep(self, record: AnyRecord) -> list[UnsoundPart]:
        """Add one that is known to have been saved earlier than any that is added later."""
        faults = list(self._conflicts(record))
        for part in parts_of(record):
            self._kept[part.stream] = self._longest[part.stream].length
        return faults

    def add(self, record: AnyRecord) -> list[UnsoundPart]:
        lengths = {part.stream: len(part.events) for part in parts_of(record)}
        faults = {fault.stream: fault for fault in self._conflicts(record)}
        for stream in sorted(streams_spoken_of(record) & self._kept.keys()):
            self._met_kept = True
            if (length := lengths.get(stream, 0)) < self._kept[stream]:
                reason = f"It is missing: the earlier record goes on to event {self._kept[stream]}."
                faults.setdefault(stream, UnsoundPart(stream, length + 1, "history", reason))
        return list(faults.values())

    def _conflicts(self, record: AnyRecord) -> Iterator[UnsoundPart]:
        for part in parts_of(record):
            new = _History.of(part)
            known = self._longest.setdefault(part.stream, new)
            if seq := new.parts_from(known):
                signers = "One key has signed" if new.key_id == known.key_id else "Two keys have signed"
                reason = f"{signers} two histories of this {part.noun}, and they part here."
                yield UnsoundPart(part.stream, seq, "history", reason)
            elif new.length != known.length:
                self._longest[part.stream] = max(new, known, key=lambda each: each.length)
                if part.stream not in self._kept:
                    self.earlier_states.add(part.stream)
