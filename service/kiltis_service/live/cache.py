"""The logs that a node holds in memory. Dropping any of them loses nothing."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic
from weakref import WeakValueDictionary

from kiltis_domain.decider import State
from kiltis_domain.refusal import Refusal
from kiltis_infra.store.event_store import EventStore
from kiltis_service import metrics
from kiltis_service.background import all_of
from kiltis_service.codes import ServiceCode
from kiltis_service.live.kind import Kind
from kiltis_service.live.log import Log
from kiltis_service.live.passes import Passes

_IDLE_SECONDS = 180
_IDLE_SECONDS_ONCE_FINAL = 2
_MOST_UNWATCHED = 2000
_CATCH_UPS_AT_ONCE = 64


class Cache(Generic[State]):
    def __init__(self, kind: Kind[State, Any, Any], store: EventStore) -> None:
        self.kind = kind
        self._store = store
        self._logs: dict[str, Log[State]] = {}
        self._awaited: dict[str, set[asyncio.Event]] = {}
        self._loads: WeakValueDictionary[str, Passes[Log[State]]] = WeakValueDictionary()
        self._hinted: set[str] = set()
        self._has_hints = asyncio.Event()
        self.begin_if_promised: Callable[[str], Awaitable[None]] | None = None
        """Awaited before a stream is called missing, since its id may have been given out ahead of it."""

    def held(self, stream: str) -> Log[State] | None:
        return self._logs.get(stream)

    async def any_version(self, stream: str) -> Log[State]:
        """The log as last seen here, which another node may have moved past."""
        log = self._logs.get(stream) or await self._promised(stream)
        log.used_at = time.monotonic()
        return log

    async def current(self, stream: str) -> Log[State]:
        """The log with every event that was committed before this call."""
        if stream in self._logs:
            await self.catch_up(self._logs[stream])
        return await self.any_version(stream)

    async def find(self, stream: str) -> Log[State] | None:
        """As `current`, but None if the stream has not begun. It waits for none that is promised."""
        if stream in self._logs:
            await self.catch_up(self._logs[stream])
        try:
            log = self._logs.get(stream) or await self._load_and_keep(stream)
        except Refusal as refusal:
            if refusal.code is not ServiceCode.NOT_FOUND:
                raise
            return None
        log.used_at = time.monotonic()
        return log

    async def all_current(self, streams: Sequence[str]) -> list[Log[State]]:
        """Those that have begun. One query tells which of them have, or have moved on."""
        heads = {stream: self._logs[stream].seq if stream in self._logs else 0 for stream in streams}
        moved = set(await self._store.moved_on(heads)) if heads else set()
        begun = [stream for stream in streams if heads[stream] or stream in moved]
        logs = [await (self.find if each in moved else self.any_version)(each) for each in begun]
        return [log for log in logs if log]

    async def load(self, stream: str) -> Log[State]:
        """The log from the database, without keeping it."""
        seed = await self._store.seed(stream) if stream.startswith(self.kind.prefix) else None
        if seed is None:
            raise Refusal(ServiceCode.NOT_FOUND, f"There is no {self.kind.noun} with that id.")
        return await Log.restore(self.kind, stream, seed, await self._store.read(stream))

    def keep(self, log: Log[State]) -> Log[State]:
        self._wake_awaiting(log.id)
        return self._logs.setdefault(log.id, log)

    @contextmanager
    def awaited_by(self, stream: str, woken: asyncio.Event) -> Iterator[None]:
        """Meanwhile `woken` is set if the stream begins."""
        waiting = self._awaited.setdefault(stream, set())
        waiting.add(woken)
        try:
            yield
        finally:
            waiting.discard(woken)
            if not waiting:
                del self._awaited[stream]

    def _wake_awaiting(self, stream: str) -> None:
        for woken in self._awaited.get(stream, ()):
            woken.set()

    async def _promised(self, stream: str) -> Log[State]:
        if self.begin_if_promised:
            if log := await self.find(stream):
                return log
            await self.begin_if_promised(stream)
        return self._logs.get(stream) or await self._load_and_keep(stream)

    async def _load_and_keep(self, stream: str) -> Log[State]:
        """A crowd shares one load, since a long stream takes seconds."""
        return await self._loads.setdefault(stream, Passes()).next(partial(self._load_unless_held, stream))

    async def _load_unless_held(self, stream: str) -> Log[State]:
        if held := self._logs.get(stream):
            await self.catch_up(held)
            if not held.evicted:
                return held
        loaded = await self.load(stream)
        kept = self.keep(loaded)
        if kept.seq < loaded.seq:  # its creator kept it meanwhile
            await self.catch_up(kept)
        return kept

    async def catch_up(self, log: Log[State]) -> None:
        if log.final:
            return
        head = log.links[-1]
        rows = await self._store.tail(log.id, head.seq)
        if rows and rows[0].hash == head.hash:
            await log.absorb(rows)
        else:
            self._evict(log)  # the database was restored to an earlier time

    def hint(self, stream: str) -> None:
        self._wake_awaiting(stream)
        if stream in self._logs:
            self._hinted.add(stream)
            self._has_hints.set()

    async def follow_hints(self) -> None:
        await self._has_hints.wait()
        streams = [self._hinted.pop() for _ in range(min(len(self._hinted), _CATCH_UPS_AT_ONCE))]
        if not self._hinted:
            self._has_hints.clear()
        await all_of([self.catch_up(self._logs[stream]) for stream in streams if stream in self._logs])

    async def sweep(self) -> None:
        """Forget idle logs, and find the events of watched ones whose hint was lost."""
        self._forget_idle()
        metrics.CACHED.labels(self.kind.noun).set(len(self._logs))
        watched = {log.id: log.seq for log in self._logs.values() if log.watchers}
        if watched := dict.fromkeys(self._awaited, 0) | watched:
            for stream in await self._store.moved_on(watched):
                self.hint(stream)

    def _forget_idle(self) -> None:
        now = time.monotonic()
        unwatched = sorted(
            (log for log in self._logs.values() if not log.watchers), key=lambda log: -log.used_at
        )
        for place, log in enumerate(unwatched):
            if place >= _MOST_UNWATCHED or now - log.used_at > (
                _IDLE_SECONDS_ONCE_FINAL if log.final else _IDLE_SECONDS
            ):
                self._evict(log)

    def _evict(self, log: Log[State]) -> None:
        if self._logs.get(log.id) is log:
            del self._logs[log.id]
        log.evicted = True
        log.wake()
