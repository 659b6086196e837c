"""Delivering the outbox: work that one stream's events cause in another."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping

from kiltis_domain.refusal import Refusal
from kiltis_infra.store.outbox import Claimed, Outbox
from kiltis_service.background import all_of
from kiltis_service.live.damage import is_unreadable

TABLES_CHANGED = "tables_changed"
"""A tournament's matches may be out of line with it. The payload is the tournament's id."""
RESULT_CHANGED = "result_changed"
"""A tournament's match has ended or been ruled on. The payload is the match's id."""
STEP_DUE = "step_due"
"""A tournament may be ready for its next step of `auto_advance`. The payload is the tournament's id."""

Consumer = Callable[[str], Awaitable[object]]
"""Takes a message's payload. It may be called twice, late and out of order, so it reads the present state."""

_BATCH = 32


class OutboxRelay:
    def __init__(self, outbox: Outbox, consumers: Mapping[str, Consumer]) -> None:
        self._outbox = outbox
        self._consumers = consumers

    async def deliver_due(self) -> None:
        while claimed := await self._outbox.claim(self._consumers, _BATCH):
            alike = defaultdict(list)
            for message in claimed:
                alike[message.topic, message.payload].append(message)
            await all_of([self._deliver(messages) for messages in alike.values()])

    async def _deliver(self, alike: list[Claimed]) -> None:
        try:
            await self._consumers[alike[0].topic](alike[0].payload)
        except Refusal as refusal:
            if is_unreadable(refusal):
                return  # they come due again, and so outlast a repair
            raise
        for message in alike:
            await self._outbox.settle(message)
