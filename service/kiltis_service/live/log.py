"""One stream's committed events, and their fold."""

import asyncio
import time
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, Generic

from kiltis_domain.decider import State
from kiltis_domain.notice import Announcement
from kiltis_domain.proof.chain import Link, stored_link
from kiltis_infra.store.rows import EventRow
from kiltis_service.live.kind import Kind, Signature
from kiltis_service.pacing import paced

_SEQ = attrgetter("seq")


class Log(Generic[State]):
    """Always a prefix of what the database holds: nothing enters before its commit."""

    def __init__(
        self, kind: Kind[State, Any, Any], stream: str, seed: bytes, first: Link, row: EventRow, state: State
    ) -> None:
        self.kind = kind
        self.id = stream
        self.seed = seed
        self.state = self._first_state = state
        self.links: list[Link] = []
        self.keyed_rows: dict[bytes, EventRow] = {}
        self.signatures: dict[int, Signature] = {}
        self.vouched = 0
        """The events up to this one are known to be as they were signed."""
        self.damaged = False
        self.watchers: set[asyncio.Event] = set()
        self.used_at = time.monotonic()
        self.evicted = False
        self._absorbing = asyncio.Lock()
        self.extend([first], [row], state)

    @classmethod
    async def restore(
        cls, kind: Kind[State, Any, Any], stream: str, seed: bytes, rows: Sequence[EventRow]
    ) -> "Log[State]":
        first = stored_link(kind.decider.vocabulary(None), seed, rows[0].body, rows[0].hash)
        state = kind.decider.initial(stream, first.event, first.at, await kind.deck_of(first.event))
        log = cls(kind, stream, seed, first, rows[0], state)
        await log.absorb(rows)
        return log

    @property
    def seq(self) -> int:
        return len(self.links)

    @property
    def final(self) -> bool:
        return self.kind.is_final(self.state)

    def state_at(self, seq: int) -> State:
        return self.state if seq == self.seq else self._folded(self._first_state, self.links[1:seq])

    def announced(self) -> list[Announcement]:
        """All that the feed tells of this stream."""
        decider, state = self.kind.decider, self._first_state
        announced = decider.announce(None, self.links[0].event, state)
        for link in self.links[1:]:
            state, news = decider.fold_aloud(state, [link.event], link.at)
            announced += news
        return announced

    async def absorb(self, rows: Sequence[EventRow]) -> None:
        """Fold in those of the stored rows that are new."""
        while rows[-1].seq > self.seq:
            async with self._absorbing:
                seq, state, links = self.seq, self.state, []
                news, vocabulary = rows[bisect(rows, seq, key=_SEQ) :], self.kind.decider.vocabulary(state)
                async for row in paced(news):
                    links.append(link := stored_link(vocabulary, self.seed, row.body, row.hash))
                    state = self.kind.decider.evolve(state, link.event, link.at)
                # A writer may have added some of them meanwhile. Then the rest are folded again.
                if seq == self.seq:
                    return self.extend(links, news, state)

    def extend(self, links: Sequence[Link], rows: Sequence[EventRow], state: State) -> None:
        # A read may have brought a commit's events in before its writer heard that it succeeded.
        if not links or links[0].seq != self.seq + 1:
            return
        self.links += links
        self.state = state
        for row in rows:
            if row.request_key:
                self.keyed_rows[row.request_key] = row
            if row.key_id and row.signature:
                self.signatures[row.seq] = Signature(row.key_id, row.signature)
        self.wake()

    @contextmanager
    def watched_by(self, woken: asyncio.Event) -> Iterator[None]:
        self.watchers.add(woken)
        try:
            yield
        finally:
            self.watchers.discard(woken)

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def _folded(self, state: State, links: Sequence[Link]) -> State:
        for link in links:
            state = self.kind.decider.evolve(state, link.event, link.at)
        return state
