"""An entrant's own stream brings all that concerns them, and of the rest of the room only their new rank."""

from contextlib import ExitStack

import pytest

from tests.support.client import accepted
from tests.support.node import Node
from tests.support.tournaments import Desk

PARTS = ("tournament", "standing", "in_play")


class Phone:
    """Holds the own part as the page does: from the stream alone."""

    def __init__(self, desk, player, closing):
        self.desk, self.player, self.heard, self.shown = desk, player, [], {}
        self.stream = closing.enter_context(player.stream(f"{desk.path}/mine/stream"))
        self.hear()

    def hear(self):
        self.heard.append(change := next(self.stream))
        self.shown |= {part: change[part] for part in PARTS if change[part] is not None}

    def learns(self, check):
        while not check(self.shown):
            self.hear()

    def catches_up(self):
        """With what the service's other routes say."""
        view, standings = self.desk.get(by=self.player, show="mine"), self.desk.get("/standings")
        own = view["you"]["entrant"]
        line = next((each for each in standings["standings"] if each["entrant"] == own), None)
        number = view["round"] and view["you"]["table"] and view["you"]["table"]["table"]
        right = {
            "tournament": view | {"seq": None},
            "standing": {"entrant_count": view["entrant_count"], "ranked": standings["ranked"]}
            | {"line": line if standings["ranked"] else None},
            "in_play": [each for each in self.desk.get("/progress")["tables"] if each["table"] == number],
        }
        self.learns(lambda shown: shown | {"tournament": shown["tournament"] | {"seq": None}} == right)
        asked = self.desk.get("/mine", self.player)
        assert [asked[part] for part in PARTS] == [view, right["standing"], right["in_play"]]


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


def test_a_phone_learns_of_all_that_concerns_it(service, closing):
    desk = Desk(service.player(), player_reports=True)
    players = desk.seat_players(service, 8)
    own = next(iter(players))
    phone = Phone(desk, players[own], closing)

    def after(command, **fields):
        view = desk.command(command, **fields)
        phone.catches_up()
        return (
            sorted(view["rounds"][-1]["tables"], key=lambda t: own not in t["entrants"])
            if view["rounds"]
            else ()
        )

    _, other = after("pair_round")
    after("swap", entrants=[own, other["entrants"][0]])
    _, other = after("start_round")
    mine, other = after("swap", entrants=[own, other["entrants"][0]])
    for command in ("pause", "resume"):
        after("configure", round_seconds=600 if command == "pause" else 900)
        after(command)
    mate = next(each for each in mine["entrants"] if each != own)
    after("rename_entrant", entrant=mate, name="Ångström")
    place = {"round": 1, "table": mine["table"]}
    scores = [{"entrant": each, "score": seat} for seat, each in enumerate(mine["entrants"])]
    mine, _ = after("propose_result", by=players[mate], scores=scores, **place)
    after("confirm_result", by=players[own], proposal=mine["proposal"]["id"], **place)
    after("penalize", entrant=own, points=1, reason="Late.")
    after("withdraw", entrant=own)
    after("return", entrant=own)
    after("disqualify", entrant=own, reason="Very late.")
    after("reinstate", entrant=own, reason="It was the bus.")
    after("void_table", round=1, table=other["table"])
    after("finish")
    after("reopen", reason="Too soon.")
    after("undo_round", reason="Wrong game.")
    after("reissue_invite", entrant=own)
    assert phone.shown["tournament"]["you"]["entrant"] is None


def test_a_phone_forgets_a_reason_that_is_erased(service, closing):
    desk, referee = Desk(service.player()), service.player()
    (own, player), _ = desk.seat_players(service, 2).items()
    desk.command("appoint", player=referee.id, role="referee")
    desk.command("penalize", by=referee, entrant=own, points=1, reason="Late.")
    desk.command("dismiss", player=referee.id)
    phone = Phone(desk, player, closing)
    assert phone.shown["standing"]["line"]["penalties"][0]["reason"] == "Late."

    accepted(referee.request("DELETE", f"/v1/players/{referee.id}/personal-data"))

    phone.learns(lambda shown: shown["standing"]["line"]["penalties"][0]["reason"] is None)


def test_a_phone_that_came_during_a_short_pause_hears_of_its_end(service, closing):
    desk = Desk(service.player())
    player, _ = desk.seat_players(service, 2).values()
    desk.start_round()
    for _ in range(10):
        desk.command("pause")
        phone = Phone(desk, player, closing)
        desk.command("resume")
        phone.learns(lambda shown: shown["tournament"]["status"] == "running")


def test_other_tables_bring_nothing_but_a_new_rank(service, closing):
    desk = Desk(service.player())
    ((own, player),) = desk.seat_players(service, 1).items()
    desk.import_names([f"Hinaaja {number}" for number in range(15)])
    *others, _ = sorted(desk.start_round(), key=lambda table: own in table["entrants"])
    phone = Phone(desk, player, closing)

    desk.command("swap", entrants=[table["entrants"][0] for table in others[:2]])
    desk.command("add_entrant", name="Myöhästyjä")
    for table in others:
        accepted(desk.report(1, desk.table(1, table["table"])))
    (line,) = (each for each in desk.get("/standings")["standings"] if each["entrant"] == own)
    phone.learns(lambda shown: shown["standing"] == {"entrant_count": 17, "ranked": True, "line": line})
    assert {part for change in phone.heard[1:] for part in PARTS if change[part] is not None} == {"standing"}


def test_a_phone_follows_its_match_from_another_node(own_service):
    with Node(own_service.data_dir, own_service.database_url) as second, ExitStack() as closing:
        desk = Desk(own_service.player(), mode="online", table_size=2)
        (own, player), (_, rival) = desk.seat_players(own_service, 2).items()
        phone = Phone(desk, player.at(second), closing)
        (table,) = desk.start_round()
        phone.learns(lambda shown: shown["in_play"])
        assert len(phone.shown["in_play"][0]["waiting_for"]) == 2

        rival.command(table["match"], "join")
        phone.learns(lambda shown: [each["entrant"] for each in shown["in_play"][0]["waiting_for"]] == [own])
        accepted(rival.request("DELETE", f"/v1/players/{rival.id}/personal-data"))
        phone.catches_up()
        assert [each["name"] for each in phone.shown["tournament"]["entrants"]] == ["Teekkari 0", None]
