from concurrent.futures import ThreadPoolExecutor

import pytest

from kiltis_infra.evidence.audit_notes import NOTES_PER_QUOTA
from tests.support.client import eventually, play_out, refused, start_match
from tests.support.disputes import audit, audit_page, dispute, rule, state


@pytest.fixture
def players(service):
    return service.players(2)


@pytest.fixture
def match(players):
    return start_match(players)


def blunder(player, match, prompt=1):
    assert player.attempt(match, "move", prompt=prompt, choices=["work", "home"]).is_client_error


def test_the_log_says_who_did_what(service, players):
    host, guest = players
    match = start_match(players, bots=["random"])
    host.move(match, "work")
    host.command(match, "pause")
    service.operator.command(match, "resume")
    guest.command(match, "resign")
    service.operator.match(match, as_=0)
    opened = dispute(host, match)
    state(guest, opened)
    rule(service.operator, opened, "dismiss")

    entries = audit(service.spectator, match, limit=3)
    assert [
        (each.get("command", each["kind"]), each.get("by"), each["actor"], each["seat"]) for each in entries
    ] == [
        ("create", "host", host.id, None),
        ("join", "player", host.id, 0),
        ("join", "player", guest.id, 1),
        ("add_bot", "host", host.id, 2),
        ("move", "bot", None, 2),
        ("move", "player", host.id, 0),
        ("pause", "host", host.id, None),
        ("resume", "referee", "operator", None),
        ("resign", "player", guest.id, 1),
        ("move", "stand_in", None, 1),
        ("move", "stand_in", None, 1),
        ("move", "bot", None, 2),
        ("look", None, "operator", 0),
        ("dispute", None, host.id, 0),
        ("statement", None, guest.id, 1),
        ("ruling", None, "operator", None),
        ("look", None, "operator", None),
    ]
    for query, wanted in (
        ({"kind": "ruling"}, [15]),
        ({"actor": guest.id}, [2, 8, 14]),
        ({"seat": 0, "command": "move"}, [5]),
        ({"by": "bot", "to_seq": entries[5]["seq"]}, [4]),
        ({"by": "bot", "from_seq": entries[5]["seq"]}, [11]),
    ):
        assert audit(service.spectator, match, limit=1, **query) == [entries[place] for place in wanted]


def test_a_move_by_the_clock_has_the_deadline_that_it_missed(players):
    match = start_match(players, move_seconds=1)
    first, *_ = eventually(lambda: audit(players[0], match, by="clock"))
    prompt = next(event for event in players[0].events(match) if event["type"] == "prompt_opened")
    assert (first["command"], first["actor"], first["deadline"]) == ("move", None, prompt["data"]["deadline"])


@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_every_move_is_there_as_its_event_shows_it(service, players, game):
    match = start_match(players, game, bots=["greedy"])

    def check(reader):
        moves = [event for event in reader.events(match) if event["type"] == "move_made"]
        logged = audit(reader, match, command="move")
        assert moves
        assert [(e["seq"], e["at"], e["data"]) for e in logged] == [
            (e["seq"], e["at"], e["data"]) for e in moves
        ]

    check(players[0])
    play_out(match, players)
    check(service.spectator)


def test_a_refusal_shows_only_to_its_author_and_the_operator_until_the_end(service, players, match):
    author, opponent = players

    def pages(reader):
        return [reader.request("GET", f"/v1/matches/{match}/audit", limit=n).content for n in (1, 3, 100)]

    before = pages(opponent), pages(service.spectator)
    blunder(author, match)
    assert (pages(opponent), pages(service.spectator)) == before
    (entry,) = audit(author, match, kind="refused")
    assert (entry["code"], entry["seat"]) == ("illegal_move", 0)
    assert entry["deadline"] == author.match(match)["prompt"]["deadline"]
    assert audit(opponent, match, after="9.9.9.0.0") == []
    assert audit(service.operator, match, code="illegal_move") == [entry]
    service.operator.command(match, "abort")
    assert audit(service.spectator, match, kind="refused") == [entry]


def test_the_operators_reading_is_a_look_whether_or_not_there_are_refusals(service, players, match):
    audit(service.operator, match, kind="accepted")
    assert audit(players[0], match, kind="look") == []
    assert len(audit(service.operator, match, limit=1)) == 4
    assert [each["what"] for each in audit(players[0], match, kind="look")] == ["refusals"]


def test_a_reading_that_is_no_look_tells_the_operator_nothing_of_refusals(service, players, match):
    def pages():
        return [audit_page(service.operator, match, kind=kind) for kind in ("accepted", "look", "dispute")]

    before = pages()
    blunder(players[0], match)
    assert pages() == before


def test_a_cursor_neither_skips_nor_repeats_while_entries_arrive(service, players, match):
    reader, seen, page = players[0], [], {"cursor": ""}
    with ThreadPoolExecutor(6) as pool:
        work = [pool.submit(blunder, players[n % 2], match, 1000 + n) for n in range(60)]
        work += [pool.submit(dispute, players[1], match), pool.submit(play_out, match, players)]
        finished = False
        while not finished or page["next"]:
            finished = all(each.done() for each in work)
            page = audit_page(reader, match, after=page["cursor"], limit=7)
            seen += page["entries"]
    assert [each.exception() for each in work] == [None] * 62
    whole = audit(reader, match)
    assert sum(each["kind"] == "refused" for each in whole) == 60
    # An opponent's move gains its choices when the match ends.
    seen, whole = (sorted(str(each | {"data": None}) for each in entries) for entries in (seen, whole))
    assert seen == whole


def test_the_log_says_when_a_flood_of_refusals_was_cut_off(service, players, match):
    for flooder in (players[0], service.player()):
        for _ in range(NOTES_PER_QUOTA + 2):
            blunder(flooder, match)
    blunder(players[1], match)
    own = [each["kind"] for each in audit(players[0], match, actor=players[0].id)]
    assert own == ["accepted"] * 2 + ["refused"] * NOTES_PER_QUOTA + ["refusals_cut_off"]
    assert [each["kind"] for each in audit(players[1], match)][3:] == ["refused"]
    cut = audit(service.operator, match, kind="refusals_cut_off")
    assert [(each["actor"], each["limit"]) for each in cut] == [(players[0].id, 100), (None, 100)]


@pytest.mark.parametrize("query", [{"after": "3"}, {"after": "1.1.1.1.-1"}, {"kind": "x"}, {"seat": "a"}])
def test_a_bad_query_is_refused_by_name(players, match, query):
    detail = refused(
        players[0].request("GET", f"/v1/matches/{match}/audit", **query), 400, "malformed_request"
    )
    assert next(iter(query)) in detail
