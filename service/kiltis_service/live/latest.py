"""What is built from a log once for each change, and shared by all who ask."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from kiltis_service.live.log import Log
from kiltis_service.live.passes import Passes

T = TypeVar("T")


class _Built(NamedTuple, Generic[T]):
    value: T
    version: object
    began: float


@dataclass
class _Slot(Generic[T]):
    built: _Built[T] | None = None
    building: Passes[_Built[T]] = field(default_factory=Passes)


class Latest(Generic[T]):
    """One value for each log, and one build at a time: all who ask during a build share the next."""

    def __init__(self) -> None:
        self._slots: WeakKeyDictionary[Log[Any], _Slot[T]] = WeakKeyDictionary()

    async def of(
        self,
        log: Log[Any],
        version: Callable[[], object],
        build: Callable[[], Awaitable[T]],
        since: float | None = None,
    ) -> T:
        """A value that is as new as this call, or as the `time.monotonic()` given as `since`."""
        slot = self._slots.get(log) or self._slots.setdefault(log, _Slot())
        wanted, since = version(), time.monotonic() if since is None else since

        async def rebuild() -> _Built[T]:
            began, building = time.monotonic(), version()
            if not (slot.built and slot.built.version == building):
                slot.built = _Built(await build(), building, began)
            return slot.built

        if (built := slot.built) and (built.version == wanted or built.began > since):
            return built.value
        return (await slot.building.next(rebuild)).value
