"""This checkout's speed against an earlier commit's, in turns within one run. It needs Linux and Node.js.

.venv/bin/python -m tests.bench.against COMMIT
"""

import sys
from functools import partial

from kiltis_domain.games.registry import GAMES
from tests.bench.loads import load_kiltis
from tests.bench.paired import default_node, in_turns, ratio
from tests.bench.run import row
from tests.support.postgres import postgres_server

ROUNDS, SECONDS = 21, 2


def main(commit):
    with postgres_server() as server, default_node(server) as now, default_node(server, commit) as then:
        row(f"now ÷ {commit}", "median", "from", "to")
        for game in GAMES:
            contenders = {node: partial(load_kiltis, node, game=game) for node in (now, then)}
            results = in_turns(contenders, ROUNDS, SECONDS)
            for column in ("moves_per_second", "server_cpu_ms_per_move"):
                row(f"{game}, {column}", *ratio(results[now], results[then], column))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
