"""Changing streams: decide on the cached fold, append, and if another node came first, decide again."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Generic

from msgspec import Struct

from kiltis_domain.decider import Command, Context, State
from kiltis_domain.event import Event
from kiltis_domain.proof.chain import next_link
from kiltis_domain.proof.signed import Receipt
from kiltis_domain.refusal import Refusal
from kiltis_infra.postgres.wakeups import Wakeups
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.rows import Append
from kiltis_service import metrics
from kiltis_service.codes import ServiceCode
from kiltis_service.live.cache import Cache
from kiltis_service.live.draft import Draft, Order, WriteWords, completed, rows_of
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.kind import Kind
from kiltis_service.live.log import Log
from kiltis_service.live.sealer import Sealer

_MOST_ATTEMPTS = 100


class Done(Struct, Generic[State], frozen=True):
    """`seq` is that of the command's first event, if it had any. A `repeat` had its effect earlier."""

    log: Log[State]
    seq: int | None
    repeat: bool

    @property
    def first_seq(self) -> int:
        if self.seq is None:
            raise ValueError("the command had no events")
        return self.seq

    @property
    def first_event(self) -> Event:
        return self.log.links[self.first_seq - 1].event


class Streams(Generic[State, Command, Context]):
    def __init__(
        self, kind: Kind[State, Command, Context], store: EventStore, wakeups: Wakeups, sealer: Sealer
    ) -> None:
        self._sealer = sealer
        self.kind = kind
        self.cache = Cache[State](kind, store)
        self._store = store
        self._wakeups = wakeups
        self._waiting: dict[str, list[tuple[Order[State], asyncio.Future[Done[State]]]]] = {}
        self._writers: dict[str, asyncio.Task[None]] = {}

    async def create(
        self,
        stream: str,
        seed: bytes,
        first: Event,
        key: IdempotencyKey | None = None,
        write_words: WriteWords[State] | None = None,
    ) -> Log[State]:
        """Begin a stream with one event. If the stream exists already, it is returned as it is."""
        now = datetime.now(UTC)
        state = self.kind.decider.initial(stream, first, now, await self.kind.deck_of(first))
        link = next_link(stream, seed, None, now, first)
        (row,) = rows_of([link], partial(self._sealer.sign, self.kind, stream), key)
        writes = [partial(write_words, first, state)] if write_words else []
        announced = self.kind.decider.announce(None, first, state)
        projection = completed(self.kind.project(None, state), announced, writes)
        if await self._store.append(Append(stream, [row], projection, seed=seed)):
            metrics.EVENTS.inc()
            log = Log(self.kind, stream, seed, link, row, state)
            log.vouched = 1
            return self.cache.keep(log)
        done = await self.earlier(stream, key)
        return done.log if done else await self.cache.current(stream)

    async def earlier(self, stream: str, key: IdempotencyKey | None) -> Done[State] | None:
        """What came of this request, if it was sent before. Ask this before any check of your own."""
        log = await self.cache.find(stream) if key else None
        return earlier_in(log, key) if log else None

    async def send(
        self,
        stream: str,
        command: Command | Callable[[State], Command | None],
        context: Context,
        key: IdempotencyKey | None = None,
        write_words: WriteWords[State] | None = None,
    ) -> Done[State]:
        """Returns once the events are durable. They are committed even if the caller stops waiting.

        In place of a command, a function may choose one, or none, from the state at the moment of deciding.
        """
        outcome: asyncio.Future[Done[State]] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(stream, []).append((Order(command, context, key, write_words), outcome))
        if stream not in self._writers:
            self._writers[stream] = asyncio.create_task(self._write_while_any_wait(stream))
        return await outcome

    async def receipt(self, done: Done[State]) -> Receipt:
        return await self._sealer.receipt(done.log, done.first_seq)

    async def _write_while_any_wait(self, stream: str) -> None:
        try:
            while stream in self._waiting:
                await self._store.until_idle()
                orders, futures = zip(*self._waiting.pop(stream), strict=True)
                try:
                    outcomes = await self._commit(stream, orders)
                except Exception as error:
                    outcomes = [error] * len(orders)
                for future, outcome in zip(futures, outcomes, strict=True):
                    if future.done():
                        continue
                    if isinstance(outcome, Exception):
                        future.set_exception(outcome)
                    else:
                        future.set_result(outcome)
        finally:
            del self._writers[stream]

    async def _commit(self, stream: str, orders: Sequence[Order[State]]) -> list[Done[State] | Exception]:
        log = await self.cache.any_version(stream)
        caught_up = False
        for _ in range(_MOST_ATTEMPTS):
            vouched = await self._sealer.vouches_for(log)
            draft = Draft(log, partial(self._sealer.sign, self.kind, stream) if vouched else None)
            outcomes: list[Done[State] | Exception] = []
            for order in orders:
                try:
                    outcomes.append(Done(log, *await draft.take(order)))
                except Exception as error:
                    outcomes.append(await self.cache.blame(log, error))
            if not draft.rows:
                # With no append to prove the fold current, a refusal might rest on old news.
                if caught_up:
                    return outcomes
            elif await self._store.append(draft.as_append()):
                log.extend(draft.links, draft.rows, draft.state)
                if vouched:
                    log.vouched = max(log.vouched, draft.links[-1].seq)
                self._wakeups.announce(stream)
                metrics.EVENTS.inc(len(draft.rows))
                if log.evicted:
                    self.cache.hint(stream)
                return outcomes
            else:
                metrics.CONFLICTS.inc()
            log = await self.cache.current(stream)
            caught_up = True
        raise Refusal(ServiceCode.OVERLOADED, f"This {self.kind.noun} is too busy. Try again.", retry_after=1)


def earlier_in(log: Log[State], key: IdempotencyKey | None) -> Done[State] | None:
    """`Streams.earlier`, for a log that has just been read."""
    seq = key.seq_among(log.keyed_rows) if key else None
    return Done(log, seq, repeat=True) if seq else None
