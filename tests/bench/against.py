"""This checkout's speed against an earlier commit's, in turns within one run. It needs Linux and Node.js.

.venv/bin/python -m tests.bench.against COMMIT
"""

import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from kiltis_domain.games.registry import GAMES
from tests.bench.loads import load_kiltis
from tests.bench.run import row
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server
from tests.support.release import unpack

ROUNDS, SECONDS = 21, 2


def source_of(commit, directory):
    """The environment in which `kiltis` is that commit's, on this checkout's libraries."""
    unpack(commit, directory)
    return {"PYTHONPATH": ":".join(str(Path(directory, part)) for part in ("domain", "infra", "service"))}


def main(commit):
    with postgres_server() as server, ExitStack() as stack:

        def directory():
            return stack.enter_context(tempfile.TemporaryDirectory())

        now, then = (
            stack.enter_context(Node(directory(), stack.enter_context(fresh_database(server)), env=env))
            for env in ({}, source_of(commit, directory()))
        )
        row("median of rounds", "now", commit, "ratio", "least", "most")
        for game in GAMES:
            runs = {now: [], then: []}
            for number in range(1 + ROUNDS):
                for node in (now, then) if number % 2 else (then, now):
                    runs[node].append(load_kiltis(node, SECONDS, game))
            for column in ("moves_per_second", "server_cpu_ms_per_move"):
                ours, theirs = ([run[column] for run in runs[node][1:]] for node in runs)  # past the warm-up
                ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
                row(
                    f"{game}, {column}",
                    *map(statistics.median, (ours, theirs, ratios)),
                    min(ratios),
                    max(ratios),
                )


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
