"""The logs that a node holds in memory. Dropping any of them loses nothing.

A stream that cannot be read is set aside: asking for it raises Damaged, and reads nothing.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, Generic
from weakref import WeakValueDictionary

from kiltis_domain.decider import State
from kiltis_domain.refusal import Refusal
from kiltis_infra.errors import DatabaseAway
from kiltis_infra.store.event_store import EventStore
from kiltis_service import metrics
from kiltis_service.background import all_of
from kiltis_service.codes import ServiceCode
from kiltis_service.live.damage import Damaged, DamageFound
from kiltis_service.live.kind import Kind
from kiltis_service.live.log import Log, stored_log
from kiltis_service.live.passes import Passes
from kiltis_service.logs import logger
from kiltis_service.pacing import MANY, free_in_slices, wake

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
        self._aside: set[str] = set()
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

    async def if_readable(self, stream: str) -> Log[State] | None:
        """As `find`, for work on many streams, which passes a damaged one over."""
        try:
            return await self.find(stream)
        except Damaged:
            return None

    async def all_current(self, streams: Sequence[str]) -> tuple[list[Log[State]], set[str]]:
        """Those that have begun, and the ids of the damaged. One query tells which have begun or moved on."""
        heads = {stream: self._logs[stream].seq if stream in self._logs else 0 for stream in streams}
        moved = set(await self._store.moved_on(heads)) if heads else set()
        logs, damaged = [], set()
        for stream in [each for each in streams if heads[each] or each in moved or each in self._aside]:
            try:
                logs.append(await (self.find if stream in moved else self.any_version)(stream))
            except Damaged:
                damaged.add(stream)
        return [log for log in logs if log], damaged

    async def load(self, stream: str) -> Log[State]:
        """The log from the database, without keeping it."""
        if stream in self._aside:
            raise Damaged(self.kind, stream)
        try:
            log = await stored_log(self.kind, self._store, stream)
        except DamageFound as found:
            await self._set_aside(stream, found)
            raise Damaged(self.kind, stream) from None
        if log is None:
            raise Refusal(ServiceCode.NOT_FOUND, f"There is no {self.kind.noun} with that id.")
        return log

    def is_set_aside(self, stream: str) -> bool:
        return stream in self._aside

    def take_back(self, stream: str) -> None:
        self._aside.discard(stream)

    def set_aside_only(self, listed: set[str]) -> set[str]:
        """Agree with the list that the nodes share. Gives the streams that this takes back."""
        before, self._aside = self._aside, {each for each in listed if each.startswith(self.kind.prefix)}
        for stream in self._aside & self._logs.keys():
            self._evict(self._logs[stream])
        return before - self._aside

    async def blame(self, log: Log[State], error: Exception) -> Exception:
        """What to raise when work on a log fails. An altered event may fold, and break what follows."""
        if isinstance(error, Refusal | DatabaseAway) or not (seq := await log.first_altered()):
            return error
        await self._set_aside(log.id, DamageFound("altered_event", seq))
        return Damaged(self.kind, log.id)

    @asynccontextmanager
    async def blaming(self, log: Log[State]) -> AsyncIterator[None]:
        try:
            yield
        except Exception as error:
            if (blamed := await self.blame(log, error)) is error:
                raise
            raise blamed from None

    async def _set_aside(self, stream: str, found: DamageFound) -> None:
        self._aside.add(stream)
        if log := self._logs.get(stream):
            self._evict(log)
        if await self._store.damaged.add(stream, found.seq, found.cause):
            metrics.DAMAGED.inc()
            logger.error(
                "a stream is damaged, and is set aside; see GET /v1/damaged-streams, or run `kiltis check`",
                kind=self.kind.noun,
                cause=found.cause,
            )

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
        wake(self._awaited.get(stream, ()))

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
        if stream in self._aside:  # another node listed it meanwhile
            raise Damaged(self.kind, stream)
        kept = self.keep(loaded)
        if kept.seq < loaded.seq:  # its creator kept it meanwhile
            await self.catch_up(kept)
        return kept

    async def catch_up(self, log: Log[State]) -> None:
        if log.final:
            return
        head = log.links[-1]
        rows = await self._store.tail(log.id, head.seq)
        if not rows or rows[0].hash != head.hash:
            self._evict(log)  # the database was restored to an earlier time
            return
        try:
            await log.absorb(rows)
        except DamageFound as found:
            await self._set_aside(log.id, found)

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
        await free_in_slices(self._forget_idle())
        metrics.CACHED.labels(self.kind.noun).set(len(self._logs))
        watched = {log.id: log.seq for log in self._logs.values() if log.watchers}
        if watched := dict.fromkeys(self._awaited, 0) | watched:
            for stream in await self._store.moved_on(watched):
                self.hint(stream)

    def _forget_idle(self) -> list[object]:
        """Gives the parts of the long logs that it forgot, which would otherwise be freed all at once."""
        now, parts = time.monotonic(), list[object]()
        unwatched = sorted(
            (log for log in self._logs.values() if not log.watchers), key=lambda log: -log.used_at
        )
        for place, log in enumerate(unwatched):
            if place >= _MOST_UNWATCHED or now - log.used_at > (
                _IDLE_SECONDS_ONCE_FINAL if log.final else _IDLE_SECONDS
            ):
                self._evict(log)
                if log.seq > MANY:
                    parts += [*log.links, *log.keyed_rows.values(), *log.signatures.values()]
                    parts += self.kind.parts_of(log.state)
        return parts

    def _evict(self, log: Log[State]) -> None:
        if self._logs.get(log.id) is log:
            del self._logs[log.id]
        log.evicted = True
        log.wake()
