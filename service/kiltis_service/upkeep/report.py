"""What work on a whole store tells as it goes."""

from collections.abc import AsyncIterator
from typing import Protocol

from msgspec import Struct

from kiltis_infra.store.event_store import EventStore
from kiltis_service.live.damage import DamageFound

BATCH = 50


class Fault(Struct, frozen=True):
    """`seq` is the first bad event, if the fault is at one."""

    stream: str
    seq: int | None
    reason: str


class Report(Protocol):
    def begin(self, what: str, total: int) -> None:
        """A stage begins. On a running service its `total` may grow."""

    def advance(self, count: int) -> None: ...

    def fault(self, fault: Fault) -> None: ...


async def stream_batches(store: EventStore, prefix: str = "") -> AsyncIterator[list[str]]:
    after = ""
    while batch := await store.stream_ids(prefix, after, BATCH):
        yield batch
        after = batch[-1]


def unreadable(stream: str, error: Exception) -> Fault:
    if not isinstance(error, DamageFound):
        return Fault(stream, None, f"Its events cannot be used ({_named(error)}).")
    why = f" ({_named(error.__cause__)})" if error.__cause__ else ""
    return Fault(stream, error.seq, f"It cannot be read: {error}{why}.")


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
