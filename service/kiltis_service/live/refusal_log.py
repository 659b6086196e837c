"""Auditing refused commands, to a match, its docket or a tournament."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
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

    @asynccontextmanager
    async def auditing(
        self, log: Log[Match] | Log[Tournament], caller: str, command: Struct
    ) -> AsyncIterator[None]:
        """A refusal raised inside goes into that stream's audit log."""
        try:
            yield
        except Refusal as refusal:
            self.rate.spend(caller, refusal)
            note = note_of(log.state, log.links, caller, command, refusal.code)
            await self.notes.add(log.id, log.seq, "refused", caller, note, quota=quota_of(log.state, caller))
            raise
