"""Streams that are set aside: keeping every node agreed on them, and taking each back once it is repaired."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct

from kiltis_infra.store.damaged import RETRY_SECONDS, DamagedRow
from kiltis_infra.store.event_store import EventStore
from kiltis_service import metrics
from kiltis_service.background import in_turn
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import Damaged, DamageFound
from kiltis_service.live.log import Log, stored_log
from kiltis_service.logs import logger
from kiltis_service.paging import PageQuery, paged

_RETRIES_AT_ONCE = 20
# A long stream takes a while to read, and is read that much less often.
_REST_PER_SECOND_OF_READING = 50
_LONGEST_REST = 300
_CAUSES = "`missing_seed`, `missing_deck`, `missing_event`, `unreadable_event` or `altered_event`."


class DamagedStream(Struct, frozen=True):
    """`seq` is the event at fault, if one is."""

    stream: Annotated[str, Meta(description="The id of a match, a docket or a tournament.")]
    seq: int | None
    cause: Annotated[str, Meta(description=_CAUSES)]
    found_at: datetime


class DamagedStreamList(Struct, frozen=True):
    streams: list[DamagedStream]
    next: str | None


class Aftercare(Protocol):
    """Whoever passed a stream over while it was set aside."""

    async def after_repair(self, log: Log[Any]) -> None: ...


@dataclass(frozen=True)
class Repairs:
    """One node does what is `once` before the stream leaves the list. Then all do what is `on_every_node`."""

    store: EventStore
    caches: Sequence[Cache[Any]]
    once: Sequence[Aftercare]
    on_every_node: Sequence[Aftercare]

    async def page(self, query: PageQuery) -> DamagedStreamList:
        rows = [row for row in await self.store.damaged.all() if row.stream > (query.after or "")]
        page, cursor = paged(rows, query.limit, lambda row: row.stream)
        return DamagedStreamList([DamagedStream(r.stream, r.seq, r.cause, r.found_at) for r in page], cursor)

    async def look(self) -> None:
        rows = await self.store.damaged.all()
        metrics.SET_ASIDE.set(len(rows))
        streams = {row.stream for row in rows}
        gone = [stream for cache in self.caches for stream in cache.set_aside_only(streams)]
        due = await self.store.damaged.claim_due(_RETRIES_AT_ONCE) if rows else []
        await in_turn(chain((self._tend(each, self.on_every_node) for each in gone), map(self._retry, due)))

    async def _retry(self, row: DamagedRow) -> None:
        cache, began = self._cache_of(row.stream), time.monotonic()
        try:
            log = await stored_log(cache.kind, self.store, row.stream)
            # It folded before too, so only its hashes can show a repair.
            if log and row.cause == "altered_event" and (seq := await log.first_altered()):
                raise DamageFound("altered_event", seq)
        except DamageFound as found:
            rest = min(_LONGEST_REST, _REST_PER_SECOND_OF_READING * (time.monotonic() - began))
            await self.store.damaged.put_off(row.stream, found.seq, found.cause, max(RETRY_SECONDS, rest))
            return
        cache.take_back(row.stream)  # also if the operator has deleted what was left of it
        await self._tend(row.stream, (*self.once, *self.on_every_node))
        if not cache.is_set_aside(row.stream):
            await self.store.damaged.remove(row.stream)
            logger.info("a stream that was set aside has left the list", kind=cache.kind.noun)

    async def _tend(self, stream: str, steps: Sequence[Aftercare]) -> None:
        for step in steps:
            # Another stream that it needs may still be damaged, and has its own turn.
            with suppress(Damaged):
                if log := await self._cache_of(stream).find(stream):
                    await step.after_repair(log)

    def _cache_of(self, stream: str) -> Cache[Any]:
        return next(cache for cache in self.caches if stream.startswith(cache.kind.prefix))
