"""Collecting cycles when the node has time for it. Few are ever found, and every request waits meanwhile."""

import gc
import time

_DUE, _OVERDUE = 20_000, 50_000  # new objects
_COLLECTIONS_PER_OLDER = 10
# A busy node keeps both younger generations small, so that collecting them is brief, and puts off the oldest.
_WHILE_BUSY = (_OVERDUE, 1, 300)
_QUIET_CPU_SHARE = 0.3


class GarbageCollector:
    def __init__(self) -> None:
        gc.freeze()  # What start-up made lives for ever.
        gc.set_threshold(*_WHILE_BUSY)
        self._looked_at, self._cpu = time.monotonic(), time.process_time()

    async def collect_if_quiet(self) -> None:
        now, cpu = time.monotonic(), time.process_time()
        quiet = cpu - self._cpu < _QUIET_CPU_SHARE * (now - self._looked_at)
        self._looked_at, self._cpu = now, cpu
        new, young, old = gc.get_count()
        if quiet and new > _DUE:
            gc.collect(2 if old > _COLLECTIONS_PER_OLDER else 1 if young > _COLLECTIONS_PER_OLDER else 0)
