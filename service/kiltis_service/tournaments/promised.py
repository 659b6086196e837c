"""A round's match ids are known from its start, a moment before its matches have been made."""

from dataclasses import dataclass

from kiltis_infra.store.outbox import Outbox
from kiltis_service.live.outbox_relay import TABLES_CHANGED
from kiltis_service.tournaments.reconciler import Reconciler


@dataclass(frozen=True)
class PromisedMatches:
    outbox: Outbox
    reconciler: Reconciler

    async def begin(self, match_id: str) -> None:
        """If a tournament has yet to make this match, it has by the time this returns."""
        for tournament_id in await self.outbox.undelivered(TABLES_CHANGED):
            log = await self.reconciler.cache.if_readable(tournament_id)
            if log and log.state.tables_of([match_id]):
                await self.reconciler.reconcile(log)
