"""Long work on the event loop, in slices. Work that fits in one slice never waits."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import ClassVar, TypeVar

T = TypeVar("T")

_SECONDS_PER_TURN = 0.003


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
            await asyncio.sleep(0)
        finally:
            Pace._waiting -= 1
        self._begin_slice()

    def _begin_slice(self) -> None:
        self._slice_ends = perf_counter() + _SECONDS_PER_TURN / (Pace._waiting + 1)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Both making an item and using it count. Others run in between, so the items must not change."""
    pace = Pace()
    for item in items:
        yield item
        if pace.due:
            await pace.give_way()
