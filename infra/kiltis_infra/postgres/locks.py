"""What nodes need in order to share the work between a tournament and its matches."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kiltis_infra.postgres.database import Database

_SECONDS_BETWEEN_TRIES = 0.02
# A turn holds a connection while its work uses others, so the pool must never be all turns.
_TURNS_AT_ONCE = 3
_LONGEST_TURN_SECONDS = 60


class TournamentWork:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._turns = asyncio.Semaphore(_TURNS_AT_ONCE)

    @asynccontextmanager
    async def turn(self, tournament: str) -> AsyncIterator[None]:
        """Only one holder at a time among all nodes. It polls, since a wait could outlast a statement."""
        while True:
            async with (
                self._turns,
                self._database.transaction(idle_seconds=_LONGEST_TURN_SECONDS) as connection,
            ):
                if await connection.fetchval(
                    "SELECT pg_try_advisory_xact_lock(hashtextextended('tables of ' || $1, 0))", tournament
                ):
                    yield
                    return
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)

    async def undelivered(self, topic: str) -> set[str]:
        """The subjects of the messages that the outbox still holds, which is usually none."""
        rows = await self._database.fetch("SELECT subject FROM outbox WHERE topic = $1", topic)
        return {row[0] for row in rows}
