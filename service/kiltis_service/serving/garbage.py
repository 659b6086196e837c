"""Collecting cycles when the node has time for it. Few are ever found, and every request waits meanwhile."""

import asyncio
import gc
import time

_DUE, _OVERDUE = 10_000, 25_000  # new objects
# Both younger generations stay small, so collecting them is brief. The oldest is put off.
_THRESHOLDS = (_OVERDUE, 0, 1000)
_COLLECTIONS_PER_OLDEST = 20
# Collecting the oldest takes as long as there are open streams, each of which has three tasks.
_FEW_TASKS = 1500
_QUIET_CPU_SHARE = 0.3


class GarbageCollector:
    def __init__(self) -> None:
        gc.freeze()  # What start-up made lives for ever.
        gc.set_threshold(*_THRESHOLDS)
        self._looked_at, self._cpu = time.monotonic(), time.process_time()

    async def collect_if_quiet(self) -> None:
        now, cpu = time.monotonic(), time.process_time()
        quiet = cpu - self._cpu < _QUIET_CPU_SHARE * (now - self._looked_at)
        self._looked_at, self._cpu = now, cpu
        new, _, old = gc.get_count()
        if quiet and old > _COLLECTIONS_PER_OLDEST and len(asyncio.all_tasks()) < _FEW_TASKS:
            gc.collect()
        elif quiet and new > _DUE:
            gc.collect(1)
