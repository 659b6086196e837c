"""What a release left unfinished is played to its end, however long the database has lain unused."""

from datetime import datetime

import pytest

from kiltis_service.public import verify_record
from tests.support.client import accepted, eventually, play_out, refused
from tests.support.disputes import placed, rule
from tests.support.node import Node, kiltis
from tests.support.postgres import fresh_database
from tests.support.release import differences
from tests.support.tournaments import Desk

PLAYERS = ("player", "rival", "third", "fourth")


class KeptDesk(Desk):
    def __init__(self, host, tournament):
        self.host, self.id, self.path = host, tournament, f"/v1/tournaments/{tournament}"


@pytest.fixture(scope="module")
def node(release, postgres_url, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("release")
    with fresh_database(postgres_url) as url:
        release.restore(url, data_dir)
        with Node(data_dir, url) as node:
            for match in release.story["matches"].values():
                eventually(lambda match=match: has_time_left(node.spectator.match(match)))
            yield node
        checked = kiltis("check", "--database-url", url, "--data-dir", data_dir)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert '"level": "error"' not in node.log, node.log


@pytest.fixture
def people(release, node):
    return release.people(node)


def has_time_left(match):
    deadline, now = match["deadline"], match["now"]
    return deadline is None or datetime.fromisoformat(deadline) > datetime.fromisoformat(now)


def finish(release, people, match):
    """Take the seats that are kept free, play to the end, and verify the record by the release's keys."""
    by_id = {people[role].id: people[role] for role in PLAYERS}
    for seat in people["spectator"].match(match)["seats"]:
        if seat["reserved_for"] and not seat["player"]:
            by_id[seat["reserved_for"]].command(match, "join")
    seated = [by_id[seat["player"]] for seat in people["spectator"].match(match)["seats"] if seat["player"]]
    receipts = play_out(match, seated)
    assert receipts
    assert_verifies(release, people, match, receipts)
    events = people["spectator"].events(match)
    assert not [event for event in events if event["data"].get("by") == "timeout"]
    assert not any(seat["stand_in"] for seat in people["spectator"].match(match)["seats"])


def assert_verifies(release, people, match, new_receipts=()):
    receipts = [*(each for each in release.story["receipts"] if each["match"] == match), *new_receipts]
    record = people["spectator"].request("GET", f"/v1/matches/{match}/record").content
    verdict = verify_record(record, keys=release.story["keys"], receipts=receipts)
    assert (verdict.sound, verdict.signer_checked) == (True, True), verdict
    assert verdict.checked.receipt_signatures == len(receipts)


def test_a_retry_with_a_stored_key_gets_its_first_receipt_and_does_nothing(release, people):
    assert any("receipt" in retry["first_reply"] for retry in release.story["retries"])
    for retry in release.story["retries"]:
        reply = people[retry["by"]].post(retry["path"], content=retry["body"], key=retry["key"])
        assert list(differences(retry["first_reply"], reply)) == []
    assert len(people["host"].get(release.story["disputes"]["ruled"])["rulings"]) == 1
    reused = people[retry["by"]].request("POST", retry["path"], {"type": "resign"}, key=retry["key"])
    refused(reused, 422, "idempotency_key_reused")


@pytest.mark.parametrize("name", ["ruled", "own_deck", "voided", "aborted", "erased", "round_1_table_2"])
def test_an_ended_match_verifies(release, people, name):
    assert_verifies(release, people, release.story["matches"][name])


@pytest.mark.parametrize("name", ["no_clock", "clock"])
def test_a_running_match_is_finished(release, people, name):
    finish(release, people, release.story["matches"][name])


def test_a_paused_match_is_resumed_and_finished(release, people):
    people["operator"].command(release.story["matches"]["paused"], "resume")
    finish(release, people, release.story["matches"]["paused"])


def test_a_lobby_fills_and_is_played(release, people):
    people["rival"].command(release.story["matches"]["lobby"], "join")
    finish(release, people, release.story["matches"]["lobby"])


def test_the_own_deck_is_dealt_in_a_new_match(release, people):
    match = people["player"].create("fuksimatrikkeli", options={"deck": release.story["decks"]["own"]})
    for role in "player", "rival":
        people[role].command(match, "join")
    finish(release, people, match)


def rated_tables(player, game):
    return len(player.get(f"/v1/players/{player.id}/ratings", game=game)["ratings"])


def test_the_online_tournament_gets_its_ruling_and_ends(release, people):
    desk, referee = KeptDesk(people["host"], release.story["tournaments"]["online"]), people["referee"]
    before, (disputed, waiting) = desk.points(), desk.get()["rounds"][1]["tables"]
    for table in disputed, waiting:
        finish(release, people, table["match"])

    opened = referee.get(release.story["disputes"]["open"])
    assert (opened["status"], opened["match"]) == ("open", disputed["match"])
    for ranks, gains in ((1, 2), [1, 0]), ((2, 1), [0, 1]):
        assert (
            rule(referee, opened, "adjust", result=placed(*((r, 0) for r in ranks)))["status"] == "adjusted"
        )
        assert [desk.points()[entrant] - before[entrant] for entrant in disputed["entrants"]] == gains

    for table in desk.start_round():
        finish(release, people, table["match"])
    assert desk.command("finish")["status"] == "finished"
    assert sum(desk.points().values()) == 6
    eventually(lambda: [rated_tables(people[role], "insinooriksi") for role in PLAYERS] == [3] * 4)


def test_the_paper_tournament_ends(release, node, people):
    desk = KeptDesk(people["host"], release.story["tournaments"]["paper"])
    invites = {each["id"]: each for each in desk.get("/invites")["invites"]}
    latecomer = next(entrant for entrant, each in invites.items() if each["name"] == "Teekkari 0")
    assert desk.command("claim", by=node.player(), invite=invites[latecomer]["invite"])["you"]["entrant"] == (
        latecomer
    )

    reported, *waiting = desk.get()["rounds"][1]["tables"]
    assert [bool(table["result"]) for table in (reported, *waiting)] == [True, False, False]
    for table in waiting:
        accepted(desk.report(2, table, by=people["referee"]))
    desk.play_paper_round()
    assert desk.command("finish")["status"] == "finished"
    # Eleven entrants get half a point a round on average, and one has lost half a point.
    assert sum(desk.points().values()) == pytest.approx(11 * 3 / 2 - 0.5, abs=0.02)
