"""Host a tournament on a real service, and keep its stored events in tests/fixtures/tournaments.

    python -m tests.support.make_tournament_fixture NAME

A kept tournament stands for those in hosts' databases, so it is never replaced: give a new one a new name.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.support.client import accepted
from tests.support.disputes import dispute, placed, rule
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server, sql
from tests.support.tournaments import Desk, play_table

FOLDER = Path(__file__).parents[1] / "fixtures" / "tournaments"


def host(node):
    """An evening with every type of event."""
    desk = Desk(node.player(), format="mixer", table_size=2, mode="online", move_seconds=None)
    players = desk.seat_players(node, 4)
    first, second, *_ = players
    referee = node.player()
    desk.command("appoint", player=referee.id, role="referee")
    played, stopped = desk.start_round()
    play_table(played, players)
    desk.command("pause")
    accepted(desk.report(1, stopped, [17, 37.725], by=referee))
    desk.command("configure", mode="paper", sign_up="open", tie_breaks=["score_share", "wins", "lot"])
    desk.command("resume")
    opened = dispute(players[played["entrants"][0]], played["match"])
    rule(referee, opened, "adjust", result=placed((1, 5), (1, 5)))

    desk.command("add_bot")
    desk.command("add_entrant", name="Aino")
    desk.command("check_in", entrant=desk.command("enter", by=node.player())["you"]["entrant"])
    desk.command("remove_entrant", entrant=desk.import_names(["Eino"])[0]["id"])
    desk.command("rename_entrant", entrant=first, name="Kvarkki")
    desk.command("reissue_invite", entrant=first)
    desk.command("withdraw", by=players[second])
    desk.command("return", by=players[second])
    desk.command("pair_round")
    desk.command("swap", entrants=[first, second])
    voided, *others = desk.command("start_round")["rounds"][1]["tables"]
    desk.command("void_table", round=2, table=voided["table"])
    for table in others:
        accepted(desk.report(2, table))

    desk.command("penalize", entrant=first, points=0.25, reason="Late")
    desk.command(
        "lift_penalty", penalty=desk.command("penalize", entrant=second, points=1, reason="Loud")["seq"]
    )
    desk.command("dismiss", player=referee.id)
    mend(desk, players)
    desk.command("cut")
    accepted(desk.report(4, desk.command("start_round")["rounds"][3]["tables"][0]))
    desk.command("finish")
    desk.command("reopen", reason="Too soon")
    desk.command("disqualify", entrant=first, reason="Marked cards")
    desk.command("disqualify", entrant=second, reason="Marked cards")
    desk.command("reinstate", entrant=first, reason="Wrong person")
    desk.command("finish")
    return desk


def mend(desk, players):
    """An online round that is undone, and a paper one that goes wrong in every way."""
    desk.command("configure", mode="online", player_reports=True, round_seconds=1800)
    desk.start_round()
    desk.command("undo_round", reason="The Wi-Fi is down")
    desk.command("configure", mode="paper")
    desk.command("pair_round")
    desk.command("add_entrant", name="Väinö")
    desk.command("pair_round", keep=True)
    tables = desk.command("start_round")["rounds"][2]["tables"]
    *_, one, other = players
    number = next(table["table"] for table in tables if one in table["entrants"])
    if other not in tables[number - 1]["entrants"]:
        desk.command("move", entrant=other, table=number)
    while len(desk.table(3, number)["entrants"]) < 4:
        desk.command(
            "move", entrant=desk.command("add_entrant", name="Myöhä")["entrants"][-1]["id"], table=number
        )
    place = {"round": 3, "table": number}
    absent, resigned = (each for each in desk.table(3, number)["entrants"] if each not in (one, other))
    scores = [{"entrant": each, "slip": {"credits": 12, "motivation": 3}} for each in (one, other)]
    offer = {"scores": scores, "absent": [absent], "resigned": [resigned]}
    proposal = desk.command("propose_result", by=players[one], **place, **offer)["seq"]
    desk.command("reject_result", by=players[other], **place, proposal=proposal)
    desk.command("confirm_result", by=players[other], **place, proposal=proposal)
    for table in desk.get()["rounds"][2]["tables"]:
        if table["status"] == "playing":
            desk.command("void_table", round=3, table=table["table"], absent=table["entrants"][:1])


def main(name):
    with (
        postgres_server() as server,
        fresh_database(server) as url,
        tempfile.TemporaryDirectory() as directory,
        Node(directory, url) as node,
    ):
        desk = host(node)
        rows = sql(url, "SELECT body FROM events WHERE stream = $1 ORDER BY seq", desk.id)
        kept = {
            "id": desk.id,
            "seed": sql(url, "SELECT seed FROM seeds WHERE stream = $1", desk.id)[0]["seed"].hex(),
            "bodies": [row["body"].decode() for row in rows],
            "standings": [
                {field: line[field] for field in ("entrant", "rank", "wins", "final_rank")} | line["exact"]
                for line in desk.get("/standings")["standings"]
            ],
            "invites": desk.invites(),
        }
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{name}.json").open("x") as file:
        print(json.dumps(kept, indent=1), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
