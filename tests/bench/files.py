"""What six costly workbooks do to other people's replays and uploads: python -m tests.bench.files"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from tests.bench.paired import default_node
from tests.support.client import accepted
from tests.support.faulty_files import fuksi_list
from tests.support.postgres import postgres_server
from tests.support.workbooks import with_empty_cells, with_sheet_edited

DECK = fuksi_list(["Kvarkit"] * 12)


def milliseconds(action):
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def compare(node, label, data, senders):
    player, process = node.player(), psutil.Process(node.process.pid)
    match = player.create("insinooriksi", 2)
    for _ in range(2):
        player.command(match, "add_bot", strategy="random")
    actions = {
        "replay": lambda: player.get(f"/v1/matches/{match}/replay"),
        "upload": lambda: accepted(player.request("POST", "/v1/decks", content=DECK, dry_run="true")),
    }
    idle = {name: statistics.median(milliseconds(act) for _ in range(21)) for name, act in actions.items()}
    busy, peak = {name: [] for name in actions}, 0
    with ThreadPoolExecutor(len(senders)) as threads:
        sent = [threads.submit(each.request, "POST", "/v1/decks", content=data) for each in senders]
        while not all(each.done() for each in sent):
            time.sleep(0.1)
            peak = max(peak, process.memory_info().rss)
            for name, act in actions.items():
                busy[name].append(milliseconds(act))
    print(f"{label}: the node held {peak / 1e6:.0f} MB at most")
    for name, times in busy.items():
        ratio = statistics.median(times) / idle[name]
        print(f"  {name}: {ratio:.1f}× the idle {idle[name]:.0f} ms, and {max(times):.0f} ms at worst")


def main():
    rows = with_sheet_edited(lambda xml: xml.replace(b"</sheetData>", b"<row/>" * 10**6 + b"</sheetData>"))
    with postgres_server() as server, default_node(server) as node:
        compare(node, "A million empty rows, from one account", rows, [node.player()] * 6)
        compare(node, "4.9 million empty cells, from six", with_empty_cells(4_900_000), node.players(6))


if __name__ == "__main__":
    main()
