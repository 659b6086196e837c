"""Changing streams: decide on the cached fold, append, and if another node came first, decide again."""

import asyncio
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.refusal import Refusal
from kiltis_infra.postgres.wakeups import Wakeups
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.rows import Append
from kiltis_service import metrics
from kiltis_service.codes import ServiceCode
from kiltis_service.live.cache import Cache
from kiltis_service.live.draft import Draft, forged, require_same
from kiltis_service.live.kind import Change, Decide, Kind, Request, State
from kiltis_service.live.log import Log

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


class _Job(Struct, Generic[State], frozen=True):
    decide: Decide[State]
    request: Request | None
    outcome: asyncio.Future[Done[State]]


class Streams(Generic[State]):
    def __init__(self, kind: Kind[State], store: EventStore, wakeups: Wakeups) -> None:
        self.kind = kind
        self.cache = Cache(kind, store)
        self._store = store
        self._wakeups = wakeups
        self._waiting: dict[str, list[_Job[State]]] = {}
        self._writers: dict[str, asyncio.Task[None]] = {}

    async def create(
        self, stream: str, seed: bytes, first: Change[State], request: Request | None = None
    ) -> Log[State]:
        """Begin a stream with one event. If the stream exists already, it is returned as it is."""
        (link,), (row,) = forged(self.kind, stream, seed, None, first, request)
        projection = self.kind.project(None, first.state)
        if first.write:
            projection = replace(projection, writes=(first.write, *projection.writes))
        if await self._store.append(Append(stream, [row], projection, seed=seed)):
            metrics.EVENTS.inc()
            return self.cache.keep(Log(self.kind, stream, seed, link, row, first.state))
        log = await self.cache.current(stream)
        if request:
            require_same(request, log.requests[request.key])
        return log

    async def change(self, stream: str, decide: Decide[State], request: Request | None = None) -> Done[State]:
        """Returns once the events are durable. They are committed even if the caller stops waiting."""
        job = _Job(decide, request, asyncio.get_running_loop().create_future())
        self._waiting.setdefault(stream, []).append(job)
        if stream not in self._writers:
            self._writers[stream] = asyncio.create_task(self._write_while_any_wait(stream))
        return await job.outcome

    async def _write_while_any_wait(self, stream: str) -> None:
        try:
            while stream in self._waiting:
                await self._store.until_idle()
                jobs = self._waiting.pop(stream)
                try:
                    outcomes = await self._commit(stream, jobs)
                except Exception as error:
                    outcomes = [error] * len(jobs)
                for job, outcome in zip(jobs, outcomes, strict=True):
                    if job.outcome.done():
                        continue
                    if isinstance(outcome, Exception):
                        job.outcome.set_exception(outcome)
                    else:
                        job.outcome.set_result(outcome)
        finally:
            del self._writers[stream]

    async def _commit(self, stream: str, jobs: list[_Job[State]]) -> list[Done[State] | Exception]:
        log = await self.cache.any_version(stream)
        caught_up = False
        for _ in range(_MOST_ATTEMPTS):
            draft = Draft(log)
            outcomes = [_attempt(log, draft, job) for job in jobs]
            if not draft.rows:
                # With no append to prove the fold current, a refusal might rest on old news.
                if caught_up:
                    return outcomes
            elif await self._store.append(draft.as_append()):
                log.extend(draft.links, draft.rows, draft.state)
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


def _attempt(log: Log[State], draft: Draft[State], job: _Job[State]) -> Done[State] | Exception:
    try:
        return Done(log, *draft.take(job.decide, job.request))
    except Exception as error:
        return error
