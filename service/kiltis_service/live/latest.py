"""What is built from a log once for each change, and shared by all who ask."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from kiltis_service.live.log import Log

T = TypeVar("T")


class _Built(NamedTuple, Generic[T]):
    value: T
    version: object
    began: float


@dataclass
class _Slot(Generic[T]):
    built: _Built[T] | None = None
    building: asyncio.Lock = field(default_factory=asyncio.Lock)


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

        def new_enough() -> _Built[T] | None:
            built = slot.built
            return built if built and (built.version == wanted or built.began > since) else None

        if not (built := new_enough()):
            async with slot.building:
                if not (built := new_enough()):
                    began, building = time.monotonic(), version()
                    slot.built = built = _Built(await build(), building, began)
        return built.value
