"""Running the load generators in peer/, against Kiltis and against boardgame.io."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.client import eventually
from tests.support.raw_http import free_port, is_listening

PEER = Path(__file__).parent / "peer"


def load(script, pid, port, seconds, *arguments):
    command = ["node", script, str(pid), str(seconds), *arguments]
    ran = subprocess.run(
        command, cwd=PEER, env=os.environ | {"PORT": str(port)}, stdout=subprocess.PIPE, check=True
    )
    return json.loads(ran.stdout)


def load_kiltis(node, seconds, game="insinooriksi", *, minimal=False):
    return load("kiltis_load.js", node.process.pid, node.port, seconds, game, *["minimal"] * minimal)


def play_matches(node, count):
    """At least so many, as the load generator plays them. Gives how many it was."""
    played = 0
    while played < count:
        # Few and long loads, since each signs up its players, and sign-ups are limited.
        played += load_kiltis(node, min(30, max(1, (count - played) // 60)))["matches"]
    return played


@contextmanager
def boardgame_io(database_url):
    """A function that loads it for so many seconds. With no URL, it keeps its matches in memory."""
    if not (PEER / "node_modules").exists():
        subprocess.run(
            ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"], cwd=PEER, check=True
        )
    port = free_port()
    environment = os.environ | {"PORT": str(port), "PG": database_url or "", "NODE_ENV": "production"}
    with subprocess.Popen(
        ["node", "peer_server.js"], cwd=PEER, env=environment, stdout=subprocess.DEVNULL
    ) as server:
        try:
            eventually(lambda: is_listening(port))
            yield lambda seconds: load("peer_load.js", server.pid, port, seconds)
        finally:
            server.kill()
