"""How long the event loop keeps everybody waiting."""

import asyncio
import time

from prometheus_client import Histogram

LAG = Histogram(
    "kiltis_loop_lag_seconds",
    "How late a timer fires on the event loop. It is set 50 times a second.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3),
)

_TIMER_SECONDS = 0.02


async def measure_lag() -> None:
    """A chore that never ends, since a stall in the pause between two steps would go unseen."""
    while True:
        due = time.monotonic() + _TIMER_SECONDS
        await asyncio.sleep(_TIMER_SECONDS)
        LAG.observe(max(0, time.monotonic() - due))
