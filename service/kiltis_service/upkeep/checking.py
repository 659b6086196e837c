"""Verifying every stored stream, ended or not. It only reads, so it is safe while the service runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from kiltis_domain.deciders import MATCH
from kiltis_domain.dispute.docket import Docket
from kiltis_domain.dispute.events import text_hash
from kiltis_domain.proof.signed import Notary
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.verification.chain_check import Entry, checked_chain
from kiltis_domain.verification.check import check_commitment
from kiltis_domain.verification.rerun import Rerun
from kiltis_domain.verification.stream_verdict import UnsoundPart
from kiltis_domain.verification.verdict import Unsound
from kiltis_infra.errors import DatabaseAway
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.evidence.signatures import is_signed
from kiltis_infra.personal.dispute_texts import DisputeTexts
from kiltis_infra.read_models.orphans import EVENTS, KEPT_BESIDE_STREAMS, READ_MODELS, Orphans
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.rows import EventRow
from kiltis_service.live.kind import Kind
from kiltis_service.live.log import Log
from kiltis_service.upkeep.cross_checking import CrossChecks
from kiltis_service.upkeep.report import Fault, Report, stream_batches, unreadable
from kiltis_service.upkeep.signatures import StoredSignatures


@dataclass
class Checker:
    store: EventStore
    kinds: Sequence[Kind[Any, Any, Any]]
    orphans: Orphans
    notes: AuditNotes
    dispute_texts: DisputeTexts
    deck_mechanics: DeckMechanics
    cross_checks: CrossChecks
    signatures: StoredSignatures
    report: Report
    streams: int = 0
    events: int = 0
    _told: set[Fault] = field(default_factory=set)

    async def check_all(self) -> None:
        self.report.begin("streams", await self.store.count_streams())
        async for batch in stream_batches(self.store):
            await self._check_each(batch)
        await self._find_lost_streams()

    async def check_only(self, streams: Sequence[str]) -> None:
        self.report.begin("streams", len(streams))
        await self._check_each(streams)

    async def _check_each(self, streams: Sequence[str]) -> None:
        for stream in streams:
            try:
                await self._check(stream)
            except Unsound as unsound:
                # A tournament's check may come upon a fault in a docket, which has a check of its own too.
                place = unsound.stream if isinstance(unsound, UnsoundPart) else stream
                if (fault := Fault(place, unsound.seq, unsound.reason)) not in self._told:
                    self._told.add(fault)
                    self.report.fault(fault)
            except DatabaseAway:
                raise
            except Exception as error:
                self.report.fault(unreadable(stream, error))
            self.streams += 1
            self.report.advance(1)

    async def _check(self, stream: str) -> None:
        # Notes first: every event that they speak of was committed before them.
        noted = max((note.seq for note in await self.notes.of(stream)), default=1)
        seed, rows = await self.store.seed(stream), await self.store.read(stream)
        if seed is None or not rows:
            raise Unsound(1, "chain", "It is missing: the store has no such stream, or none of its events.")
        for place, row in enumerate(rows, start=1):
            if row.seq != place:
                raise Unsound(place, "chain", f"It is missing: the next one stored is {row.seq}.")
        kind = next((kind for kind in self.kinds if stream.startswith(kind.prefix)), None)
        if kind and kind.decider is MATCH:
            await self._check_match(stream, seed, rows)
        else:
            await self._check_other(kind, stream, seed, rows)
        if noted > len(rows):
            raise Unsound(len(rows) + 1, "chain", f"It is missing: the audit log speaks of event {noted}.")
        self.events += len(rows)

    async def _check_match(self, stream: str, seed: bytes, rows: Sequence[EventRow]) -> None:
        check_commitment(stream, seed, rows[0].body)
        entries = _chain(stream, seed, rows)
        notary = Notary(lambda seq: rows[seq - 1].hash, is_signed)
        match = Rerun(stream, seed, await self._deck(entries[0]), entries, notary).run()
        await self.signatures.check_match(stream, rows, entries, ended=bool(match.ended))
        await self.cross_checks.of_match(match)

    async def _deck(self, first: Entry) -> bytes | None:
        if not (pinned := first.data.get("deck_hash")):
            return None
        try:
            return await self.deck_mechanics.by_hash(pinned)
        except LookupError:
            raise Unsound(1, "deck", "The deck that it pins is missing, or has been altered.") from None

    async def _check_other(
        self, kind: Kind[Any, Any, Any] | None, stream: str, seed: bytes, rows: Sequence[EventRow]
    ) -> None:
        _chain(stream, seed, rows)
        if kind is None:
            raise Unsound(1, "rules", "It begins a kind of stream that this version of Kiltis does not know.")
        await self.signatures.check_other(stream, rows)
        log = await Log.restore(kind, stream, seed, rows)
        if isinstance(log.state, Docket):
            await self._check_words(log.state)
            await self.cross_checks.of_docket(log)
        elif isinstance(log.state, Tournament):
            await self.cross_checks.of_tournament(log)

    async def _check_words(self, docket: Docket) -> None:
        filings = docket.filings
        texts = await self.dispute_texts.of(docket.match, [filed.seq for filed in filings])
        for filed in filings:
            if (words := texts.get(filed.seq)) and text_hash(words.salt, words.text) != filed.event.text_hash:
                raise Unsound(filed.seq, "chain", "Its words are not those whose hash it holds.")

    async def _find_lost_streams(self) -> None:
        seen = set()
        for owned in (EVENTS, *KEPT_BESIDE_STREAMS, *READ_MODELS):
            async for owner in self.orphans.owners(owned):
                if (stream := owned.prefix + owner) not in seen:
                    seen.add(stream)
                    lost = "Its seed" if owned is EVENTS else "The stream"
                    reason = f"{lost} is missing, but the table {owned.table} has rows of it."
                    self.report.fault(Fault(stream, None, reason))


def _chain(stream: str, seed: bytes, rows: Sequence[EventRow]) -> list[Entry]:
    return list(checked_chain(stream, seed, [(row.body, row.hash.hex()) for row in rows]))
