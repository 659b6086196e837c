"""Reading disputes, and gathering the evidence for one."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from kiltis_domain.dispute.decide import case_of
from kiltis_domain.dispute.docket import Case, Docket, docket_id
from kiltis_domain.event import ALL_SEEING
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.events import PromptOpened
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.replay.telling import choices_in_words
from kiltis_domain.scopes import Scope
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.personal.dispute_texts import DisputeTexts
from kiltis_service.audit.entries import AuditEntry, RefusedEntry
from kiltis_service.audit.trail import Trail, concerning
from kiltis_service.disputes.views import (
    Dispute,
    DisputeEvidence,
    DisputeList,
    DisputeViews,
    DisputeWithEvidence,
)
from kiltis_service.live.log import Log
from kiltis_service.matches.hearing import Hearing, Hearings
from kiltis_service.matches.reader import MatchReader
from kiltis_service.pacing import MANY, in_thread_if
from kiltis_service.paging import PageQuery, page_of_all
from kiltis_service.players.directory import Directory
from kiltis_service.records.service import Records
from kiltis_service.shown_events import MatchEvent


@dataclass(frozen=True)
class DisputeReader:
    hearings: Hearings
    matches: MatchReader
    records: Records
    texts: DisputeTexts
    notes: AuditNotes
    directory: Directory

    async def one(self, match_id: str, caller: str, dispute_id: str) -> Dispute:
        hearing = await self.hearings.of(match_id, caller)
        (dispute,) = await self._audited(hearing, [hearing.docket.cases[dispute_id]])
        return dispute

    async def page(self, match_id: str, caller: str | None, scope: Scope, query: PageQuery) -> DisputeList:
        hearing = await self._hearing(match_id, caller, scope)
        cases, cursor = page_of_all(list(hearing.docket.cases.values()), query, lambda case: case.id)
        return DisputeList(await self._audited(hearing, cases), cursor)

    async def docket_log(self, match_id: str) -> Log[Docket] | None:
        """None until the match's first dispute."""
        await self.matches.cache.any_version(match_id)
        return await self.hearings.dockets.find(docket_id(match_id))

    async def with_evidence(
        self,
        match_id: str,
        caller: str | None,
        scope: Scope,
        dispute_id: str,
        point_of_view: str | None,
        language: Language,
    ) -> DisputeWithEvidence:
        hearing = await self._hearing(match_id, caller, scope)
        log, match, case = hearing.log, hearing.match, case_of(hearing.docket, dispute_id)
        viewer = await self.matches.viewer(match, caller, point_of_view, "evidence")
        if hearing.operator_sees_secrets:
            await self.matches.note_look(match, "disputes", ALL_SEEING)
        seq = case.opening.event.disputed_seq
        voice = await self.records.voice(match, language)
        account = await self.records.round_holding(seq, log, match, viewer, voice)
        if account is None:
            raise LookupError(f"the disputed event {seq} is missing from its match")
        notes, links = await self.notes.of(match.id), log.links[account.first_seq - 1 : account.last_seq]

        def audit() -> list[AuditEntry]:
            entries = concerning(Trail(hearing, notes, viewer), links)
            return [_with_choices_told(entry, hearing, voice) for entry in entries]

        evidence = DisputeEvidence(
            event=MatchEvent.of(log.links[seq - 1], viewer),
            round=account,
            audit=await in_thread_if(match.seq + len(notes) > MANY, audit),
            verification=await self.records.verdict(log) if match.ended else None,
            luck=await self.records.luck(log, language) if match.ended else None,
        )
        (dispute,) = await self._shown(hearing, [case])
        return DisputeWithEvidence(**asdict(dispute), evidence=evidence)

    async def _hearing(self, match_id: str, caller: str | None, scope: Scope) -> Hearing:
        hearing = await self.hearings.of(match_id, caller)
        return replace(hearing, party=hearing.party.reading_with(scope))

    async def _audited(self, hearing: Hearing, cases: Sequence[Case]) -> list[Dispute]:
        """The operator's reading of others' words in a running match is audited as a look."""
        others_wrote = any(filed.event.author != hearing.party.id for case in cases for filed in case.filings)
        if hearing.operator_sees_secrets and others_wrote:
            await self.matches.note_look(hearing.match, "disputes", ALL_SEEING)
        return await self._shown(hearing, cases)

    async def _shown(self, hearing: Hearing, cases: Sequence[Case]) -> list[Dispute]:
        filings = [filed for case in cases for filed in case.filings]
        texts = await self.texts.of(hearing.match.id, [filed.seq for filed in filings])
        # At a tournament's table a player goes by the name on the list of entrants.
        entrants = {seat.player or seat.reserved_for: seat.entrant for seat in hearing.match.seats}
        known_as = {
            filed.event.author: entrants.get(filed.event.author) or filed.event.author for filed in filings
        }
        found = await self.directory.names(known_as.values())
        names = {author: found[named] for author, named in known_as.items() if named in found}
        correction = (
            await self.matches.reviews.correction(hearing.match.id) if hearing.docket.tournament else None
        )
        views = DisputeViews(hearing, texts, names, correction)
        return [views.dispute(case) for case in cases]


def _with_choices_told(entry: AuditEntry, hearing: Hearing, voice: Voice) -> AuditEntry:
    """A refused move has no event, and so no line in the round."""
    if not isinstance(entry, RefusedEntry) or entry.choices is None:
        return entry
    events = (link.event for link in hearing.log.links)
    asks = (
        ask
        for each in events
        if isinstance(each, PromptOpened) and each.id == entry.prompt
        for ask in each.asks
    )
    ask = next((ask for ask in asks if ask.seat == entry.seat), None)
    # With a choice that was never offered left out, "nothing" would put words in the player's mouth.
    if ask is None or (not entry.choices and (ask.min or entry.code == MatchCode.ILLEGAL_MOVE.slug)):
        return entry
    return replace(
        entry, choices_text=choices_in_words(hearing.match.game.id, ask.kind, entry.choices, voice)
    )
