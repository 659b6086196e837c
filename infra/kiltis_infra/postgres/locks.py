"""Locks that hold among all nodes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kiltis_infra.postgres.database import Connection, Database

_SECONDS_BETWEEN_TRIES = 0.02
# A lock holds a connection while its holder uses others, so the pool must never be all locks.
_LOCKS_AT_ONCE = 3
_LONGEST_SILENCE_SECONDS = 60
_SECONDS_BETWEEN_SIGNS_OF_LIFE = 10


class Locks:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._places = asyncio.Semaphore(_LOCKS_AT_ONCE)

    @asynccontextmanager
    async def held(self, name: str) -> AsyncIterator[None]:
        """Only one holder at a time among all nodes. It polls, since a wait could outlast a statement."""
        while True:
            async with (
                self._places,
                self._database.transaction(idle_seconds=_LONGEST_SILENCE_SECONDS) as connection,
            ):
                if await connection.fetchval(
                    "SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0))", name
                ):
                    async with _kept_alive(connection):
                        yield
                    return
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)


@asynccontextmanager
async def _kept_alive(connection: Connection) -> AsyncIterator[None]:
    """A round of house bots can take minutes, and only a holder that has died should lose its lock."""
    released = asyncio.get_running_loop().create_future()

    async def give_signs_of_life() -> None:
        while not (await asyncio.wait([released], timeout=_SECONDS_BETWEEN_SIGNS_OF_LIFE))[0]:
            await connection.execute("SELECT 'still here'")

    signs = asyncio.create_task(give_signs_of_life())
    try:
        yield
    finally:
        released.set_result(None)
        await signs
