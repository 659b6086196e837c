"""Play a match on a real service, and keep its record, some receipts and the key in tests/fixtures/records.

    python -m tests.support.make_record_fixture [--signed] GAME NAME ['{"an option": "its value"}']

With --signed both players have keys, the host's first move alone is unsigned, and the files go in signed/.
A kept record stands for those in players' hands, so it is never replaced: give a new one a new name.
"""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

from tests.support.client import any_choices, eventually
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server
from tests.support.signing import Pen

FOLDER = Path(__file__).parents[1] / "fixtures" / "records"
MOVE_SECONDS = 5
OUTAGE_SECONDS = 10


def answer(player, match, pen, chance):
    view = player.match(match)
    choices = any_choices(view["prompt"], chance)
    move = pen.move(view, *choices) if pen else {"prompt": view["prompt"]["id"], "choices": choices}
    return player.command(match, "move", **move)["receipt"]


def play(node, game, options, signed):
    """A match with entropy, a leaver, a bot, a pause, an outage, a timeout and a stand-in."""
    host, guest, leaver = (node.player(name) for name in ("Kvarkki", "Pöhinä", "Leptoni"))
    hosts_pen, guests_pen = (Pen("Kvarkki"), Pen("Pöhinä")) if signed else (None, None)
    match = host.create(game, 3, options=options, move_seconds=MOVE_SECONDS)
    leaver.command(match, "join", entropy="Ohikulkija")
    leaver.command(match, "leave")
    receipts = [host.command(match, "join", entropy="Wappu", key_=hosts_pen and hosts_pen.key)["receipt"]]
    guest.command(match, "join", key_=guests_pen and guests_pen.key)
    host.command(match, "add_bot", strategy="greedy")
    host.command(match, "pause")
    host.command(match, "resume")
    node.kill()
    time.sleep(OUTAGE_SECONDS)
    node.start()
    eventually(lambda: any(event["data"].get("by") == "timeout" for event in host.events(match)))

    chance, guests_moves = random.Random(), 0
    while host.match(match)["status"] == "running":
        if host.match(match)["prompt"]:
            receipts.append(answer(host, match, hosts_pen if len(receipts) > 1 else None, chance))
        elif guests_moves == 6:
            guest.command(match, "resign", **guests_pen.resignation(guest.match(match)) if signed else {})
        elif guest.match(match)["prompt"]:
            answer(guest, match, guests_pen, chance)
            guests_moves += 1
    return match, [*receipts[:3], receipts[-1]]


def main(game, name, options="{}", *, signed):
    folder = FOLDER / "signed" if signed else FOLDER
    record_file, keys_file = folder / f"{name}.json", folder / "keys.json"
    if record_file.exists():
        sys.exit(f"{record_file} exists, and has to keep verifying. Choose another name.")
    with (
        postgres_server() as server,
        fresh_database(server) as url,
        tempfile.TemporaryDirectory() as data_dir,
        Node(data_dir, url) as node,
    ):
        match, receipts = play(node, game, json.loads(options), signed)
        record = node.spectator.request("GET", f"/v1/matches/{match}/record").raise_for_status().content
        keys = node.spectator.get("/v1/keys")

    if keys_file.exists():
        keys["keys"] += json.loads(keys_file.read_bytes())["keys"]
    folder.mkdir(parents=True, exist_ok=True)
    record_file.write_bytes(record + b"\n")
    keys_file.write_text(json.dumps(keys, indent=2) + "\n")
    record_file.with_suffix(".receipts.json").write_text(json.dumps(receipts, indent=2) + "\n")


if __name__ == "__main__":
    main(*(each for each in sys.argv[1:] if each != "--signed"), signed="--signed" in sys.argv)
