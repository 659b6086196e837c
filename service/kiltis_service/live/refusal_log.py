"""Auditing refused commands, to a match, its docket or a tournament."""

from dataclasses import dataclass

from msgspec import Struct

from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_domain.refusal_notes import note_of, quota_of
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_service.limits import Rate
from kiltis_service.live.log import Log


@dataclass(frozen=True)
class RefusalLog:
    notes: AuditNotes
    rate: Rate

    async def add(
        self, refusal: Refusal, log: Log[Match] | Log[Tournament], caller: str, command: Struct
    ) -> None:
        """Once the caller has been refused too often, this raises a refusal of its own instead."""
        self.rate.spend(caller, refusal)
        note = note_of(log.state, log.links, caller, command, refusal.code)
        await self.notes.add(log.id, log.seq, "refused", caller, note, quota=quota_of(log.state, caller))
