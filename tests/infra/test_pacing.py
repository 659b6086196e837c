import asyncio
import gc
import gzip
import threading
import time
from collections import Counter

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET, Struct, field
from prometheus_client import REGISTRY

from kiltis_domain.offline import OfflineMatch
from kiltis_service import background
from kiltis_service.loop_lag import measure_lag
from kiltis_service.pacing import free_in_slices, in_thread_if, paced, wake
from kiltis_service.packed import CHUNK_BYTES, Packed, encoded, json_chunks
from tests.support.turns import on_a_stepping_clock, steps_in_each_turn


@pytest.fixture
def _stepping(monkeypatch):
    on_a_stepping_clock(monkeypatch)


def turns_of(*lengths):
    """For jobs of so many steps: whose each step was, and how many each turn had."""
    steps = []

    async def job(number, length):
        async for _ in paced(range(length)):
            steps.append(number)

    async def together():
        await asyncio.gather(*(job(*each) for each in enumerate(lengths)))

    _, turns = asyncio.run(steps_in_each_turn(together(), steps))
    return steps, [each for each in turns if each]


@pytest.mark.usefixtures("_stepping")
class TestSlices:
    def test_short_work_is_done_in_one_turn_and_long_work_in_many(self):
        assert turns_of(20)[1] == [20]
        assert max(turns_of(1000)[1]) < 60

    def test_a_crowd_of_long_jobs_shares_each_turn_and_none_waits_for_the_others_to_end(self):
        steps, (_first, *later) = turns_of(*[100] * 200)

        assert max(later) < 200
        assert len(Counter(steps[: len(steps) // 10])) == 200

    def test_jobs_that_would_each_fit_in_a_turn_do_not_all_get_the_same_one(self):
        assert max(turns_of(*[40] * 50)[1]) < 400

    def test_many_objects_are_freed_a_few_at_a_time(self):
        freed = []

        class Part:
            def __del__(self):
                freed.append(None)

        _, turns = asyncio.run(steps_in_each_turn(free_in_slices([Part() for _ in range(500)]), freed))
        assert (sum(turns), max(turns) < 60) == (500, True)


@pytest.mark.parametrize(("size", "turns"), [(4, [4]), (120, [50, 50, 20])])
def test_a_table_is_woken_at_once_and_a_crowd_in_turns(size, turns):
    woken = []

    async def reader(event):
        await event.wait()
        woken.append(event)

    async def crowd():
        events = [asyncio.Event() for _ in range(size)]
        readers = asyncio.gather(*map(reader, events))
        await asyncio.sleep(0)
        wake(events)
        return await steps_in_each_turn(readers, woken)

    assert [each for each in asyncio.run(crowd())[1] if each] == turns


@pytest.mark.parametrize("long", [False, True])
def test_only_long_work_goes_to_a_thread(long):
    assert (asyncio.run(in_thread_if(long, threading.get_ident)) != threading.get_ident()) == long


def test_a_stall_shows_in_the_lag():
    def over_a_tenth():
        sample = REGISTRY.get_sample_value
        return sample("kiltis_loop_lag_seconds_count") - sample(
            "kiltis_loop_lag_seconds_bucket", {"le": "0.1"}
        )

    async def stall():
        async with background.running([background.Chore("measure lag", measure_lag, 0)]):
            await asyncio.sleep(0)
            time.sleep(0.15)  # noqa: ASYNC251
            await asyncio.sleep(0.01)

    before = over_a_tenth()
    asyncio.run(stall())
    assert over_a_tenth() > before


class Page(Struct, frozen=True, omit_defaults=True, tag="page"):
    items: object = ()
    inner: object = field(default=None, name="as")
    last: object = UNSET


_ITEMS = st.lists(st.none() | st.integers(0, 9) | st.sampled_from(["\0", '"]}', "ä"]), max_size=12)
_PAGES = st.recursive(
    _ITEMS | _ITEMS.map(tuple), lambda part: st.builds(Page, part, part, st.just(UNSET) | part)
)


@given(_PAGES)
def test_chunks_are_the_bytes_of_one_encoding(value):
    assert b"".join(json_chunks(value)) == msgspec.json.encode(value)


def test_a_large_reply_is_in_small_chunks_and_is_tagged_and_compressed_as_a_whole_one():
    value = Page(inner=Page([f"{number:1000}" for number in range(2000)]))
    whole, chunks = msgspec.json.encode(value), asyncio.run(encoded(value))
    asked = {"accept-encoding": "gzip"}

    answer = asyncio.run(Packed(*chunks).answer_in_chunks(asked, b"own", tagged=True))

    assert max(map(len, chunks)) < CHUNK_BYTES + 1100
    assert gzip.decompress(b"".join(answer.chunks)) == whole + b"own"
    assert answer.headers == Packed(whole).answer(asked, b"own").headers


def test_the_garbage_collector_need_not_walk_through_events():
    events = OfflineMatch("fuksimatrikkeli", ["random"] * 3, seed="a").events
    assert [event for event in events if gc.is_tracked(event)] == []
