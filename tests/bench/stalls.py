"""The longest that each of the largest legal requests holds a node's event loop.

    python -m tests.bench.stalls [--at COMMIT] [bots] [match] [others] [crowds] [tournament] [mixer] [pairs]

`pairs` is `tournament` at tables of two, and runs only if it is named.

Each figure covers the request and the background work that it causes. `CPU` is the most CPU time that the
node used in one turn of its loop. `lag` is the highest bucket of `kiltis_loop_lag_seconds` that was reached,
which other processes on the machine raise too. It exits with 1 if a turn took over 100 ms of CPU.
"""

import argparse
import re
import resource
import signal
import socket
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import msgspec

from kiltis_domain.tournament.values import MOST_BOTS, MOST_ENTRANTS, MOST_ROUNDS
from kiltis_service.limits import STREAMS_PER_ADDRESS
from kiltis_service.pages.files import ASSETS
from kiltis_service.score_bot.calculator import LARGEST_GROUP, MOST_GROUPS
from kiltis_service.score_bot.sheets import MOST_PLAYERS
from tests.bench.paired import source_of
from tests.support.client import accepted, eventually, start_match
from tests.support.disputes import dispute, path_of, state
from tests.support.largest import largest_deck, longest_game, store_rounds
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server, sql
from tests.support.tournaments import Desk

TARGET_SECONDS = 0.1
FUKSI = "fuksimatrikkeli"


class Watch:
    def __init__(self, node):
        self.node, self.longest = node, 0
        self._turns = Path(node.env["STALL_PROBE"])

    @contextmanager
    def __call__(self, label):
        self._settle()
        lags, began = self._lags(), time.monotonic()
        self._turns.write_text("")
        yield
        seconds = time.monotonic() - began
        self._settle()
        turn = max(map(float, self._turns.read_text().split()), default=0)
        news = {bound: count - lags[bound] for bound, count in self._lags().items()}
        lag = f"≤ {1000 * max(news, key=news.get):.0f}" if news else "-"
        self.longest = max(self.longest, turn)
        print(f"{label:56}{seconds:8.1f}{f'{1000 * turn:.0f}' if turn else '< 5':>10}{lag:>10}", flush=True)

    def request(self, label, method, path, by=None, body=None, *, until=None, **query):
        """The reply is read to its end, or to the bytes `until`, and not parsed."""
        client, tail = by or self.node.spectator, b""
        options = {"headers": client.headers, "params": query, "json": body, "timeout": 300}
        with self(label), httpx.stream(method, client.url + path, trust_env=False, **options) as reply:
            assert reply.is_success, reply.read()
            for chunk in reply.iter_bytes():
                if until and until in (tail := tail[-len(until) :] + chunk):
                    break

    def get(self, label, path, by=None, **options):
        self.request(label, "GET", path, by, **options)

    def command(self, label, desk, command, show="mine", **fields):
        self.request(
            label, "POST", f"{desk.path}/commands", desk.host, {"type": command, **fields}, show=show
        )

    def metrics(self):
        return self.node.operator.request("GET", "/metrics").text

    def _settle(self):
        eventually(lambda: not sql(self.node.database_url, "SELECT FROM outbox LIMIT 1"), seconds=300)

    def _lags(self):
        buckets = re.findall(r'kiltis_loop_lag_seconds_bucket\{le="(.+)"\} (.+)', self.metrics())
        return {float(bound): float(count) for bound, count in buckets}


@contextmanager
def spectators(node, path, count=STREAMS_PER_ADDRESS):
    """Open streams, which only the kernel reads. They are opened one at a time, so that this is no stall."""
    with ExitStack() as sockets:
        for _ in range(count):
            stream = sockets.enter_context(socket.create_connection(("127.0.0.1", node.port)))
            stream.sendall(f"GET {path} HTTP/1.1\r\nHost: kiltis\r\n\r\n".encode())
            assert stream.recv(12) == b"HTTP/1.1 200"
        yield
    eventually(lambda: "kiltis_open_streams 0" in node.operator.request("GET", "/metrics").text)


def bots(node, watch):
    host = node.player()
    options = longest_game(host)
    for count, strategy, size in ((24, "random", 4), (24, "expert", 6), (MOST_BOTS, "random", 6)):
        desk = Desk(host, game=FUKSI, options=options, mode="online", table_size=size)
        desk.command("add_bot", count=count, strategy=strategy)
        desk.command("pair_round")
        watch.command(f"start a round of {count} {strategy} bots", desk, "start_round")
        if strategy == "expert":
            watch.get("its record", f"{desk.path}/record")
            watch.get("export its matches", "/v1/records", tournament=desk.id)
    desk = Desk(host, game=FUKSI, options=options, mode="online", table_size=6, grace_seconds=1)
    desk.command("add_bot", count=30, strategy="random")
    desk.import_names(30)
    with watch("nobody comes to ten tables, and their bots play"):
        desk.start_round()
        eventually(lambda: not desk.get("/progress")["tables"], seconds=120)


def match(node, watch):
    host, *others = node.players(6)
    with watch("upload the largest deck"):
        options = longest_game(host)
    watch.get("the deck as CSV", f"/v1/decks/{options['deck']}", format="csv")
    resigned = start_match([host, *others], FUKSI, options=options)
    with watch("all six resign, and stand-ins play the game"):
        for player in (*others, host):
            player.command(resigned, "resign")
    longest = start_match([host], FUKSI, ["expert"] * 5, options=options)
    path = f"/v1/matches/{longest}"
    watch.request(
        "one resigns, and five experts play the game", "POST", f"{path}/commands", host, {"type": "resign"}
    )
    last = host.match(longest)["seq"]
    opened = dispute(host, longest, last)
    for _ in range(1000):
        state(node.operator, opened, "ä" * 2000)
    node.restart()
    watch.get(f"load that match of {last:,} events", path)
    watch.get("the match at its last event but one", path, at=last - 1)
    watch.get("a page of its events", f"{path}/events", after=last - 1000)
    watch.get("one round of its replay", f"{path}/replay", round=1)
    for part in ("stream", "replay", "analysis", "record", "docket/record", "disputes"):
        watch.get(f"its {part}", f"{path}/{part}", host)
    watch.get("its audit log", f"{path}/audit", limit=1000)
    watch.get("its audit log, filtered to nothing", f"{path}/audit", code="none")
    watch.get("a dispute of 1,000 statements, with evidence", path_of(opened), host)
    busy = node.player()
    for _ in range(100):
        start_match([busy], FUKSI, ["random"] * 5, options=options, move_seconds=None)
    watch.get("/v1/me with 100 matches", "/v1/me", busy, limit=1000)
    watch.get("the list of matches", "/v1/matches", limit=1000)
    watch.get("a page of the feed", "/v1/feed", node.operator, limit=1000)


def others(node, watch):
    watch.get("the OpenAPI document, for the first time", "/openapi.json")
    with watch("every page and script, for the first time"):
        scripts = (f"/assets/{path.relative_to(ASSETS)}" for path in ASSETS.glob("**/main.js"))
        for path in ("/check", "/docs/swagger-ui-bundle.js", *scripts):
            node.spectator.request("GET", path).raise_for_status()
    players = [
        {"groups": [LARGEST_GROUP - n - seat for n in range(MOST_GROUPS)]} for seat in range(MOST_PLAYERS)
    ]
    sheet = {"players": players, "scoring": "bot"}
    watch.request("the largest score sheet", "POST", f"/v1/games/{FUKSI}/score-sheet", body=sheet)
    watch.request("the largest QR code", "POST", "/v1/qr", body={"text": "🎓" * 400})
    host = node.player()
    with watch("preview the largest deck"):
        host.post("/v1/decks", msgspec.to_builtins(largest_deck()), dry_run=True)
    desk = Desk(host)
    with watch(f"preview {MOST_ENTRANTS:,} entrants of one name"):
        accepted(desk.upload("name" + "\nTeekkari" * MOST_ENTRANTS, dry_run=True))


def crowds(node, watch):
    host = node.player()
    lobby = host.create()
    for label, path in (("a match", f"/v1/matches/{lobby}/stream"), ("the feed", "/v1/feed/stream")):
        with spectators(node, path), watch(f"news for {STREAMS_PER_ADDRESS:,} spectators of {label}"):
            host.command(lobby, "add_bot", strategy="random")
            time.sleep(2)


def tournament(node, watch, table_size=4):
    desk = Desk(node.player(), mode="online", table_size=table_size, rounds=MOST_ROUNDS, grace_seconds=3600)
    path = desk.path
    with watch(f"import {MOST_ENTRANTS:,} entrants"):
        entrants = desk.import_names([f"Teekkari {number:091}" for number in range(MOST_ENTRANTS)])
    watch.get("their invites", f"{path}/invites", desk.host)
    store_rounds(node, desk, [each["id"] for each in entrants], table_size, MOST_ROUNDS - 1)
    node.restart()
    watch.get(f"load it after {MOST_ROUNDS - 1} rounds", f"{path}/mine")
    watch.get("the whole view", path)
    watch.get("standings", f"{path}/standings")
    watch.get("standings as CSV", f"{path}/standings", format="csv")
    watch.get("find an entrant", f"{path}/entrants", name="nobody")
    watch.get("a page of events", f"{path}/events", after=MOST_ENTRANTS)
    watch.get("all events, as a stream", f"{path}/stream", until=b"id: 100000\n")
    watch.get("a page of the audit log", f"{path}/audit", limit=1000)
    watch.get("its matches", "/v1/matches", tournament=desk.id)
    watch.get("its disputes", "/v1/disputes", desk.host, tournament=desk.id)
    watch.get("its record", f"{path}/record", until=b'"matches":[')
    watch.command("cut to a final", desk, "cut")
    watch.command(f"pair round {MOST_ROUNDS}", desk, "pair_round")
    watch.command("start it, with the whole view in the reply", desk, "start_round", show="all")
    watch.get("progress", f"{path}/progress")
    with spectators(node, f"{path}/mine/stream", 1000), watch("pause, with 1,000 following"):
        accepted(desk.host.request("POST", f"{path}/commands", {"type": "pause"}, show="mine"))
        time.sleep(3)
    watch.command("reissue an invite", desk, "reissue_invite", entrant=entrants[0]["id"])
    newcomer = node.player()
    with watch("claim that place, and rate its tables again"):
        claim = {"type": "claim", "invite": desk.invites()[entrants[0]["id"]]}
        accepted(newcomer.request("POST", f"{path}/commands", claim, show="mine"))
    watch.get("the leaderboard", "/v1/games/insinooriksi/leaderboard", limit=1000)
    watch.request(
        "erase that player", "DELETE", f"/v1/players/{newcomer.id}/personal-data", newcomer, revoke_token=True
    )
    watch.command("undo the round", desk, "undo_round", reason="Wrong room.")
    watch.command("turn auto_advance on", desk, "configure", rounds=MOST_ROUNDS - 1, auto_advance=True)
    with watch("forget it, once it is idle"):
        node.process.send_signal(signal.SIGUSR2)
        eventually(lambda: 'kiltis_cached_logs{kind="tournament"} 0' in watch.metrics())
    node.restart()


def pairs(node, watch):
    tournament(node, watch, table_size=2)


def mixer(node, watch):
    """Its pairings hold the plan of all later rounds."""
    desk = Desk(node.player(), format="mixer", rounds=MOST_ROUNDS)
    desk.import_names(MOST_ENTRANTS)
    watch.command(f"plan a mixer of {MOST_ENTRANTS:,} for {MOST_ROUNDS} rounds", desk, "pair_round")
    watch.command("mend that pairing", desk, "pair_round", keep=True)
    node.restart()
    for part in ("events", "audit", "record"):
        watch.get(f"its {part}", f"{desk.path}/{part}")
    desk.command("configure", mode="online", grace_seconds=5)
    with (
        spectators(node, f"{desk.path}/mine/stream", 4000),
        watch("nobody comes to its tables, with 4,000 following"),
    ):
        desk.command("start_round")
        eventually(lambda: not desk.get("/progress")["tables"], seconds=120)


def main():
    parts = {part.__name__: part for part in (bots, match, others, crowds, tournament, mixer, pairs)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--at")
    parser.add_argument("parts", nargs="*", default=[name for name in parts if name != "pairs"])
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with postgres_server() as server, fresh_database(server) as url, tempfile.TemporaryDirectory() as folder:
        source = source_of(arguments.at, tempfile.mkdtemp(dir=folder)).values() if arguments.at else ()
        search_path = ":".join([str(Path(__file__).with_name("stall_probe")), *source])
        env = {"PYTHONPATH": search_path, "STALL_PROBE": f"{folder}/turns"}
        with Node(f"{folder}/data", url, env=env) as node:
            watch = Watch(node)
            print(f"{'':56}{'reply, s':>8}{'CPU, ms':>10}{'lag, ms':>10}")
            for name in arguments.parts:
                parts[name](node, watch)
    sys.exit(watch.longest > TARGET_SECONDS)


if __name__ == "__main__":
    main()
