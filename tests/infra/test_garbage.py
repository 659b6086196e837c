import asyncio
import gc
import weakref
from types import SimpleNamespace

from kiltis_service.serving import garbage


class Knot:
    def __init__(self):
        self.itself = self


def test_cycles_wait_while_the_node_is_busy_and_go_once_it_is_quiet(monkeypatch):
    clock = SimpleNamespace(wall=0, cpu=0, monotonic=lambda: clock.wall, process_time=lambda: clock.cpu)
    monkeypatch.setattr(garbage, "time", clock)
    usual = gc.get_threshold()
    try:
        collector = garbage.GarbageCollector()
        knot = weakref.ref(Knot())
        for _ in range(30_000):
            Knot()
        for cpu, kept in ((0.9, True), (0.1, False)):
            clock.wall, clock.cpu = clock.wall + 1, clock.cpu + cpu
            asyncio.run(collector.collect_if_quiet())
            assert (knot() is not None) == kept
    finally:
        gc.unfreeze()
        gc.set_threshold(*usual)
