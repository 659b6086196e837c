"""Limits on what callers may use, per node. docs/limits.md states each."""

import math
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode

HEAD_BYTES = 64 * 1024
HEAD_SECONDS = 30
PIPELINED_REQUESTS = 100
BODY_BYTES = 64 * 1024
BODY_SECONDS = 30
JSON_DEPTH = 32
REQUESTS_IN_PROGRESS = 2000
STREAMS_PER_TOKEN = 256
STREAMS_PER_ADDRESS = 5000
STREAMS_PER_NODE = 20_000
SLOW_READER_SECONDS = 10

_MOST_CALLERS_REMEMBERED = 50_000


class Rate:
    """A token bucket for each caller."""

    def __init__(self, what: str, *, burst: int, per_second: float) -> None:
        self._what = what
        self._burst = burst
        self._per_second = per_second
        self._buckets: dict[str, tuple[float, float]] = {}

    def spend(self, caller: str, refused: Refusal | None = None, *, count: int = 1) -> None:
        """Raises once the caller has none left. A request that was `refused` anyway is still told why."""
        now = time.monotonic()
        left, then = self._buckets.pop(caller, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        if len(self._buckets) >= _MOST_CALLERS_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[caller] = (left - count if left >= count else left, now)
        if left < count:
            wait = math.ceil((count - left) / self._per_second)
            detail = f"Too many {self._what}. Wait {wait} s."
            raise Refusal(
                ServiceCode.RATE_LIMITED,
                f"{detail} {refused.detail}" if refused else detail,
                retry_after=wait,
                params={"seconds": wait},
            )


class Places:
    """Room for so many at once. The next is turned away instead of queued."""

    def __init__(self, count: int) -> None:
        self._free = count

    def take(self) -> None:
        if not self._free:
            raise Refusal(ServiceCode.OVERLOADED, "This node is too busy. Try again shortly.", retry_after=1)
        self._free -= 1

    def give_back(self) -> None:
        self._free += 1


class Limits:
    def __init__(self) -> None:
        self.sign_ups = Rate("sign-ups from this address", burst=2000, per_second=10)
        self.creations = Rate("things created by this account", burst=1000, per_second=10)
        self.sign_ins = Rate("codes and replaced tokens tried from this address", burst=500, per_second=2)
        self.invitations = Rate("invitations from this account", burst=100, per_second=0.2)
        self.refusals = Rate("refused commands", burst=200, per_second=5)
        self._streams: Counter[str] = Counter()
        self._all_streams = 0

    def open_stream(self, caller: str, allowed: int) -> Callable[[], None]:
        """Take one of the caller's places. The function returned gives it back."""
        if self._streams[caller] >= allowed:
            detail = f"You have {allowed} streams open, which is the limit. Close one."
            raise Refusal(ServiceCode.TOO_MANY_STREAMS, detail, retry_after=5)
        if self._all_streams >= STREAMS_PER_NODE:
            raise Refusal(ServiceCode.OVERLOADED, "This node holds all the streams it can.", retry_after=5)
        self._streams[caller] += 1
        self._all_streams += 1
        return partial(self._close_stream, caller)

    def _close_stream(self, caller: str) -> None:
        self._all_streams -= 1
        self._streams[caller] -= 1
        if not self._streams[caller]:
            del self._streams[caller]
