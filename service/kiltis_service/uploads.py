"""Reading people's files apart from everything else, since a small workbook can unfold into gigabytes."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from kiltis_domain.refusal import Refusal
from kiltis_infra.files.sheets import SheetError
from kiltis_infra.files.sheets.remarks import SheetRemark
from kiltis_service.codes import ServiceCode
from kiltis_service.worker_pool import WorkerPool
from kiltis_service.worker_process import Bounds, OutOfMemory, OutOfTime, WorkerLost, WorkerProcess

T = TypeVar("T")

SECONDS, MEGABYTES = 15, 250
# Enough for an ordinary file. Accounts are free, so turns alone would not keep it from waiting.
FIRST_TRY = Bounds(seconds=1, megabytes=100)
WORKERS_PER_TRY = 2
WAIT_SECONDS = 30


class Uploads:
    """A file gets a short first try, and then, if it needs more, the full bounds in other workers.

    An account has one file read at a time, so it never holds two workers, nor two places in a queue.
    """

    def __init__(self) -> None:
        self._first = WorkerPool(WORKERS_PER_TRY, FIRST_TRY)
        self._second = WorkerPool(WORKERS_PER_TRY, Bounds(SECONDS, MEGABYTES))
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def read(self, account: str, reader: Callable[[], T]) -> T:
        """What the reader gives. Raises SheetError for a file that takes it past a bound."""
        # A caller who hangs up keeps the turn for as long as the file is being read.
        return await asyncio.shield(self._in_turn(account, reader))

    async def _in_turn(self, account: str, reader: Callable[[], T]) -> T:
        turn = self._turns.setdefault(account, asyncio.Lock())
        start_by = asyncio.get_running_loop().time() + WAIT_SECONDS
        try:
            async with asyncio.timeout_at(start_by):
                await turn.acquire()
            try:
                with _bounds_explained():
                    with suppress(OutOfTime, OutOfMemory):
                        return await self._first.call(reader, start_by=start_by)
                    return await self._second.call(reader, start_by=start_by)
            finally:
                turn.release()
        except TimeoutError:
            detail = f"The file waited {WAIT_SECONDS} s while others were read. Send it again."
            raise Refusal(ServiceCode.OVERLOADED, detail, retry_after=5) from None

    def close(self) -> None:
        self._first.close()
        self._second.close()


def read_alone(reader: Callable[[], T]) -> T:
    """As `Uploads.read`, for a command that has one file."""
    worker = WorkerProcess(Bounds(SECONDS, MEGABYTES))
    try:
        with _bounds_explained():
            return worker.call(reader)
    finally:
        worker.stop()


@contextmanager
def _bounds_explained() -> Iterator[None]:
    try:
        yield
    except OutOfTime:
        raise SheetError(SheetRemark.READING_TOO_SLOW(seconds=SECONDS)) from None
    except OutOfMemory:
        raise SheetError(SheetRemark.READING_TOO_LARGE(megabytes=MEGABYTES)) from None
    except WorkerLost:
        detail = "The process that reads files was stopped. Try again."
        raise Refusal(ServiceCode.OVERLOADED, detail, retry_after=1) from None
