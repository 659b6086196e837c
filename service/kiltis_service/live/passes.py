"""Work that a crowd asks for at once, and that one pass can do for all of them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from kiltis_service.pacing import wake

T = TypeVar("T")


class Passes(Generic[T]):
    """One at a time. A lock would let its waiters go singly, one in each turn of a busy event loop."""

    def __init__(self) -> None:
        self._running: asyncio.Task[T] | None = None
        self._next: asyncio.Task[T] | None = None
        self._callers: list[asyncio.Event] = []

    async def next(self, work: Callable[[], Awaitable[T]]) -> T:
        """The outcome of a pass that begins after this call. It runs on even if the caller leaves."""
        if self._next is None:
            self._next = asyncio.create_task(self._in_turn(work))
            # Its failure is its callers' to report, and they may all have left.
            self._next.add_done_callback(lambda done: done.cancelled() or done.exception())
            self._callers = callers = list[asyncio.Event]()
            self._next.add_done_callback(lambda _: wake(callers))
        task = self._next
        self._callers.append(done := asyncio.Event())
        await done.wait()
        return task.result()

    async def _in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        if self._running:
            await asyncio.wait([self._running])
        self._running, self._next = self._next, None
        try:
            return await work()
        finally:
            self._running = None
