"""Keeping long work from holding the event loop: in slices, or in a thread. Short work never waits."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from time import perf_counter
from typing import ClassVar, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

MANY = 1000
"""Past this many events, or seats at tables, a walk over them is long work."""

_SECONDS_PER_TURN = 0.003
_JOBS_PER_TURN = 10


class Pace:
    """One job's slices. All jobs share one allowance, so fifty make a turn hardly longer than one does."""

    _waiting: ClassVar[int] = 0

    def __init__(self) -> None:
        self._begin_slice()

    @property
    def due(self) -> bool:
        return perf_counter() > self._slice_ends

    async def give_way(self) -> None:
        Pace._waiting += 1
        try:
            # However thin its slice, a job takes one step, so a crowd of them must also skip turns.
            for _ in range(1 + Pace._waiting // _JOBS_PER_TURN):
                await asyncio.sleep(0)
        finally:
            Pace._waiting -= 1
        self._begin_slice()

    def _begin_slice(self) -> None:
        self._slice_ends = perf_counter() + _SECONDS_PER_TURN / min(Pace._waiting + 1, _JOBS_PER_TURN)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Both making an item and using it count. Others run in between, so the items must not change."""
    pace = Pace()
    for item in items:
        yield item
        if pace.due:
            await pace.give_way()


async def in_thread_if(long: bool, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Short work costs less than the hand-over, and must not queue for a thread behind long work."""
    return await asyncio.to_thread(work, *args, **kwargs) if long else work(*args, **kwargs)


async def free_in_slices(parts: list[object]) -> None:
    """Empty the list. Where it has the last references to millions of objects, that takes a while."""
    async for _ in paced(range(len(parts))):
        parts.pop()
