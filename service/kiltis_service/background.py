"""Work that a node repeats for as long as it runs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from kiltis_infra.errors import DatabaseAway
from kiltis_service import metrics
from kiltis_service.logs import logger

_SHORTEST_WAIT_AFTER_FAILURE = 0.25


class Chore(NamedTuple):
    name: str
    step: Callable[[], Awaitable[object]]
    seconds_between: float


@asynccontextmanager
async def running(chores: Sequence[Chore]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_repeat(chore), name=chore.name) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=1)


async def _repeat(chore: Chore) -> None:
    failing = False
    while True:
        try:
            await chore.step()
            failing = False
        except Exception as error:
            metrics.BACKGROUND_FAILURES.labels(chore.name).inc()
            if not isinstance(error, DatabaseAway):
                logger.exception("background work failed", task=chore.name)
            elif not failing:
                logger.warning("database away", task=chore.name, cause=str(error))
            failing = True
        await asyncio.sleep(max(chore.seconds_between, _SHORTEST_WAIT_AFTER_FAILURE if failing else 0))


async def all_of(steps: Sequence[Awaitable[object]]) -> None:
    """Run the steps together, each to its end, and then raise the first failure."""
    for outcome in await asyncio.gather(*steps, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


async def in_turn(steps: Iterable[Awaitable[object]]) -> None:
    """As `all_of`, but one at a time. With the database away, the rest are not taken from `steps`."""
    failure = None
    for step in steps:
        try:
            await step
        except DatabaseAway:
            raise
        except Exception as error:
            failure = failure or error
    if failure:
        raise failure
