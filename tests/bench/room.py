"""A roomful of phones on one worker, all on loopback.

python -m tests.bench.room round [PHONES ...]    they join an online round and play it out
python -m tests.bench.room bytes                 what one receives while 20 other tables report
python -m tests.bench.room reports               what a report costs in round 2 and in round 20
"""

import argparse
import asyncio
import gc
import random
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, contextmanager
from datetime import datetime
from itertools import pairwise
from statistics import mean, median

import psutil
import uvloop

from kiltis_service.serving.listener import allow_many_connections
from tests.bench.phones import Phone, Screen
from tests.bench.wire import Browser
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server
from tests.support.tournaments import Desk

MOST_PHONES = 3000
MOST_ROUND_SECONDS = 400
# A turn lasts until the slowest of four has moved, which is 10 s on average.
THINK_SECONDS = (2, 12)
REPORTS = 20


@contextmanager
def lone_node():
    with (
        postgres_server() as server,
        fresh_database(server) as url,
        tempfile.TemporaryDirectory() as directory,
        Node(directory, url) as node,
    ):
        yield node


def cpu_seconds(node):
    return sum(psutil.Process(node.process.pid).cpu_times()[:2])


async def in_turns(works, at_once=16):
    waiting = iter(works)

    async def worker():
        for work in waiting:
            await work

    await asyncio.gather(*(worker() for _ in range(at_once)))


async def seated_phones(node, desk, entrants):
    phones = [Phone(Browser(node.port), desk.id, lambda: random.uniform(*THINK_SECONDS)) for _ in entrants]

    async def claim(browser, entrant):
        browser.token = (await browser.post("/v1/players", {"name": entrant["name"]}))["token"]
        await browser.post(f"{desk.path}/commands?show=mine", {"type": "claim", "invite": entrant["invite"]})

    await in_turns(claim(phone.browser, entrant) for phone, entrant in zip(phones, entrants, strict=True))
    return phones


async def play_round(node, count):
    desk = Desk(node.player(), mode="online", away_after=2)
    phones = await seated_phones(node, desk, desk.import_names(count))
    host = Browser(node.port, desk.host.token)
    screens = [Screen(host, desk.id), Screen(Browser(node.port), desk.id)]
    browsers = [each.browser for each in (*phones, *screens)]
    results, lateness = [], []

    async def evening(phone):
        await phone.play_round()
        async with phone.own_tab(lambda table: table["status"] != "playing") as found:
            results.append(await found)
            await asyncio.Event().wait()

    async with asyncio.timeout(MOST_ROUND_SECONDS), asyncio.TaskGroup() as group:
        tasks = [group.create_task(screen.show()) for screen in screens]

        async def arrive(phone):
            tasks.append(group.create_task(evening(phone)))
            await phone.waiting.wait()

        await in_turns(map(arrive, phones))
        for browser in browsers:
            browser.asked, browser.received = [], 0
            browser.failures.pop(429, None)  # More than 2,000 sign up at the pace that one address may.
        gc.freeze()
        await host.post(f"{desk.path}/commands?show=mine", {"type": "pair_round"})
        await asyncio.sleep(2)
        began, began_at, cpu, own_cpu = (
            time.perf_counter(),
            time.time(),
            cpu_seconds(node),
            time.process_time(),
        )
        await host.post(f"{desk.path}/commands?show=mine", {"type": "start_round"})
        while len(results) < count:
            asleep = time.perf_counter()
            await asyncio.sleep(0.05)
            lateness.append(time.perf_counter() - asleep - 0.05)
        seconds, cpu, own_cpu = (
            time.perf_counter() - began,
            cpu_seconds(node) - cpu,
            time.process_time() - own_cpu,
        )
        memory = psutil.Process(node.process.pid).memory_info().rss
        for task in tasks:
            task.cancel()

    made = max(datetime.fromisoformat(phone.match["created_at"]).timestamp() for phone in phones)
    moves = [each for phone in phones for each in phone.seconds["move"]]
    between = mean(later - earlier for phone in phones for earlier, later in pairwise(phone.moved_at))
    print(f"{count} phones: {len(moves)} moves in {seconds:.0f} s, each phone's {between:.1f} s apart")
    failures = dict(sum((each.failures for each in browsers), Counter()))
    learned = max(phone.learned_at for phone in phones) - made
    print(f"  failed requests: {failures or 'none'}")
    print(f"  the last table was made {made - began_at:.2f} s after the start")
    print(f"  the last phone learned of its table {learned:.2f} s after that")
    waits = {"move": "a move", "turn": "showing a new turn", "table": "from the tap to the table's page"}
    for what, label in waits.items():
        print(f"  {label}: {spread([each for phone in phones for each in phone.seconds[what]])}")
    print(f"  the load's own lateness: {spread(lateness)}")
    asked, received = mean(len(p.browser.asked) for p in phones), mean(p.browser.received for p in phones)
    print(f"  a phone made {asked:.0f} requests, and received {received / 1000:.0f} kB")
    print(
        f"  the worker used {cpu:.1f} s of CPU and {memory / 1e6:.0f} MB, and the load {own_cpu:.1f} s of CPU"
    )
    targets = {"no failure": not failures, "told in 2 s": learned <= 2, "p99 of 250 ms": p99(moves) <= 0.25}
    print(f"  targets missed: {', '.join(name for name, met in targets.items() if not met) or 'none'}")
    for browser in browsers:
        browser.close()


def p99(values):
    return sorted(values)[int(0.99 * len(values))]


def spread(seconds):
    ordered = [1000 * each for each in sorted(seconds)]
    return f"median {median(ordered):.0f} ms, p99 {p99(ordered):.0f} ms, slowest {ordered[-1]:.0f} ms"


def report_of(number, table):
    scores = [{"entrant": entrant, "score": random.randrange(30)} for entrant in table["entrants"]]
    return {"type": "report_result", "round": number, "table": table["table"], "scores": scores}


async def report_all(host, desk, number, tables):
    await in_turns(host.post(f"{desk.path}/commands?show=mine", report_of(number, each)) for each in tables)


async def count_bytes(node, count=300):
    """In round 5, and with so long between reports that each new rank is sent."""
    desk = Desk(node.player(), rounds=5)
    own, *_ = desk.import_names(count)
    (phone,), host = await seated_phones(node, desk, [own]), Browser(node.port, desk.host.token)
    for number in range(1, 5):
        await report_all(host, desk, number, desk.start_round())
    others = [table for table in desk.start_round() if own["id"] not in table["entrants"]]
    async with AsyncExitStack() as page:
        await (await page.enter_async_context(phone.own_tab(lambda table: True)))
        await asyncio.sleep(1)
        before, asked = phone.browser.received, len(phone.browser.asked)
        for table in others[:REPORTS]:
            await report_all(host, desk, 5, [table])
            await asyncio.sleep(2)
        received, asked = phone.browser.received - before, len(phone.browser.asked) - asked
    print(f"{count} entrants, {REPORTS} reports: {received / 1000:.1f} kB received, {asked} requests made")


async def time_reports(node, count=2000, samples=300):
    """Two tournaments take turns, so that both meet the same noise."""
    desks = {number: Desk(node.player(), format="mixer", rounds=20) for number in (2, 20)}
    hosts = {number: Browser(node.port, desk.host.token) for number, desk in desks.items()}
    tables = {}
    for last, desk in desks.items():
        desk.import_names(count)
        for number in range(1, last):
            await report_all(hosts[last], desk, number, desk.start_round())
        tables[last] = desk.start_round()
    while cpu_seconds(node) + 0.2 < (await asyncio.sleep(1), cpu_seconds(node))[1]:
        pass  # Ratings and notices catch up.
    waits, cpu = {number: [] for number in desks}, Counter()
    for first in range(0, samples, 30):
        for number, desk in desks.items():
            cpu[number] -= cpu_seconds(node)
            for table in tables[number][first : first + 30]:
                began = time.perf_counter()
                await report_all(hosts[number], desk, number, [table])
                waits[number].append(time.perf_counter() - began)
            await asyncio.sleep(0.5)  # What a report sets going counts too.
            cpu[number] += cpu_seconds(node)
    for number in desks:
        wait = f"{1000 * median(waits[number]):.1f} ms at the median"
        print(f"round {number}: {wait}, and {1000 * cpu[number] / samples:.1f} ms of the worker's CPU")
    print(f"round 20 ÷ round 2: wait {median(waits[20]) / median(waits[2]):.2f}, CPU {cpu[20] / cpu[2]:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=("round", "bytes", "reports"))
    parser.add_argument("phones", type=int, nargs="*", default=[1000])
    given = parser.parse_args()
    if not all(4 <= count <= MOST_PHONES and count % 4 == 0 for count in given.phones):
        parser.error(f"the phones must fill tables of four, and be at most {MOST_PHONES}")
    allow_many_connections()
    random.seed(1)
    for count in given.phones if given.part == "round" else [None]:
        with lone_node() as node:
            parts = {"bytes": count_bytes, "reports": time_reports}
            uvloop.run(play_round(node, count) if count else parts[given.part](node))


if __name__ == "__main__":
    main()
