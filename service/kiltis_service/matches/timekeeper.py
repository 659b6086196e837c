"""Firing deadlines. Every node does it; the event store lets only one of them have an effect."""

import asyncio
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from kiltis_domain.match.commands import SERVER, Tick
from kiltis_domain.match.state import Match
from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.heartbeat import Heartbeat
from kiltis_infra.store.deadlines import needing_a_look
from kiltis_service.background import all_of
from kiltis_service.live.damage import is_unreadable
from kiltis_service.live.log import Log
from kiltis_service.matches.kind import MatchStreams

_BATCH = 50
_MOST_AT_ONCE = 200
_PATIENCE_SECONDS = 0.2
_SECONDS_AFTER_FAILURE = 10


@dataclass
class Timekeeper:
    matches: MatchStreams
    database: Database
    heartbeat: Heartbeat
    _resting_until: dict[str, float] = field(default_factory=dict)
    _looks: dict[str, asyncio.Task[None]] = field(default_factory=dict)

    async def look_at_clocks(self) -> None:
        """A deadline that a look leaves in place is passed over, or a batch of such would hide all others."""
        now = time.monotonic()
        self._resting_until = {each: until for each, until in self._resting_until.items() if until > now}
        await self._take_finished()
        while self.heartbeat.current and len(self._looks) < _MOST_AT_ONCE:
            outage_ended_at, but = self.heartbeat.outage_ended_at, [*self._resting_until, *self._looks]
            due = await needing_a_look(self.database, datetime.now(UTC), outage_ended_at, _BATCH, but)
            if not due:
                return
            looks = {match_id: asyncio.create_task(self._look_at(match_id)) for match_id in due}
            self._looks |= looks
            # A tick may play a whole game of house bots, which other clocks need not wait for.
            await asyncio.wait(looks.values(), timeout=_PATIENCE_SECONDS)
            await self._take_finished()

    async def after_repair(self, log: Log[Any]) -> None:
        """To its players the wait was an outage, so their clock starts afresh."""
        if isinstance(log.state, Match):
            await self.matches.send(log.id, Tick(datetime.now(UTC)), SERVER)

    async def _take_finished(self) -> None:
        await all_of([self._looks.pop(each) for each, look in list(self._looks.items()) if look.done()])

    async def _look_at(self, match_id: str) -> None:
        try:
            if (await self.matches.send(match_id, self._tick, SERVER)).seq is None:
                self._resting_until[match_id] = 0  # until the next look
        except DatabaseAway:
            raise
        except Exception as error:
            self._resting_until[match_id] = time.monotonic() + _SECONDS_AFTER_FAILURE
            if not is_unreadable(error):
                raise

    def _tick(self, _: Match) -> Tick | None:
        # Checked at the moment of deciding: without a fresh beat, an outage may have just gone unnoticed.
        # And a node whose own clock lags waits for the outage's end, or it would restart clocks repeatedly.
        outage_ended_at = self.heartbeat.outage_ended_at
        if not self.heartbeat.current or (outage_ended_at and outage_ended_at > datetime.now(UTC)):
            return None
        return Tick(outage_ended_at)
