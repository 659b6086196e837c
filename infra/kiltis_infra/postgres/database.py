"""A pool of connections on which every way of losing the database raises DatabaseAway."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import asyncpg

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.connecting import CONNECT_SECONDS, Connector
from kiltis_infra.postgres.failures import CANNOT_CONNECT, LOST_CONNECTION, describe

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

STATEMENT_SECONDS = 5
IDLE_TRANSACTION_SECONDS = 10
ARRAY_TYPES = ("bigint", "bytea", "float8", "int", "integer", "text", "timestamptz")


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str, *, size: int, behind_pooler: bool = False) -> AsyncIterator[Self]:
        connector = Connector(url)
        pool = await asyncpg.create_pool(
            min_size=0,
            max_size=size,
            connect=lambda *_, **__: connector.connect(
                command_timeout=STATEMENT_SECONDS,
                # A pooler in transaction mode hands each statement to any server connection.
                statement_cache_size=0 if behind_pooler else 200,
            ),
            init=_learn_array_types if behind_pooler else None,
            reset=_keep_session,
        )
        try:
            yield cls(pool)
        finally:
            pool.terminate()

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        try:
            connection = await self._pool.acquire(timeout=CONNECT_SECONDS)
        except CANNOT_CONNECT as error:
            raise DatabaseAway(describe(error)) from error
        try:
            try:
                yield connection
            except TimeoutError:
                # Releasing it would wait on the same silent server. A failed rollback has ended it already.
                with suppress(asyncpg.InterfaceError):
                    connection.terminate()
                raise
            finally:
                await self._pool.release(connection, timeout=CONNECT_SECONDS)
        except LOST_CONNECTION as error:
            raise DatabaseAway(describe(error)) from error

    @asynccontextmanager
    async def transaction(
        self, *, idle_seconds: float = IDLE_TRANSACTION_SECONDS
    ) -> AsyncIterator[Connection]:
        """PostgreSQL ends it after `idle_seconds` with no statement.

        Otherwise a node that lost power or its network would keep its locks, and stop the others, for hours.
        """
        async with self.connection() as connection:
            transaction = connection.transaction()
            await transaction.start()
            try:
                await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s'")
                yield connection
            except TimeoutError:
                raise  # The connection is dropped. A rollback would wait as long again, and hide the cause.
            except BaseException:
                await transaction.rollback()
                raise
            await transaction.commit()

    async def fetch(self, sql: str, *arguments: object) -> list[asyncpg.Record]:
        async with self.connection() as connection:
            return await connection.fetch(sql, *arguments)

    async def fetchrow(self, sql: str, *arguments: object) -> asyncpg.Record | None:
        async with self.connection() as connection:
            return await connection.fetchrow(sql, *arguments)

    async def fetchval(self, sql: str, *arguments: object) -> Any:
        async with self.connection() as connection:
            return await connection.fetchval(sql, *arguments)

    async def execute(self, sql: str, *arguments: object) -> None:
        async with self.connection() as connection:
            await connection.execute(sql, *arguments)


async def _learn_array_types(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    """asyncpg turns JIT off, looks a new type up, and turns JIT on again.

    Outside a transaction a pooler would part the three, and compiling the look-up takes seconds.
    """
    async with connection.transaction():
        await connection.fetch("SELECT " + ", ".join(f"NULL::{name}[]" for name in ARRAY_TYPES))


async def _keep_session(connection: object) -> None:
    """Nothing here leaves session state behind, and asyncpg's reset would cost a round trip."""
