"""Everyone on this node who waits for news."""

import asyncio
from collections.abc import Iterator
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
        """A reader that wakes to no news sends a heartbeat. A few wake at a time, to let moves through."""
        readers = iter(list(self._all))
        while some := list(islice(readers, _WOKEN_AT_ONCE)):
            for woken in some:
                woken.set()
            await asyncio.sleep(0.01)

    def stop(self) -> None:
        self.stopping = True
        for woken in self._all:
            woken.set()
