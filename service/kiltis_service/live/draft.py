"""Events that are decided but not yet committed."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.decider import State
from kiltis_domain.event import Event
from kiltis_domain.notice import Announcement
from kiltis_domain.proof.chain import Link, next_link
from kiltis_infra.feed.posting import messages_of
from kiltis_infra.postgres.database import Connection
from kiltis_infra.store.rows import Append, EventRow, Projection, SideWrite
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.live.kind import Signature
from kiltis_service.live.log import Log
from kiltis_service.pacing import Pace

WriteWords = Callable[[Event, State, Connection], Awaitable[object]]
"""Stores a command's erasable text, given its first event and the state after it. It commits with them."""
Sign = Callable[[Link], Signature]


class Order(Struct, Generic[State], frozen=True):
    """A command that waits for its turn, with all that came with it."""

    command: Any
    context: Any
    key: IdempotencyKey | None
    write_words: WriteWords[State] | None


class Draft(Generic[State]):
    """The commands that wait on one stream, decided one after another for a single commit."""

    def __init__(self, log: Log[State], sign: Sign | None) -> None:
        self._log = log
        self._sign = sign
        self._head = log.links[-1]
        self._before = self.state = log.state
        self._keyed_rows: dict[bytes, EventRow] = {}
        self._writes: list[SideWrite] = []
        self._announced: list[Announcement] = []
        self._pace = Pace()
        self.links: list[Link] = []
        self.rows: list[EventRow] = []

    async def take(self, order: Order[State]) -> tuple[int | None, bool]:
        """The `seq` of the command's first event, if it has any, and whether it is a repeat."""
        log, decider, key = self._log, self._log.kind.decider, order.key
        if key and (seq := key.seq_among(log.keyed_rows) or key.seq_among(self._keyed_rows)):
            return seq, True
        last = self.links[-1] if self.links else self._head
        # Nodes' clocks differ a little. Times must still rise, as they show where a signed command ends.
        now = max(datetime.now(UTC), last.at + timedelta.resolution)
        command = order.command(self.state) if callable(order.command) else order.command
        if command is None:
            return None, False
        state = self.state
        asked = state, command, order.context, log.seed, now
        slow = log.kind.is_slow(state, command)
        steps = await asyncio.to_thread(decider.steps, *asked) if slow else decider.steps(*asked)
        links: list[Link] = []
        announced: list[Announcement] = []
        for event, after in steps:
            links.append(last := next_link(log.id, log.seed, last, now, event))
            announced += decider.announce(state, event, after)
            state = after
            if self._pace.due:
                await self._pace.give_way()
        if not links:
            return None, False
        rows, self.state = rows_of(links, self._sign, key), state
        for each in announced:
            self._announced.append(each.also_to(log.kind.also_told(order.context)))
        self.links += links
        self.rows += rows
        if key:
            self._keyed_rows[key.hash] = rows[0]
        if order.write_words:
            self._writes.append(partial(order.write_words, links[0].event, state))
        return links[0].seq, False

    def as_append(self) -> Append:
        projection = completed(
            self._log.kind.project(self._before, self.state), self._announced, self._writes
        )
        return Append(self._log.id, self.rows, projection, previous_hash=self._head.hash)


def completed(
    projection: Projection, announced: Sequence[Announcement], writes: Sequence[SideWrite]
) -> Projection:
    """With notices and words, which are written only this once: a rebuild makes neither again."""
    if not (announced or writes):
        return projection
    messages = (*projection.messages, *messages_of(announced))
    return replace(projection, messages=messages, writes=(*writes, *projection.writes))


def rows_of(links: Sequence[Link], sign: Sign | None, key: IdempotencyKey | None) -> list[EventRow]:
    """One command's events as the store keeps them.

    The last is signed, which covers all before it. So is the first, if a retry may ask for its receipt.
    """
    rows = []
    for link in links:
        signature = sign(link) if sign and (key or link is links[-1]) else None
        keyed = (key.hash, key.request_hash) if key else (None, None)
        signed = (signature.key_id, signature.value) if signature else (None, None)
        rows.append(EventRow(link.seq, link.body, link.hash, *keyed, *signed))
        key = None  # it is kept with the first event alone
    return rows
