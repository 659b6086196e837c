"""Keeping long work from holding the event loop: in slices, or in a thread. Short work never waits."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator
from itertools import islice
from time import perf_counter
from typing import ClassVar, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

MANY = 1000
"""Past this many events, or seats at tables, a walk over them is long work."""

_OWN_SECONDS, _SHARED_SECONDS = 0.0005, 0.005
_JOBS_PER_TURN = 10
_WOKEN_PER_TURN = 50


class Pace:
    """One job's slices. It has a moment of its own, and then what is left of an allowance for each turn."""

    _shared_ends: ClassVar[float | None] = None
    _waiting: ClassVar[int] = 0

    def __init__(self) -> None:
        self._own_ends = perf_counter() + _OWN_SECONDS

    @property
    def due(self) -> bool:
        if (now := perf_counter()) < self._own_ends:
            return False
        if Pace._shared_ends is None:
            Pace._shared_ends = now + _SHARED_SECONDS
            asyncio.get_running_loop().call_soon(Pace._next_turn)
        return now > Pace._shared_ends

    async def give_way(self) -> None:
        Pace._waiting += 1
        try:
            # A crowd of jobs must skip turns, or their own moments would add up.
            for _ in range(1 + Pace._waiting // _JOBS_PER_TURN):
                await asyncio.sleep(0)
        finally:
            Pace._waiting -= 1
        self._own_ends = perf_counter() + _OWN_SECONDS

    @staticmethod
    def _next_turn() -> None:
        Pace._shared_ends = None


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Both making an item and using it count. Others run in between, so the items must not change."""
    pace = Pace()
    for item in items:
        yield item
        if pace.due:
            await pace.give_way()


def wake(readers: Collection[asyncio.Event]) -> None:
    """Set them all. Of a crowd, some in each turn, since each has a frame or a reply to send."""
    if len(readers) > _WOKEN_PER_TURN:
        _wake_some(iter(list(readers)))
    else:
        for woken in readers:
            woken.set()


def _wake_some(readers: Iterator[asyncio.Event]) -> None:
    if some := list(islice(readers, _WOKEN_PER_TURN)):
        wake(some)
        asyncio.get_running_loop().call_soon(_wake_some, readers)


async def in_thread_if(long: bool, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Short work costs less than the hand-over, and must not queue for a thread behind long work."""
    return await asyncio.to_thread(work, *args, **kwargs) if long else work(*args, **kwargs)


async def free_in_slices(parts: list[object]) -> None:
    """Empty the list. Where it has the last references to millions of objects, that takes a while."""
    async for _ in paced(range(len(parts))):
        parts.pop()
