"""Bots play over two nodes while things are broken at random; then everything is checked.

    .venv/bin/python -m tests.faults.run --faults 100 --moves 50000 --seed 1

The seed fixes the faults and their order. Where in the play each one lands is up to the machine.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import psutil

from kiltis_infra.embedded import embedded_postgres
from kiltis_service.public import verify_record
from tests.faults.bots import Bots
from tests.support.client import eventually
from tests.support.database_proxy import DatabaseProxy
from tests.support.embedded import answers, has_ended, postmaster
from tests.support.feed import notices
from tests.support.node import Node, kiltis
from tests.support.postgres import sql

READ_MODELS = (
    *("matches", "match_people", "deadlines", "verdicts", "corrections", "disputes", "referees"),
    *("tournaments", "tournament_people", "rated_tables", "rating_history", "ratings"),
)


class Cluster:
    def __init__(self, directory, url, proxy, nodes, chance):
        self.directory, self.url, self.proxy, self.nodes, self.chance = directory, url, proxy, nodes, chance

    def kill_a_node(self):
        self.chance.choice(self.nodes).restart()

    def kill_both_nodes(self):
        for node in self.nodes:
            node.kill()
        for node in self.nodes:
            node.start()

    def kill_postgresql(self):
        server = postmaster(self.directory)
        processes = [server, *server.children()]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        eventually(lambda: all(map(has_ended, processes)))
        eventually(lambda: answers(self.url), 120)

    def cut_between_commit_and_reply(self):
        before = self.proxy.replies_cut
        self.proxy.cut_the_reply_to(b"move_made")
        eventually(lambda: self.proxy.replies_cut > before)

    def drop_the_listeners(self):
        drop = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1"
        eventually(lambda: sql(self.url, drop, "kiltis-listener"))

    def cut_every_database_connection(self):
        self.proxy.go_away()
        time.sleep(self.chance.random())
        self.proxy.come_back()


FAULTS = (
    Cluster.kill_a_node,
    Cluster.kill_both_nodes,
    Cluster.kill_postgresql,
    Cluster.cut_between_commit_and_reply,
    Cluster.drop_the_listeners,
    Cluster.cut_every_database_connection,
)


def fault_run(*, faults, moves, seed, tables, tell=lambda line: None):
    """What was done, counted. Raises AssertionError for anything lost, doubled or skipped."""
    with (
        tempfile.TemporaryDirectory(prefix="kiltis-faults-") as directory,
        embedded_postgres(Path(directory)) as url,
        DatabaseProxy(url) as proxy,
        Node(directory, proxy.url) as one,
        Node(directory, proxy.url) as other,
    ):
        cluster = Cluster(Path(directory), url, proxy, [one, other], random.Random(seed))
        bots = Bots([one.url, other.url], seed)
        done = asyncio.run(_play_and_break(cluster, bots, faults, moves, tables, tell))
        _check_matches(one, url, bots)
        _check_tournaments(one, bots)
        _check_feed(one, bots)
        _check_read_models(one, url)
        assert '"level": "error"' not in one.log + other.log, one.log + other.log
        return {
            "faults": dict(done),
            **bots.counts,
            "matches": len(bots.heard),
            "tournaments": len(bots.tournaments),
        }


async def _play_and_break(cluster, bots, faults, moves, tables, tell):
    done, coming = Counter(), []
    async with bots.clients, asyncio.TaskGroup() as playing:
        playing.create_task(bots.host_tournaments())
        for number in range(tables):
            playing.create_task(bots.play_tables(number))
        for number in range(1, faults + 1):
            while bots.counts["moves"] < moves * number / faults:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            coming = coming or cluster.chance.sample(FAULTS, len(FAULTS))
            fault = coming.pop()
            await asyncio.to_thread(fault, cluster)
            done[fault.__name__] += 1
            tell(f"fault {number} of {faults}: {fault.__name__}, after {bots.counts['moves']} moves")
        bots.stopping = True
    return done


def _check_matches(node, url, bots):
    eventually(lambda: node.spectator.request("GET", "/readyz").is_success)
    keys = node.spectator.get("/v1/keys")
    assert {row[0] for row in sql(url, "SELECT id FROM matches")} == set(bots.heard), "a match was made twice"
    for match, streams in bots.heard.items():
        record = node.spectator.get(f"/v1/matches/{match}/record")
        verdict = verify_record(record, keys=keys, receipts=bots.receipts[match])
        assert verdict.sound, verdict
        hashes = [event["hash"] for event in record["events"]]
        assert all(heard == hashes for heard in streams), f"a stream of {match} skipped or repeated an event"
        # Equal, so every move that counts was acknowledged once, and none was the clock's.
        bodies = [json.loads(event["body"]) for event in record["events"]]
        counted = [body["seq"] for body in bodies if body["type"] in ("player_joined", "move_made")]
        assert counted == sorted(receipt["seq"] for receipt in bots.receipts[match]), match


def _check_tournaments(node, bots):
    for tournament in bots.tournaments:
        shown = node.spectator.get(f"/v1/tournaments/{tournament}")
        tables = [table for each in shown["rounds"] for table in each["tables"]]
        assert (shown["status"], len(shown["entrants"]), len(tables)) == ("finished", 6, 4)
        for table in tables:
            played = node.spectator.match(table["match"])["result"]
            assert [each["rank"] for each in table["result"]] == [each["rank"] for each in played]
        events = node.spectator.get(f"/v1/tournaments/{tournament}/events")["events"]
        assert sum(event["type"] == "match_result_taken" for event in events) == len(tables)


def _check_feed(node, bots):
    feed = notices(node.operator, scope="all", types="match.started,match.ended", limit=1000)
    told = defaultdict(list)
    for notice in feed:
        told[notice["data"]["match"]].append(notice["type"])
    assert told == {match: ["match.started", "match.ended"] for match in bots.heard}


def _check_read_models(node, url):
    def contents():
        return {table: sorted(map(str, sql(url, f"SELECT * FROM {table}"))) for table in READ_MODELS}

    eventually(lambda: not sql(url, "SELECT FROM outbox"))
    live = contents()
    assert live["ratings"]
    sql(url, f"TRUNCATE {', '.join(READ_MODELS)}")
    for command in ("rebuild", "check"):
        ran = kiltis(command, "--data-dir", node.data_dir, "--database-url", url)
        assert ran.returncode == 0, ran.stdout + ran.stderr
    assert contents() == live


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name, default in {"faults": 100, "moves": 50_000, "seed": 1, "tables": 8}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    print(json.dumps(fault_run(**vars(parser.parse_args()), tell=print), indent=2))
