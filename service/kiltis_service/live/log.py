"""One stream's committed events, and their fold."""

import asyncio
import time
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, Generic

from kiltis_domain.decider import State
from kiltis_domain.event import Vocabulary
from kiltis_domain.notice import Announcement
from kiltis_domain.proof.chain import GENESIS, Link, hash_of, stored_link
from kiltis_infra.evidence.deck_mechanics import MissingDeck
from kiltis_infra.store.event_store import EventStore
from kiltis_infra.store.rows import EventRow
from kiltis_service.live.damage import DamageFound
from kiltis_service.live.kind import Kind, Signature
from kiltis_service.pacing import MANY, paced, wake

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
        """Raises DamageFound unless the rows are a whole stream that folds."""
        if not rows or rows[0].seq != 1:
            raise DamageFound("missing_event", 1)
        with _reading(1):
            first = _link(kind.decider.vocabulary(None), seed, rows[0])
        try:
            deck = await kind.deck_of(first.event)
        except MissingDeck as error:
            raise DamageFound("missing_deck") from error
        with _reading(1):
            state = kind.decider.initial(stream, first.event, first.at, deck)
        log = cls(kind, stream, seed, first, rows[0], state)
        for taken in range(0, len(rows), MANY):
            await log.absorb(rows[taken : taken + MANY])
        await kind.index(log.state)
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
            before, state = state, decider.evolve(state, link.event, link.at)
            announced += decider.announce(before, link.event, state)
        return announced

    async def absorb(self, rows: Sequence[EventRow]) -> None:
        """Fold in those of the stored rows that are new. If it raises DamageFound, it has taken none."""
        while rows[-1].seq > self.seq:
            async with self._absorbing:
                seq, state, links = self.seq, self.state, list[Link]()
                news, vocabulary = rows[bisect(rows, seq, key=_SEQ) :], self.kind.decider.vocabulary(state)
                async for row in paced(news):
                    if row.seq != (due := seq + len(links) + 1):
                        raise DamageFound("missing_event", due)
                    with _reading(due):
                        links.append(link := _link(vocabulary, self.seed, row))
                        state = self.kind.decider.evolve(state, link.event, link.at)
                # A writer may have added some of them meanwhile. Then the rest are folded again.
                if seq == self.seq:
                    self.extend(links, news, state)
                    return

    def hash_before(self, seq: int) -> bytes:
        return self.links[seq - 2].hash if seq > 1 else GENESIS

    async def first_altered(self) -> int | None:
        """The first event that does not give its stored hash, of those that are not vouched for."""
        async for link in paced(self.links[self.vouched :]):
            if link.hash != hash_of(self.hash_before(link.seq), link.leaf):
                return link.seq
        return None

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
        wake(self.watchers)

    def _folded(self, state: State, links: Sequence[Link]) -> State:
        for link in links:
            state = self.kind.decider.evolve(state, link.event, link.at)
        return state


@contextmanager
def _reading(seq: int) -> Iterator[None]:
    """For pure work on one event, which fails the same way on every node unless memory runs out."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        raise DamageFound("unreadable_event", seq) from error


def _link(vocabulary: Vocabulary, seed: bytes, row: EventRow) -> Link:
    link = stored_link(vocabulary, seed, row.body, row.hash)
    if link.seq != row.seq:
        raise ValueError(f"its body is that of event {link.seq}")
    return link


async def stored_log(kind: Kind[State, Any, Any], store: EventStore, stream: str) -> Log[State] | None:
    """None if the stream has not begun. It only reads, and raises DamageFound."""
    seed, has_events = await store.beginning(stream) if stream.startswith(kind.prefix) else (None, False)
    if seed is None and has_events:
        raise DamageFound("missing_seed")
    if seed is None:
        return None
    log = await Log.restore(kind, stream, seed, await store.read(stream))
    if seq := await log.first_altered():
        try:
            await asyncio.to_thread(kind.try_out, log.state)
        except Exception as error:
            raise DamageFound("altered_event", seq) from error
    return log
