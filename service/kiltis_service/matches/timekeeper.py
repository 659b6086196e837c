"""Firing deadlines. Every node does it; the event store lets only one of them have an effect."""

from dataclasses import dataclass
from datetime import UTC, datetime

from kiltis_domain.match.commands import SERVER, Tick
from kiltis_domain.match.state import Match
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.heartbeat import Heartbeat
from kiltis_infra.store.deadlines import needing_a_look
from kiltis_service.background import all_of
from kiltis_service.matches.kind import MatchStreams

_BATCH = 50


@dataclass(frozen=True)
class Timekeeper:
    matches: MatchStreams
    database: Database
    heartbeat: Heartbeat

    async def look_at_clocks(self) -> None:
        looked_at: list[str] = []
        while self.heartbeat.current:
            due = await needing_a_look(
                self.database, datetime.now(UTC), self.heartbeat.outage_ended_at, _BATCH
            )
            if due == looked_at:
                return
            await all_of([self.matches.send(match_id, self._tick, SERVER) for match_id in due])
            looked_at = due

    def _tick(self, _: Match) -> Tick | None:
        # Checked at the moment of deciding: without a fresh beat, an outage may have just gone unnoticed.
        # And a node whose own clock lags waits for the outage's end, or it would restart clocks repeatedly.
        outage_ended_at = self.heartbeat.outage_ended_at
        if not self.heartbeat.current or (outage_ended_at and outage_ended_at > datetime.now(UTC)):
            return None
        return Tick(outage_ended_at)
