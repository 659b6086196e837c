"""Reading a match's audit log, a page at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct, field

from kiltis_domain.event import ALL_SEEING
from kiltis_infra.evidence.audit_notes import AuditNotes, Note
from kiltis_service.audit.entries import Agent, AuditEntry, AuditKind
from kiltis_service.audit.trail import START, Position, Trail
from kiltis_service.codes import malformed
from kiltis_service.matches.hearing import Hearings
from kiltis_service.matches.reader import MatchReader, PointOfView
from kiltis_service.pacing import MANY, in_thread_if
from kiltis_service.paging import PageQuery, Seq

_Word = Annotated[str, Meta(max_length=64)]
_LOOK = "refusals"
_ONE_LOOK_LASTS = timedelta(minutes=1)


class AuditLog(Struct, frozen=True):
    """`cursor` is where this page ends, even when `next` is null. Pass it as `after` to get later entries."""

    entries: list[AuditEntry]
    next: str | None
    cursor: str


class AuditQuery(PageQuery, frozen=True, kw_only=True):
    kind: AuditKind | None = None
    actor: Annotated[_Word, Meta(description="A player's id, or `operator`.")] | None = None
    seat: Annotated[int, Meta(ge=0, le=999)] | None = None
    command: Annotated[_Word, Meta(description="Such as `move` or `pause`, accepted or refused.")] | None = (
        None
    )
    by: Agent | None = None
    code: Annotated[_Word, Meta(description="Only refusals with this code.")] | None = None
    from_seq: Seq | None = None
    to_seq: Seq | None = None
    point_of_view: PointOfView | None = field(default=None, name="as")

    def admits(self, entry: AuditEntry) -> bool:
        wanted = ((name, getattr(self, name)) for name in ("actor", "seat", "command", "by", "code"))
        return (
            self.kind in (None, entry.__struct_config__.tag)
            and entry.seq >= (self.from_seq or 0)
            and (self.to_seq is None or entry.seq <= self.to_seq)
            and all(value is None or getattr(entry, name, None) == value for name, value in wanted)
        )


@dataclass(frozen=True)
class AuditReader:
    hearings: Hearings
    matches: MatchReader
    notes: AuditNotes

    async def page(self, match_id: str, caller: str | None, query: AuditQuery) -> AuditLog:
        start, hearing = _position(query.after), await self.hearings.of(match_id, caller)
        viewer = await self.matches.viewer(hearing.match, caller, query.point_of_view, "audit")
        notes = await self.notes.of(match_id)
        if hearing.operator_sees_secrets:
            if query.kind not in (None, "refused", "refusals_cut_off"):
                # This reading is no look, so not even its cursor may count the players' refusals.
                notes = [note for note in notes if note.actor == caller]
            elif _is_new_look(query, notes, hearing.match.seq):
                # Whether there are any refusals must not decide this: everybody sees the looks.
                await self.matches.note_look(hearing.match, _LOOK, ALL_SEEING)
        long = hearing.match.seq + len(notes) > MANY
        return await in_thread_if(long, lambda: _page(Trail(hearing, notes, viewer), start, query))


def _page(trail: Trail, position: Position, query: AuditQuery) -> AuditLog:
    page: list[AuditEntry] = []
    for entry, after in trail.after(position):
        if query.admits(entry):
            if len(page) == query.limit:
                return AuditLog(page, _cursor(position), _cursor(position))
            page.append(entry)
        position = after
    return AuditLog(page, None, _cursor(position))


def _is_new_look(query: AuditQuery, notes: Sequence[Note], seq: int) -> bool:
    """Turning the page goes on with the same look, or each page would make an entry for the next."""
    since = datetime.now(UTC) - _ONE_LOOK_LASTS
    return query.after is None or not any(
        (note.kind, note.data.get("what"), note.seq) == ("look", _LOOK, seq) and note.at > since
        for note in notes
    )


def _cursor(position: Position) -> str:
    return ".".join(map(str, position))


def _position(cursor: str | None) -> Position:
    if cursor is None:
        return START
    counts = cursor.split(".")
    if len(counts) != len(START) or not all(re.fullmatch(r"[0-9]{1,9}", count) for count in counts):
        raise malformed("`after` is not a cursor. Pass the `next` or `cursor` of the page before.")
    return tuple(map(int, counts))
