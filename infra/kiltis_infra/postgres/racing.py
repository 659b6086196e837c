"""Trying several hosts or addresses so that a silent one holds up nobody for long."""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine, Hashable, Sequence
from typing import Any, Protocol, TypeVar

HEAD_START_SECONDS = 0.5
_SECONDS_OUT_OF_BALANCE = 60

# For the whole process, so that what one pool has learnt serves the others and the listener.
_passed_over_at: dict[Hashable, float] = {}


class _Terminable(Protocol):
    def terminate(self) -> None: ...


Place = TypeVar("Place", bound=Hashable)
Opened = TypeVar("Opened", bound=_Terminable)


async def first_to_answer(
    places: Sequence[Place], attempt: Callable[[Place], Coroutine[Any, Any, Opened]], *, balance: bool
) -> Opened | dict[Place, BaseException]:
    """The first attempt that succeeds, or why each failed. The next starts when one fails or is slow."""
    waiting = _in_order(places, balance)
    running: dict[asyncio.Task[Opened], Place] = {}
    failures: dict[Place, BaseException] = {}
    try:
        while waiting or running:
            if waiting:
                place = waiting.pop(0)
                running[asyncio.create_task(attempt(place))] = place
            patience = HEAD_START_SECONDS if waiting else None
            done, _ = await asyncio.wait(running, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                place = running.pop(task)
                if (error := task.exception()) is None:
                    _passed_over_at.pop(place, None)
                    return task.result()
                failures[place] = error
        return {place: failures[place] for place in places}
    finally:
        _passed_over_at.update(dict.fromkeys([*failures, *running.values()], time.monotonic()))
        for task in running:
            task.cancel()
            task.add_done_callback(_discard)


def _in_order(places: Sequence[Place], balance: bool) -> list[Place]:
    """Those that were passed over go last."""
    if not balance:
        return sorted(places, key=lambda place: _passed_over_at.get(place, float("-inf")))
    long_ago = time.monotonic() - _SECONDS_OUT_OF_BALANCE
    shuffled = random.sample(places, len(places))
    return sorted(shuffled, key=lambda place: _passed_over_at.get(place, long_ago) > long_ago)


def _discard(task: "asyncio.Task[Opened]") -> None:
    if not task.cancelled() and not task.exception():
        task.result().terminate()
