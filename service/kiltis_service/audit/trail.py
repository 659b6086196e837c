"""One reader's audit log, merged from sources that each only grow.

A cursor is how far the reader has come in each source, counted in entries that they may see. So it skips
nothing that is committed late or revealed when the match ends, and it says nothing of what they may not see.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

import msgspec

from kiltis_domain.dispute.docket import Filed
from kiltis_domain.dispute.events import DisputeOpened, Filing, RulingMade
from kiltis_domain.event import Viewer
from kiltis_domain.match.events import MoveMade, PromptOpened
from kiltis_domain.proof.chain import Link
from kiltis_infra.evidence.audit_notes import NOTES_PER_QUOTA, Note
from kiltis_service.audit import entries
from kiltis_service.audit.accepted import accepted
from kiltis_service.audit.entries import AuditEntry
from kiltis_service.matches.hearing import Hearing
from kiltis_service.matches.views import results

Position = tuple[int, ...]
START: Position = (0, 0, 0, 0, 0)


class Trail:
    def __init__(self, hearing: Hearing, notes: Sequence[Note], viewer: Viewer) -> None:
        match, party = hearing.match, hearing.party
        public: list[AuditEntry] = []
        own: list[AuditEntry] = []
        others: list[AuditEntry] = []
        for entry in _noted(notes):
            if isinstance(entry, entries.LookEntry | entries.TextRemovedEntry):
                public.append(entry)
            elif party.id is not None and entry.actor == party.id:
                own.append(entry)
            elif match.ended or party.role == "operator":
                others.append(entry)
        played = list(accepted(hearing.log.links[: match.seq], viewer))
        filed = [_filing_entry(each) for each in hearing.docket.filings]
        self._sources: tuple[Sequence[AuditEntry], ...] = (
            played,
            filed,
            public,
            own,
            others,
        )

    def after(self, start: Position) -> Iterator[tuple[AuditEntry, Position]]:
        """Each entry past `start`, with the position just after it."""
        position = list(start)
        unread = [
            [(entry, source) for entry in self._sources[source][read:]] for source, read in enumerate(start)
        ]
        for entry, source in heapq.merge(*unread, key=lambda pair: _order(pair[0])):
            position[source] += 1
            yield entry, tuple(position)


def concerning(trail: Trail, links: Sequence[Link]) -> list[AuditEntry]:
    """What bears on these events: all done during them, late answers to their prompts and earlier looks."""
    first, last = links[0].seq, links[-1].seq
    prompts = {link.event.id for link in links if isinstance(link.event, PromptOpened)}
    prompts |= {link.event.prompt for link in links if isinstance(link.event, MoveMade)}

    def bears(entry: AuditEntry) -> bool:
        match entry:
            case entries.FilingEntry() | entries.TextRemovedEntry():
                return False
            case entries.LookEntry() | entries.CutOffEntry():
                return entry.seq <= last
            case entries.RefusedEntry() if entry.prompt in prompts:
                return True
        return first <= entry.seq <= last

    return [entry for entry, _ in trail.after(START) if bears(entry)]


def _order(entry: AuditEntry) -> tuple[int, bool, datetime]:
    """By the match's own order first, since nodes' clocks differ."""
    return entry.seq, not isinstance(entry, entries.AcceptedEntry), entry.at


def _noted(notes: Iterable[Note]) -> Iterator[AuditEntry]:
    used: Counter[str | None] = Counter()
    for note in notes:
        fields = {"kind": note.kind, "at": note.at, "seq": note.seq, "actor": note.actor, "seat": None}
        entry: AuditEntry = msgspec.convert(fields | note.data, AuditEntry)
        yield entry
        used[note.quota] += 1
        if note.quota and used[note.quota] == NOTES_PER_QUOTA:
            actor, seat = (note.actor, entry.seat) if note.quota == note.actor else (None, None)
            yield entries.CutOffEntry(note.at, note.seq, actor, seat, NOTES_PER_QUOTA)


def _filing_entry(filed: Filed[Filing]) -> AuditEntry:
    event = filed.event
    basics = (filed.at, event.match_seq, event.author, event.seat, event.dispute, event.role, filed.seq)
    if isinstance(event, DisputeOpened):
        return entries.DisputeEntry(*basics, event.disputed_seq)
    if isinstance(event, RulingMade):
        return entries.RulingEntry(*basics, event.remedy, results(event.result))
    return entries.StatementEntry(*basics)
