import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from kiltis_service.serving import garbage


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def look(monkeypatch):
    """Lets the collector look, after a second in which the node used so much CPU."""
    clock = SimpleNamespace(wall=0, cpu=0, monotonic=lambda: clock.wall, process_time=lambda: clock.cpu)
    monkeypatch.setattr(garbage, "time", clock)
    usual = gc.get_threshold()
    gc.collect()
    collector = garbage.GarbageCollector()

    async def look(cpu, tasks=0):
        clock.wall, clock.cpu = clock.wall + 1, clock.cpu + cpu
        waiting = [asyncio.create_task(asyncio.sleep(0)) for _ in range(tasks)]
        await collector.collect_if_quiet()
        await asyncio.gather(*waiting)

    yield lambda *arguments: asyncio.run(look(*arguments))
    gc.unfreeze()
    gc.set_threshold(*usual)


def test_cycles_wait_while_the_node_is_busy_and_go_once_it_is_quiet(look):
    knot = weakref.ref(Knot())
    for _ in range(15_000):
        Knot()
    for cpu, kept in ((0.9, True), (0.1, False)):
        look(cpu)
        assert (knot() is not None) == kept


def test_old_cycles_also_wait_until_a_crowd_has_left(look):
    held = Knot()
    for _ in range(25):
        gc.collect(1)
    knot = weakref.ref(held)
    del held
    for tasks, kept in ((2000, True), (10, False)):
        look(0.1, tasks)
        assert (knot() is not None) == kept
