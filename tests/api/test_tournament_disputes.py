import pytest

from tests.support.client import accepted, play_out, refused
from tests.support.disputes import audit, dispute, path_of, placed, rule, try_dispute, try_ruling
from tests.support.tournaments import Desk, join_table


@pytest.fixture
def desk(service):
    return Desk(service.player("Isäntä"), mode="online", table_size=2)


@pytest.fixture
def players(service, desk):
    return desk.seat_players(service, 4)


def queue(referee, desk, **query):
    return [each["id"] for each in referee.get("/v1/disputes", tournament=desk.id, **query)["disputes"]]


def test_a_referee_finds_and_rules_on_every_table_but_their_own(service, desk, players):
    own, other = desk.start_round()
    (referee, _), seated = join_table(own, players), join_table(other, players)
    desk.command("appoint", player=referee.id, role="referee")
    theirs, opened = dispute(referee, own["match"]), dispute(seated[0], other["match"])
    assert opened["by"]["name"].startswith("Teekkari")
    assert (queue(desk.host, desk), queue(referee, desk)) == ([theirs["id"], opened["id"]], [opened["id"]])
    refused(seated[0].request("GET", "/v1/disputes", tournament=desk.id), 403, "not_referee")
    refused(try_ruling(referee, theirs, "dismiss"), 403, "not_referee")
    refused(try_ruling(Desk(service.player()).host, opened, "dismiss"), 403, "not_referee")

    play_out(other["match"], seated)
    for remedy, fields, points in (
        ("adjust", {"result": placed((2, 0), (1, 0))}, [0, 1]),
        ("void", {}, [0.5, 0.5]),
        ("adjust", {"result": placed((1, 0), (2, 0))}, [1, 0]),
    ):
        assert rule(referee, opened, remedy, **fields)["rulings"][-1]["by"]["role"] == "referee"
        assert [desk.points()[entrant] for entrant in other["entrants"]] == points
    assert queue(desk.host, desk, status="open") == [theirs["id"]]


def test_a_referee_of_a_running_table_reads_only_what_is_offered(desk, players):
    table, _ = desk.start_round()
    match, (player, _) = table["match"], join_table(table, players)
    player.attempt(match, "move", prompt=9, choices=["dronk"])
    kept = dispute(player, match, reason="I hold dronk")
    offered = dispute(player, match, reason="They are stalling", show_referees=True)
    assert [desk.host.get(path_of(each))["reason"] for each in (kept, offered)] == [None, "They are stalling"]
    assert audit(desk.host, match, kind="refused") == []


def test_what_a_tournament_does_to_a_table_is_audited_as_the_servers(desk, players):
    table, _ = desk.start_round()
    join_table(table, players)
    desk.command("pause")
    desk.command("withdraw", entrant=table["entrants"][1])
    entries = audit(desk.host, table["match"], by="server")
    assert [(each["command"], each["actor"], each["seat"]) for each in entries] == [
        ("create", None, None),
        ("pause", None, None),
        ("withdraw", None, 1),
    ]


def test_a_place_that_changes_hands_after_the_match_takes_its_part_in_disputes_along(service, desk, players):
    table, _ = desk.start_round()
    match, entrant = table["match"], table["entrants"][0]
    join_table(table, players)[1].command(match, "resign")
    players[entrant].command(match, "resign")

    def handed_over():
        desk.command("reissue_invite", entrant=entrant)
        holder = service.player()
        desk.command("claim", by=holder, invite=desk.invites()[entrant])
        return holder

    earlier, present = handed_over(), handed_over()
    opened = dispute(present, match)
    assert opened["by"]["role"] == "player"
    refused(try_dispute(earlier, match), 403, "not_participant")
    for holder in (earlier, present):
        desk.command("appoint", player=holder.id, role="referee")
        refused(try_ruling(holder, opened, "void"), 403, "not_referee")
        assert (queue(holder, desk), holder.get(path_of(opened))["you_may_rule"]) == ([], False)
    assert queue(desk.host, desk) == [opened["id"]]


def test_whoever_may_not_rule_on_a_table_may_not_stop_it_either(service):
    desk, official = Desk(service.player(), mode="online", table_size=2), service.player()
    desk.import_names(4)
    # The place changes hands before its match exists, so only the tournament knows of it.
    entrant, invite = next(iter(desk.invites().items()))
    desk.command("claim", by=official, invite=invite)
    desk.command("reissue_invite", entrant=entrant)
    desk.command("appoint", player=official.id, role="referee")
    other, own = sorted(desk.start_round(), key=lambda table: entrant in table["entrants"])

    for command in ("pause", "abort"):
        refused(official.attempt(own["match"], command), 403, "not_host")
        official.command(other["match"], command)


def test_a_ruling_and_a_report_round_a_score_alike(desk, players):
    table, _ = desk.start_round()
    seated = join_table(table, players)
    play_out(table["match"], seated)

    ruled = rule(
        desk.host, dispute(seated[0], table["match"]), "adjust", result=placed((1, 2.0625), (2, 1.0005))
    )
    accepted(desk.report(1, table, [2.0625, 1.0005]))

    for result in (ruled["rulings"][0]["result"], desk.table(1, 1)["result"]):
        assert [each["score"] for each in result] == [2.063, 1.001]


def test_a_blank_text_is_audited_in_a_match_as_in_a_tournament(desk, players):
    table, _ = desk.start_round()

    refused(try_dispute(desk.host, table["match"], reason=" "), 400, "malformed_request")
    refused(desk.attempt("void_table", round=1, table=1, reason=" "), 400, "malformed_request")

    entries = [*audit(desk.host, table["match"], kind="refused"), desk.get("/audit")["entries"][-1]]
    assert [(each["command"], each["code"]) for each in entries] == [
        ("open_dispute", "malformed_request"),
        ("void_table", "malformed_request"),
    ]
