"""The benchmark behind docs/performance.md. It needs Linux, Node.js and npm, and about 10 GB of disk.

    .venv/bin/python -m tests.bench.run [speed] [growth] [streams] [memory] [costs]

Identical runs vary, so what is compared is measured in turns, within one run.
"""

import statistics
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import product

import psutil

from kiltis_domain.games.registry import GAMES
from kiltis_service.public import verify_record
from tests.bench.growth import growth
from tests.bench.loads import boardgame_io, load_kiltis, play_matches
from tests.bench.paired import default_node, in_turns, ratio
from tests.support.client import start_match
from tests.support.postgres import fresh_database, postgres_server, sql
from tests.support.raw_http import send_request, status_of

RELEASE = "537027f"
ROUNDS, SECONDS = 25, 3
IDLE_STREAMS = 5000
COLUMNS = ("moves_per_second", "p50_ms", "p99_ms", "server_cpu_ms_per_move")


def megabytes(node):
    return psutil.Process(node.process.pid).memory_info().rss / 1e6


def row(*cells):
    print(
        "| "
        + " | ".join(
            f"{cell:,.2f}".removesuffix(".00") if isinstance(cell, int | float) else cell for cell in cells
        )
        + " |"
    )


def speed(server):
    with (
        default_node(server) as node,
        default_node(server) as minimal,
        default_node(server, RELEASE) as released,
        fresh_database(server) as url,
        boardgame_io(url) as on_postgres,
        boardgame_io(None) as in_memory,
    ):
        # A node for each, so that all their stores grow alike.
        ours = {
            "Kiltis": partial(load_kiltis, node),
            "Kiltis, minimal replies": partial(load_kiltis, minimal, minimal=True),
        }
        others = {
            RELEASE: partial(load_kiltis, released),
            "boardgame.io on PostgreSQL": on_postgres,
            "boardgame.io in memory": in_memory,
        }
        results = in_turns(ours | others, ROUNDS, SECONDS)
    row("median of rounds", *COLUMNS)
    for name, rounds in results.items():
        row(name, *(statistics.median(each[column] for each in rounds) for column in COLUMNS))
    row("ratio", "median", "from", "to")
    for column, one, other in product(("moves_per_second", "p99_ms"), ours, others):
        row(f"{column}, {one} ÷ {other}", *ratio(results[one], results[other], column))


def stored_matches(server):
    with default_node(server) as small, default_node(server) as large:
        medians = growth(small, large)
        row(
            "median ms",
            *(f"{sql(node.database_url, 'SELECT count(*) FROM matches')[0][0]:,}" for node in (small, large)),
            "ratio",
        )
    for name, (few, many) in medians.items():
        row(name, few, many, many / few)


def idle_streams(server):
    with default_node(server) as busy, default_node(server) as quiet, ExitStack() as streams:
        # One address cannot sign up a player for each stream.
        companies = [busy.players(4) for _ in range(IDLE_STREAMS // 20)]
        for players in companies * 5:
            path = f"/v1/matches/{start_match(players, move_seconds=None)}/stream"
            for player in players:
                assert status_of(streams.enter_context(send_request(player, "GET", path))) == 200
        row(
            f"MB with {IDLE_STREAMS:,} streams, four to a running match",
            megabytes(busy),
            "with none",
            megabytes(quiet),
        )
        # Each load outlasts the interval between heartbeats.
        rounds = [[load_kiltis(node, 11) for node in (busy, quiet)] for _ in range(3)]
        for column in ("moves_per_second", "p99_ms"):
            row(
                f"{column}, against a node with none",
                statistics.median(one[column] / other[column] for one, other in rounds),
            )
        assert f"kiltis_open_streams {IDLE_STREAMS}.0" in busy.spectator.request("GET", "/metrics").text
        row("MB after that load", megabytes(busy))


def memory(server):
    with default_node(server) as node:
        played = play_matches(node, 1000)
        first = megabytes(node)
        row("matches played", "MB", "ratio")
        row(played, first, 1)
        for total in (3 * played, 6 * played, 10 * played):
            played += play_matches(node, total - played)
            row(played, megabytes(node), megabytes(node) / first)


def costs(server):
    row("a four-seat match", "events", "kB stored", "cold load ms", "warm ms", "verify ms")
    for game in GAMES:
        with default_node(server) as node:
            matches = load_kiltis(node, 8, game)["matches"]
            sql(node.database_url, "VACUUM")
            ((events, stored),) = sql(
                node.database_url,
                "SELECT (SELECT count(*) FROM events), sum(pg_total_relation_size(name::regclass))::bigint"
                " FROM unnest('{events,seeds,matches,match_people}'::text[]) AS name",
            )
            node.restart()
            paths = [f"/v1/matches/{match['id']}" for match in node.spectator.get("/v1/matches")["matches"]]
            loads = [[_milliseconds(node.spectator.get, path) for _ in range(2)] for path in paths]
            records = [node.spectator.request("GET", f"{path}/record").content for path in paths]
            verifying = [_milliseconds(_verify, record) for record in records]
            row(
                game,
                round(events / matches),
                stored / matches / 1000,
                *map(statistics.median, (*zip(*loads, strict=True), verifying)),
            )


def _verify(record):
    assert verify_record(record).sound


def _milliseconds(work, argument):
    began = time.perf_counter()
    work(argument)
    return 1000 * (time.perf_counter() - began)


PARTS = {"speed": speed, "growth": stored_matches, "streams": idle_streams, "memory": memory, "costs": costs}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    with postgres_server() as postgres:
        settings = "SELECT version(), current_setting('fsync'), current_setting('synchronous_commit')"
        print("{}, fsync {}, synchronous_commit {}".format(*sql(postgres, settings)[0]))
        for part in sys.argv[1:] or PARTS:
            print(f"\n{part}", flush=True)
            PARTS[part](postgres)
