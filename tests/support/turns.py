"""Seeing, without a clock, how long work shares the event loop."""

import asyncio
from itertools import count, pairwise

from kiltis_service import pacing


def on_a_stepping_clock(monkeypatch):
    """Each step of paced work then takes 0.1 ms, on any machine."""
    monkeypatch.setattr(pacing, "perf_counter", count(step=0.0001).__next__)


async def steps_in_each_turn(work, steps):
    """The outcome of `work`, and how much it added to the list `steps` in each turn of the loop."""
    task, seen = asyncio.ensure_future(work), [len(steps)]
    while not task.done():
        await asyncio.sleep(0)
        seen.append(len(steps))
    return task.result(), [after - before for before, after in pairwise(seen)]
