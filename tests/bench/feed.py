"""How soon a notice reaches 1,000 listeners, what a page of a long feed costs, and how long upgrading takes.

.venv/bin/python -m tests.bench.feed
"""

import asyncio
import json
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from datetime import datetime

from kiltis_infra.feed.notices import cursor_of
from tests.bench.loads import play_matches
from tests.bench.run import row
from tests.support.client import eventually
from tests.support.feed import aborted_lobby
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server, sql
from tests.support.raw_http import send_request
from tests.support.tournaments import Desk

LISTENERS, NOTICES, PER_SECOND = 1000, 200, 10
SMALL, LARGE, BATCH = 1_000, 1_000_000, 50_000
SAMPLES = 300

# Made-up notices, which the service then places. What is rare is as many in both feeds, evenly spread.
POST = """
    INSERT INTO outbox (stream, seq, topic, payload)
    SELECT 'm_', n, 'notices', json_build_array(json_build_object(
        'type', CASE WHEN n % ($3::int / 20) = 1 THEN 'dispute.opened' WHEN n % 2 = 0 THEN 'match.ended'
            ELSE 'match.started' END,
        'timestamp', now(),
        'data', json_build_object(
            'match', 'm_' || left(md5(n::text), 24),
            'tournament', CASE WHEN n % ($3 / 100) = 2 THEN $6::text END
        ),
        'audience', json_build_object('listed', n % 5 > 0, 'people', ARRAY[
            CASE WHEN n % ($3 / 5) = 3 THEN $5 WHEN n % 4 = 0 THEN $4 ELSE 'p_' || n % 997 END,
            'p_' || md5((n / 40)::text)
        ])
    ))::text FROM generate_series($1::int, $2::int) AS n
"""


async def delays(listening_at, posting_at):
    """Seconds from each notice's `timestamp`, which is from before its commit, until each listener has it."""
    host, readers = posting_at.player(), []
    for number in range(LISTENERS):
        # Every one hears every notice: some in their own feed, and the rest in the public one.
        listener = host.at(listening_at) if number < 200 else listening_at.spectator
        sent = send_request(listener, "GET", "/v1/feed/stream?after=now")
        readers.append(await asyncio.open_connection(sock=sent))
        await readers[-1][0].readuntil(b"id: ")

    async def listen(reader):
        heard = []
        while len(heard) < NOTICES:
            await reader.readuntil(b"data: ")
            heard.append((await reader.readline(), time.time()))
        return heard

    listening = [asyncio.create_task(listen(reader)) for reader, _ in readers]
    for _ in range(NOTICES):
        await asyncio.gather(asyncio.to_thread(aborted_lobby, host), asyncio.sleep(1 / PER_SECOND))
    heard = [each for listener in await asyncio.gather(*listening) for each in listener]
    for _, writer in readers:
        writer.close()
    return [at - datetime.fromisoformat(json.loads(line)["timestamp"]).timestamp() for line, at in heard]


def pages_of(node, size):
    busy, quiet = node.players(2)
    tournament = Desk(node.player()).id
    for first in range(1, size + 1, BATCH):
        sql(node.database_url, POST, first, min(first + BATCH - 1, size), size, busy.id, quiet.id, tournament)
        eventually(lambda: not sql(node.database_url, "SELECT FROM outbox LIMIT 1"), 300)
    sql(node.database_url, "VACUUM ANALYZE")
    sql(node.database_url, "CHECKPOINT")
    tags = sql(node.database_url, "SELECT position, tag FROM notices WHERE position IN ($1 / 2, $1)", size)
    middle, end = sorted(cursor_of(*each) for each in tags)
    return {
        "public, from the beginning": (node.spectator, ""),
        "public, from the middle": (node.spectator, f"after={middle}"),
        "public, nothing new": (node.spectator, f"after={end}"),
        "public, one common type": (node.spectator, f"types=match.ended&after={middle}"),
        "public, a type with 20": (node.spectator, "types=dispute.opened"),
        "a tournament with 100": (node.spectator, f"tournament={tournament}"),
        "a player in a quarter of all": (busy, f"after={middle}"),
        "a player with 5": (quiet, ""),
        "all": (node.operator, f"scope=all&after={middle}"),
    }


def page_costs(small, large):
    both = [pages_of(small, SMALL), pages_of(large, LARGE)]
    seconds, counts = defaultdict(list), {}
    for name in both[0]:
        for _ in range(SAMPLES):
            for side, (client, query) in enumerate(each[name] for each in both):
                began = time.perf_counter()
                reply = client.request("GET", f"/v1/feed?{query}")
                seconds[name, side].append(time.perf_counter() - began)
                counts[name, side] = len(reply.json()["notices"])
        assert counts[name, 0] == counts[name, 1], "the two pages must be alike"
        yield name, counts[name, 0], *(1000 * statistics.median(seconds[name, side]) for side in (0, 1))


def upgrade_rate(node):
    """Matches a second, past the time of a plain start."""
    matches, seconds = play_matches(node, 2000), []
    for statement in ("SELECT", "INSERT INTO feed_backlog SELECT stream FROM seeds"):
        node.stop()
        sql(node.database_url, statement)
        began = time.perf_counter()
        node.start()
        seconds.append(time.perf_counter() - began)
    return matches / (seconds[1] - seconds[0])


def main():
    with postgres_server() as server, ExitStack() as stack:

        def node(url=None):
            url = url or stack.enter_context(fresh_database(server))
            return stack.enter_context(Node(stack.enter_context(tempfile.TemporaryDirectory()), url))

        one = node()
        row("seconds to a listener", "median", "p99", "most")
        for name, posting_at in {"same node": one, "another node": node(one.database_url)}.items():
            measured = asyncio.run(delays(one, posting_at))
            row(name, statistics.median(measured), statistics.quantiles(measured, n=100)[-1], max(measured))
        row("ms for a page", "notices", f"{SMALL:,}", f"{LARGE:,}", "ratio")
        for name, count, small, large in page_costs(node(), node()):
            row(name, count, small, large, large / small)
        row("matches filled in a second", upgrade_rate(node()))


if __name__ == "__main__":
    main()
