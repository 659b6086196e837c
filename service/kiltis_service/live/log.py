"""One stream's committed events, and their fold."""

import asyncio
import time
from collections.abc import Sequence
from typing import Generic

from kiltis_domain.proof.chain import Link, stored_link
from kiltis_infra.store.rows import EventRow
from kiltis_service.live.kind import Kind, Signature, State


class Log(Generic[State]):
    """Always a prefix of what the database holds: nothing enters before its commit."""

    def __init__(
        self, kind: Kind[State], stream: str, seed: bytes, first: Link, row: EventRow, state: State
    ) -> None:
        self.kind = kind
        self.id = stream
        self.seed = seed
        self.state = self._first_state = state
        self.links: list[Link] = []
        self.requests: dict[bytes, EventRow] = {}
        self.signatures: dict[int, Signature] = {}
        self.watchers: set[asyncio.Event] = set()
        self.used_at = time.monotonic()
        self.evicted = False
        self.extend([first], [row], state)

    @classmethod
    async def restore(
        cls, kind: Kind[State], stream: str, seed: bytes, rows: Sequence[EventRow]
    ) -> "Log[State]":
        first = stored_link(kind.vocabulary, seed, rows[0].body, rows[0].hash)
        log = cls(kind, stream, seed, first, rows[0], await kind.open(stream, first))
        log.absorb(rows)
        return log

    @property
    def seq(self) -> int:
        return len(self.links)

    @property
    def final(self) -> bool:
        return self.kind.is_final(self.state)

    def state_at(self, seq: int) -> State:
        if seq == self.seq:
            return self.state
        state = self._first_state
        for link in self.links[1:seq]:
            state = self.kind.evolve(state, link)
        return state

    def absorb(self, rows: Sequence[EventRow]) -> None:
        """Fold in those of the stored rows that are new."""
        rows = [row for row in rows if row.seq > self.seq]
        links = [stored_link(self.kind.vocabulary, self.seed, row.body, row.hash) for row in rows]
        state = self.state
        for link in links:
            state = self.kind.evolve(state, link)
        self.extend(links, rows, state)

    def extend(self, links: Sequence[Link], rows: Sequence[EventRow], state: State) -> None:
        # A read may have brought a commit's events in before its writer heard that it succeeded.
        if not links or links[0].seq != self.seq + 1:
            return
        self.links += links
        self.state = state
        for row in rows:
            if row.request_key:
                self.requests[row.request_key] = row
            if row.key_id and row.signature:
                self.signatures[row.seq] = Signature(row.key_id, row.signature)
        self.wake()

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()
