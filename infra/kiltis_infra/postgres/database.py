"""A pool of connections on which every way of losing the database raises DatabaseAway."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import asyncpg

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.connecting import CONNECT_SECONDS, SECONDS_AT_STARTUP, Connector
from kiltis_infra.postgres.failures import CANNOT_CONNECT, LOST_CONNECTION, describe
from kiltis_infra.postgres.sessions import is_shared, require_durable, set_up
from kiltis_infra.postgres.standbys import REPLICATED, confirming, require_confirmed

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.Connection

STATEMENT_SECONDS = 5
IDLE_TRANSACTION_SECONDS = 10
_CANCEL_SECONDS = 2
_WAIT_FOR_THE_STANDBY = f"SELECT {REPLICATED}"
ARRAY_TYPES = ("bigint", "bytea", "float8", "int", "integer", "text", "timestamptz")


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", connect_seconds: float) -> None:
        self._pool = pool
        self._connect_seconds = connect_seconds
        self._dropping: set[asyncio.Task[None]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str, *, size: int, behind_pooler: bool = False) -> AsyncIterator[Self]:
        """It finds a pooler in transaction mode by itself. `behind_pooler` only keeps it from preparing."""
        shared = await _sessions_are_shared(url)
        connector = Connector(url)
        unprepared = shared or behind_pooler
        pool = await asyncpg.create_pool(
            min_size=0,
            max_size=size,
            connect=lambda *_, **__: connector.connect(
                require_durable if shared else partial(set_up, statement_seconds=STATEMENT_SECONDS + 1),
                command_timeout=STATEMENT_SECONDS,
                statement_cache_size=0 if unprepared else 200,
            ),
            init=_learn_array_types if unprepared else None,
            reset=_keep_session,
        )
        database = cls(pool, max(connector.seconds, CONNECT_SECONDS))
        try:
            yield database
        finally:
            if database._dropping:
                await asyncio.wait(database._dropping)
            pool.terminate()

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        try:
            connection = await self._pool.acquire(timeout=self._connect_seconds)
        except CANNOT_CONNECT as error:
            raise DatabaseAway(describe(error)) from error
        dropped = False
        try:
            try:
                with confirming(connection):
                    yield connection
            except (TimeoutError, asyncpg.ReadOnlySQLTransactionError):
                # The host may be silent or no longer the primary, and then every connection to it is useless.
                await self._pool.expire_connections()
                self._dropping.add(task := asyncio.create_task(_drop(connection)))
                task.add_done_callback(self._dropping.discard)
                dropped = True
                raise
            finally:
                if not dropped:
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
                idle = f"SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s'"
                # It may find its work done already, and then has nothing of its own to wait for.
                await connection.execute(f"{idle}; {_WAIT_FOR_THE_STANDBY}")
                yield connection
            except TimeoutError:
                raise  # The connection is dropped. A rollback would wait as long again, and hide the cause.
            except BaseException as error:
                await transaction.rollback()
                if isinstance(error, Exception) and not isinstance(error, LOST_CONNECTION):
                    # A refusal rests on what was read, such as that a token is revoked already.
                    await connection.execute(_WAIT_FOR_THE_STANDBY)
                    require_confirmed(connection)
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
            if (await connection.execute(sql, *arguments)).endswith(" 0"):  # done already, perhaps
                await connection.execute(_WAIT_FOR_THE_STANDBY)


async def _drop(connection: Connection) -> None:
    """Closing alone would leave the statement running, and would stop asyncpg from cancelling it."""
    try:
        with suppress(*CANNOT_CONNECT):
            async with asyncio.timeout(_CANCEL_SECONDS):
                await connection.execute("SELECT")  # goes out once the cancellation is confirmed
    finally:
        with suppress(asyncpg.InterfaceError):
            connection.terminate()


async def _sessions_are_shared(url: str) -> bool:
    try:
        session = await Connector(url, seconds=SECONDS_AT_STARTUP).connect(statement_cache_size=0)
        try:
            return await is_shared(session)
        finally:
            session.terminate()
    except CANNOT_CONNECT as error:
        raise DatabaseAway(describe(error)) from error


async def _learn_array_types(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    """asyncpg turns JIT off, looks a new type up, and turns JIT on again.

    Outside a transaction a pooler would part the three, and compiling the look-up takes seconds.
    """
    async with connection.transaction():
        await connection.fetch("SELECT " + ", ".join(f"NULL::{name}[]" for name in ARRAY_TYPES))


async def _keep_session(connection: object) -> None:
    """Nothing here leaves session state behind, and asyncpg's reset would cost a round trip."""
