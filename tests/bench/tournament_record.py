"""Verifying a tournament's record, against verifying its matches alone.

    python -m tests.bench.tournament_record [PLAYERS [ROUNDS]]

House bots play. They sign nothing, so their matches are quick to verify and the tournament's share is large.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from click.testing import CliRunner

from kiltis_domain.games.registry import GAMES
from kiltis_service.cli.verify import verify
from tests.support.client import accepted, eventually
from tests.support.disputes import dispute, rule
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server
from tests.support.tournaments import Desk

PAIRS = 7
TARGET = 1.5


def played(node, game, table_size, players, rounds):
    """One table of each round is disputed and voided."""
    desk = Desk(node.player(), game=game, mode="online", table_size=table_size, rounds=rounds)
    desk.command("add_bot", count=players, strategy="random")
    for _ in range(rounds):
        tables = desk.start_round()
        eventually(lambda: all(table["result"] for table in desk.get()["rounds"][-1]["tables"]), seconds=300)
        rule(desk.host, dispute(desk.host, tables[0]["match"]), "void")
    desk.command("finish")
    return accepted(desk.host.request("GET", f"{desk.path}/record"))


def seconds_to_verify(path, key):
    """In this process, since Python's start would bring the ratio nearer to 1."""
    began = time.process_time()
    result = CliRunner().invoke(verify, [str(path), "--key", key])
    if result.exit_code:
        sys.exit(result.output)
    return time.process_time() - began


def compare(label, record, folder):
    whole, alone = folder / "tournament.json", folder / "matches.ndjson"
    whole.write_text(json.dumps(record))
    alone.write_text("\n".join(map(json.dumps, record["matches"])))
    pairs = [
        {
            path: seconds_to_verify(path, record["public_key"])
            for path in (whole, alone)[:: 1 if n % 2 else -1]
        }
        for n in range(PAIRS)
    ]
    ratios = sorted(pair[whole] / pair[alone] for pair in pairs)
    print(
        f"{label}: {len(record['matches'])} matches, {whole.stat().st_size / 1e6:.0f} MB,"
        f" {statistics.median(pair[whole] for pair in pairs):.1f} s,"
        f" {statistics.median(ratios):.2f}× its matches"
        f" ({ratios[0]:.2f} to {ratios[-1]:.2f}; the target is {TARGET})",
        flush=True,
    )


def main(players=200, rounds=6):
    with (
        postgres_server() as server,
        fresh_database(server) as url,
        tempfile.TemporaryDirectory() as directory,
        Node(directory, url) as node,
    ):
        for game, table_size in (*((game, 4) for game in GAMES), ("insinooriksi", 2)):
            record = played(node, game, table_size, players, rounds)
            compare(f"{game}, tables of {table_size}", record, Path(directory))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
