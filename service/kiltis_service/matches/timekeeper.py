"""Firing deadlines. Every node does it; the event store lets only one of them have an effect."""

from datetime import UTC, datetime

from kiltis_domain.match.commands import SERVER, Tick
from kiltis_domain.match.state import Match
from kiltis_infra.store.deadlines import needing_a_look
from kiltis_service.background import all_of
from kiltis_service.core import Core
from kiltis_service.live.kind import Change
from kiltis_service.live.streams import Streams
from kiltis_service.matches.service import played

_BATCH = 50


class Timekeeper:
    def __init__(self, core: Core, matches: Streams[Match]) -> None:
        self._database = core.database
        self._heartbeat = core.heartbeat
        self._matches = matches

    async def look_at_clocks(self) -> None:
        looked_at: list[str] = []
        while self._heartbeat.current:
            due = await needing_a_look(
                self._database, datetime.now(UTC), self._heartbeat.outage_ended_at, _BATCH
            )
            if due == looked_at:
                return
            await all_of([self._matches.change(match_id, self._tick) for match_id in due])
            looked_at = due

    def _tick(self, match: Match, seed: bytes) -> Change[Match]:
        # Checked at the moment of deciding: without a fresh beat, an outage may have just gone unnoticed.
        # And a node whose own clock lags waits for the outage's end, or it would restart clocks repeatedly.
        outage_ended_at = self._heartbeat.outage_ended_at
        if not self._heartbeat.current or (outage_ended_at and outage_ended_at > datetime.now(UTC)):
            return Change((), match.at, match)
        return played(match, seed, Tick(outage_ended_at), SERVER)
