"""Appends that arrive while a commit is under way share the next one."""

import asyncio

import asyncpg

from kiltis_infra.postgres.database import Connection, Database
from kiltis_infra.store.rows import Append
from kiltis_infra.store.statements import ROWS_AT_ONCE, append_all

_MOST_STREAMS_AT_ONCE = 256

_Waiting = tuple[Append, asyncio.Future[bool]]


class GroupCommit:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        self._idle = asyncio.Event()
        self._idle.set()

    async def until_idle(self) -> None:
        """Wait until an append would go out at once. Deciding only then lets more commands share it."""
        await self._idle.wait()

    def append(self, append: Append) -> asyncio.Future[bool]:
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, outcome))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_while_any_wait())
        return outcome

    async def _write_while_any_wait(self) -> None:
        try:
            # Giving a connection back yields, and more may come meanwhile.
            while self._waiting:
                await self._write_on_one_connection()
        finally:
            self._writer = None

    async def _write_on_one_connection(self) -> None:
        batch: list[_Waiting] = []
        try:
            async with self._database.connection() as connection:
                while batch := self._take_batch():
                    self._idle.clear()
                    await _write(connection, batch)
                    self._idle.set()
                    await asyncio.sleep(0)  # those who waited for this now append
        except Exception as error:
            _fail([*batch, *self._waiting], error)
            self._waiting = []
            self._idle.set()

    def _take_batch(self) -> list[_Waiting]:
        batch: dict[str, _Waiting] = {}
        later, rows = [], 0
        for waiting in self._waiting:
            if waiting[0].stream in batch or len(batch) == _MOST_STREAMS_AT_ONCE or rows >= ROWS_AT_ONCE:
                later.append(waiting)
            else:
                batch[waiting[0].stream] = waiting
                rows += len(waiting[0].rows)
        self._waiting = later
        return list(batch.values())


async def _write(connection: Connection, batch: list[_Waiting]) -> None:
    try:
        won = await append_all(connection, [append for append, _ in batch])
    except (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError) as error:
        # The statement was refused whole. One stream's fault must not fail the others.
        if len(batch) == 1:
            _fail(batch, error)
        else:
            for waiting in batch:
                await _write(connection, [waiting])
    else:
        for append, outcome in batch:
            if not outcome.done():
                outcome.set_result(append.stream in won)


def _fail(batch: list[_Waiting], error: Exception) -> None:
    for _, outcome in batch:
        if not outcome.done():
            outcome.set_exception(error)
