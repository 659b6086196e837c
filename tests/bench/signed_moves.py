"""What a signed move costs beside an unsigned one: in the service, in the database and in verification.

python -m tests.bench.signed_moves [PAIRS OF MATCHES]
"""

import random
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from functools import partial

import psutil

from kiltis_domain.games.registry import GAMES
from kiltis_service.public import verify_record
from tests.bench.disputes import median_seconds
from tests.support.client import any_choices
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server, sql
from tests.support.signing import Pen

SEATS = 3
_STORED = "SELECT sum(pg_column_size(events.*)) FROM events WHERE stream = $1"


@dataclass
class Costs:
    replies: list = field(default_factory=list)
    cpu: float = 0
    stored: int = 0
    verifying: float = 0


def play(node, game, number, pens, costs):
    """Both matches of a pair have the same dice and choices, so they differ by keys and signatures alone."""
    players, chance, service = node.players(SEATS), random.Random(number), psutil.Process(node.process.pid)
    match = players[0].create(game, SEATS, practice_seed=str(number))
    for seat, player in enumerate(players):
        view = player.command(match, "join", key_=pens[seat].key if pens else None)["match"]
    while not view["ended_at"]:
        seat = next(seat["seat"] for seat in view["seats"] if seat["waiting"])
        view = players[seat].match(match)
        choices = any_choices(view["prompt"], chance)
        move = (
            pens[seat].move(view, *choices) if pens else {"prompt": view["prompt"]["id"], "choices": choices}
        )
        cpu, began = sum(service.cpu_times()[:2]), time.perf_counter()
        view = players[seat].command(match, "move", **move, key=f"move {view['seq']}")["match"]
        costs.replies.append(time.perf_counter() - began)
        costs.cpu += sum(service.cpu_times()[:2]) - cpu

    costs.stored += sql(node.database_url, _STORED, match)[0][0]
    record = node.spectator.get(f"/v1/matches/{match}/record")
    verify = partial(verify_record, record, player_keys=[pen.key for pen in pens[:1]])
    if not verify().sound:
        sys.exit(f"Match {match} did not verify.")
    costs.verifying += median_seconds(verify, times=3)


def report(game, plain, signed):
    moves = len(signed.replies)
    print(f"{game}, {moves} moves each way. For one move, unsigned and signed:")
    for what, unit, figure in (
        ("median reply", "µs", lambda costs: 1e6 * statistics.median(costs.replies)),
        ("the service's CPU", "µs", lambda costs: 1e6 * costs.cpu / moves),
        ("stored, with all that it causes", "bytes", lambda costs: costs.stored / moves),
        ("verification, likewise", "µs", lambda costs: 1e6 * costs.verifying / moves),
    ):
        without, with_key = figure(plain), figure(signed)
        print(f"  {what}: {without:.0f} and {with_key:.0f} {unit}, {with_key / without:.2f}×")


def main(pairs=40):
    pens = [Pen(f"seat {seat}") for seat in range(SEATS)]
    with (
        postgres_server() as server,
        fresh_database(server) as url,
        tempfile.TemporaryDirectory() as data_dir,
        Node(data_dir, url) as node,
    ):
        for game in GAMES:
            plain, signed = Costs(), Costs()
            play(node, game, 0, pens, Costs())  # to warm up
            for number in range(pairs):
                for its_pens, costs in [([], plain), (pens, signed)][:: 1 if number % 2 else -1]:
                    play(node, game, number, its_pens, costs)
            report(game, plain, signed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
