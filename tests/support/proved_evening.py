"""A tournament with one of everything that a record has to prove, and keeping its records as fixtures.

    python -m tests.support.proved_evening NAME

A kept record stands for those in people's hands, so it is never replaced: give a new one a new name.
"""

import json
import lzma
import random
import sys
import tempfile
from pathlib import Path

from tests.support.client import accepted, any_choices
from tests.support.disputes import dispute, placed, rule, state
from tests.support.node import Node
from tests.support.postgres import fresh_database, postgres_server
from tests.support.records import SERVER_KEY
from tests.support.signing import Pen
from tests.support.tournaments import Desk

FOLDER = Path(__file__).parents[1] / "fixtures" / "records" / "tournaments"


class Evening:
    """Six players at tables of two.

    Round 1: a signed match, one that a ruling reverses, and one whose ruling is taken back. Round 2 is undone
    once, and then has a report over a match, a referee's abort and a withdrawal. Round 3 is on paper.
    `kept` has what a host and a player could have saved.
    """

    def __init__(self, node):
        self.node, self.receipts = node, []
        self.host, self.referee = node.player("Isäntä"), node.player("Tuomari")
        self.desk = desk = Desk(
            self.host, mode="online", table_size=2, move_seconds=None, player_reports=True
        )
        self.players = desk.seat_players(node, 6)
        self.send("appoint", player=self.referee.id, role="referee")
        self.kept = {"keys": self.host.get("/v1/keys"), "receipts": self.receipts}
        self.first_round(*desk.start_round())
        desk.start_round()
        self.send("undo_round", reason="The wrong room")
        self.second_round(*desk.start_round())
        self.send("configure", mode="paper")
        self.third_round(*desk.start_round())
        self.kept["record"] = desk.get("/record")

    def send(self, command, **fields):
        reply = accepted(self.desk.attempt(command, **fields))
        self.receipts.append(reply["receipt"])
        return reply

    def seat(self, table):
        seated = [self.players[entrant] for entrant in table["entrants"]]
        for player in seated:
            player.command(table["match"], "join", key_=Pen(player.id).key)
        return seated

    def play(self, table, turns=1):
        """The second seat resigns after so many turns, and a stand-in plays on."""
        match, chance, (stayer, leaver) = table["match"], random.Random(1), self.seat(table)
        while (view := stayer.match(match))["status"] == "running":
            if view["prompt"]:
                move = Pen(stayer.id).move(view, *any_choices(view["prompt"], chance))
                receipt = stayer.command(match, "move", **move)["receipt"]
            elif turns := turns - 1:
                view = leaver.match(match)
                leaver.command(
                    match, "move", **Pen(leaver.id).move(view, *any_choices(view["prompt"], chance))
                )
            else:
                leaver.command(match, "resign", **Pen(leaver.id).resignation(leaver.match(match)))
        self.receipts.append(receipt)
        self.desk.get()  # which takes the result in
        return stayer, leaver

    def first_round(self, signed, reversed_, restored):
        stayer, _ = self.play(signed, turns=3)
        self.kept["player_key"] = Pen(stayer.id).key
        for table in reversed_, restored:
            winner, loser = self.play(table)
            opened = dispute(loser, table["match"], 5)
            filings = [
                opened,
                state(winner, opened),
                rule(self.referee, opened, "adjust", result=placed((2, 1), (1, 9))),
            ]
            self.receipts += [each["receipt"] for each in filings]
            self.desk.get()  # which takes the ruling in
        rule(self.referee, opened, "dismiss")
        self.kept["docket"] = self.host.get(f"/v1/matches/{reversed_['match']}/docket/record")

    def second_round(self, reported, aborted, deserted):
        self.running = [table["match"] for table in (reported, aborted, deserted)]
        first, _ = self.seat(reported)
        first.command(
            reported["match"], "move", **Pen(first.id).move(first.match(reported["match"]), "dronk")
        )
        self.kept["running_docket"] = self.host.get(
            f"/v1/matches/{dispute(first, reported['match'])['match']}/docket/record"
        )
        self.kept["mid_event"] = self.desk.get("/record")
        self.receipts.append(accepted(self.desk.report(2, reported))["receipt"])
        opened = self.host.get(f"/v1/matches/{reported['match']}/disputes")["disputes"][0]
        rule(self.referee, opened, "dismiss")
        self.seat(aborted)
        self.referee.command(aborted["match"], "abort")
        for entrant in deserted["entrants"]:
            self.send("withdraw", entrant=entrant)
            self.send("return", entrant=entrant)

    def third_round(self, entered, proposed, voided):
        self.receipts.append(accepted(self.desk.report(3, entered, [21, 12]))["receipt"])
        proposer, confirmer = (self.players[entrant] for entrant in proposed["entrants"])
        place = {"round": 3, "table": proposed["table"]}
        scores = [
            {"entrant": e, "slip": {"credits": 9 + n, "motivation": 2}}
            for n, e in enumerate(proposed["entrants"])
        ]
        proposal = self.send("propose_result", by=proposer, scores=scores, **place)["receipt"]["seq"]
        self.send("confirm_result", by=confirmer, proposal=proposal, **place)
        self.send("void_table", round=3, table=voided["table"])
        self.send("penalize", by=self.referee, entrant=voided["entrants"][0], points=0.25, reason="Singing")
        self.send("disqualify", entrant=voided["entrants"][1], reason="Singing on")
        self.send("cut")
        self.send("finish")


def kept_evening(name):
    """It is signed by the tests' own key, so that they can forge as its operator could."""
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


def main(name):
    if (path := FOLDER / f"{name}.json.xz").exists():
        sys.exit(f"{path} exists, and has to keep verifying. Choose another name.")
    with (
        postgres_server() as server,
        fresh_database(server) as url,
        tempfile.TemporaryDirectory() as data_dir,
        Node(data_dir, url, env={"KILTIS_SIGNING_KEY": bytes(SERVER_KEY).hex()}) as node,
    ):
        kept = Evening(node).kept
    FOLDER.mkdir(exist_ok=True)
    path.write_bytes(lzma.compress(json.dumps(kept, ensure_ascii=False).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
