"""Reads that are asked for while one is under way share the next query, so a crowd holds one connection."""

import asyncio
from collections.abc import Hashable
from typing import Generic, TypeVar

import asyncpg

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.database import Database

Key = TypeVar("Key", bound=tuple[Hashable, ...])

_Waiting = dict[Key, list[asyncio.Future[list[asyncpg.Record]]]]


class GroupRead(Generic[Key]):
    """Nobody joins a query that has begun, so each sees all that was committed before they asked."""

    def __init__(self, database: Database, sql: str, **key: str) -> None:
        """`key` names the parts of a key, each with its array type. `sql` reads them as `asked.name`."""
        arrays = ", ".join(f"${place}::{kind}" for place, kind in enumerate(key.values(), 1))
        # OFFSET keeps it a look-up for each key, whatever the planner makes of the table.
        self._sql = f"""
            SELECT found.*, asked.place
            FROM unnest({arrays}) WITH ORDINALITY AS asked ({", ".join(key)}, place),
            LATERAL ({sql} OFFSET 0) AS found
        """
        self._database = database
        self._waiting: _Waiting[Key] = {}
        self._reader: asyncio.Task[None] | None = None

    def rows(self, key: Key) -> asyncio.Future[list[asyncpg.Record]]:
        """In no set order, and each with one column more than `sql` gives."""
        rows: asyncio.Future[list[asyncpg.Record]] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, []).append(rows)
        self._reader = self._reader or asyncio.create_task(self._read_while_any_wait())
        return rows

    async def _read_while_any_wait(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, {}
                await self._read(batch)
        finally:
            self._reader = None

    async def _read(self, batch: _Waiting[Key]) -> None:
        found: list[list[asyncpg.Record]] = [[] for _ in batch]
        try:
            for row in await self._database.fetch(self._sql, *zip(*batch, strict=True)):
                found[row[-1] - 1].append(row)
        except DatabaseAway as error:
            # Those who came meanwhile would wait as long again for the same news.
            _fail(batch, error)
            _fail(self._waiting, error)
            self._waiting = {}
        except Exception as error:
            # One key that PostgreSQL refuses must not fail the others.
            if len(batch) == 1:
                return _fail(batch, error)
            for key, callers in batch.items():
                await self._read({key: callers})
        else:
            for rows, callers in zip(found, batch.values(), strict=True):
                for caller in callers:
                    if not caller.done():
                        caller.set_result(rows)


def _fail(batch: _Waiting[Key], error: Exception) -> None:
    for callers in batch.values():
        for caller in callers:
            if not caller.done():
                caller.set_exception(error)
