"""Everyone on this node who waits for news."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

HEARTBEAT_SECONDS = 10
_WOKEN_AT_ONCE = 50


class Readers:
    def __init__(self) -> None:
        self.stopping = False
        self._all: set[asyncio.Event] = set()

    @contextmanager
    def waiting(self) -> Iterator[asyncio.Event]:
        """An event for whatever the reader waits on to set. Heartbeats and stopping set it too."""
        woken = asyncio.Event()
        self._all.add(woken)
        try:
            yield woken
        finally:
            self._all.discard(woken)

    async def nudge(self) -> None:
        """A reader that wakes to no news sends a heartbeat."""
        await wake_in_turns(self._all)

    def stop(self) -> None:
        self.stopping = True
        for woken in self._all:
            woken.set()


async def wake_in_turns(readers: Iterable[asyncio.Event]) -> None:
    """A few at a time, to let moves through."""
    waiting = iter(list(readers))
    while some := list(islice(waiting, _WOKEN_AT_ONCE)):
        for woken in some:
            woken.set()
        await asyncio.sleep(0.01)
