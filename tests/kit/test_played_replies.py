"""Random requests rarely reach deep states, so here every reply of real play is held to the document."""

from itertools import islice

import pytest

from kiltis_domain.games.registry import GAMES
from tests.support.client import accepted, eventually, play_out, refused, start_match
from tests.support.disputes import audit, dispute, path_of, placed, rule, state
from tests.support.feed import frames, notices, told
from tests.support.tournaments import Desk, play_table


def look_at_all_of(match, viewer):
    path = f"/v1/matches/{match}"
    for part in ("", "/events", "/replay", "/analysis", "/audit", "/record", "/disputes", "/docket/events"):
        viewer.request("GET", path + part)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("insinooriksi", {}),
        ("fuksimatrikkeli", {"deck_end": "vote"}),
        ("fuksimatrikkeli", {"scoring": "bot"}),
    ],
)
def test_a_whole_match(service, contract, game, options):
    players = host, guest = service.players(2)
    match = start_match(players, game, bots=["greedy", "random"], options=options, practice_seed="kit")
    host.command(match, "pause")
    refused(guest.attempt(match, "move", prompt=1, choices=[]), 409, "match_paused")
    for viewer in (host, service.spectator):
        look_at_all_of(match, viewer)
    host.get("/v1/me")
    host.command(match, "resume")
    play_out(match, players)
    look_at_all_of(match, guest)
    # As one seat saw it, secret fields are missing; to all, they are there.
    seen = {event["type"] for event in host.events(match, as_=0)}
    assert {"cards_revealed", "match_paused", "match_ended"} < seen
    for seq in range(1, host.match(match)["seq"], 7):
        host.match(match, at=seq)
    for path in (f"/v1/matches/{match}/stream", "/v1/matches", "/v1/records"):
        assert host.request("GET", path, **({} if "stream" in path else {"player": host.id})).is_success
    assert {"send_command", "stream_events", "get_record", "get_replay", "export_records"} < contract.answered


@pytest.mark.parametrize("game", GAMES)
def test_matches_that_end_early(service, contract, game):
    players = host, guest = service.players(2)
    aborted = host.create(game, 3, visibility="unlisted", move_seconds=None)
    guest.command(aborted, "join", entropy="mine")
    guest.command(aborted, "leave")
    assert host.command(aborted, "abort")["match"]["status"] == "aborted"
    resigned = start_match(players, game)
    guest.command(resigned, "resign")
    host.command(resigned, "resign")
    for match in (aborted, resigned):
        look_at_all_of(match, host)
    assert "get_record" in contract.answered


def test_a_dispute_with_every_ruling(service, contract):
    players = host, guest = service.players(2)
    match, operator = start_match(players), service.operator
    refused(guest.attempt(match, "move", prompt=1, choices=["sleep"]), 422, "illegal_move")
    opened = dispute(guest, match, guest.match(match)["seq"], show_referees=True)
    operator.get(path_of(opened), as_="all")
    state(host, opened)
    play_out(match, players)
    operator.get("/v1/disputes", status="open")
    for remedy, fields in {"dismiss": {}, "adjust": {"result": placed((2, 1.5), (1, 9))}, "void": {}}.items():
        rule(operator, opened, remedy, **fields)
        guest.get(path_of(opened))
        look_at_all_of(match, guest)
    operator.post(f"/v1/matches/{match}/docket/removals", {"docket_seq": 2})
    assert guest.request("DELETE", f"/v1/players/{guest.id}/personal-data").json()["name"] is None
    look_at_all_of(match, service.spectator)
    assert "refused" in {entry["kind"] for entry in audit(operator, match)}
    assert {"dispute.statement_added", "match.result_changed"} < set(told(notices(host)))
    assert {"get_dispute", "rule_on_dispute", "list_docket_events"} < contract.answered


def test_a_tournament_with_every_kind_of_event(service, contract):
    host, referee, walk_in = service.players(3)
    desk = Desk(host, mode="online", table_size=3, rounds=2, sign_up="open")

    def look():
        for part in ("", "/standings", "/progress", "/invites", "/audit", "/events", "/entrants"):
            desk.get(part)
        desk.get("/mine", walk_in)
        with walk_in.stream(f"{desk.path}/mine/stream") as changes:
            contract.check(next(changes), "OwnPartChange")

    accepted(desk.upload("Nimi\nWappu\nwappu", dry_run="true"))
    assert desk.upload("Kuka,Mistä\nWappu,Tieto").is_client_error
    players = desk.seat_players(service, 3)
    desk.command("appoint", player=referee.id, role="referee")
    desk.command("enter", by=walk_in)
    late = desk.command("add_entrant", name="Hinaaja")["entrants"][-1]["id"]
    for command in ("reissue_invite", "withdraw", "return", "remove_entrant"):
        desk.command(command, entrant=late)
    first = next(iter(players))
    desk.command("rename_entrant", entrant=first, name="Ångström")
    desk.command("configure", check_in=True)
    for entrant in players:
        desk.command("check_in", entrant=entrant)
    (table,) = desk.start_round()
    desk.command("pause")
    look()
    desk.command("resume")
    look_at_all_of(table["match"], referee)
    play_table(table, players)
    eventually(lambda: desk.events("match_result_taken"))
    look_at_all_of(table["match"], referee)

    desk.command("configure", mode="paper", check_in=False)
    desk.command("add_bot", count=2)
    one, other = desk.command("pair_round")["rounds"][-1]["tables"]
    desk.command("swap", entrants=[one["entrants"][0], other["entrants"][0]])
    look()
    one, other = desk.command("start_round")["rounds"][-1]["tables"]
    accepted(desk.report(2, one, [1.5, 1.5, 0]))
    desk.command("void_table", round=2, table=other["table"], reason="The cards got wet.")
    desk.command("penalize", entrant=first, points=0.5, reason="Late.")
    look()
    desk.command("lift_penalty", penalty=desk.events("penalty_given")[0]["seq"])
    desk.command("dismiss", player=referee.id)
    desk.command("cut", size=2)
    accepted(desk.report(3, desk.command("start_round")["rounds"][-1]["tables"][0]))
    desk.command("finish")
    look()
    desk.command("reopen", reason="Too soon.")
    for _ in range(2):
        desk.command("undo_round", reason="The wrong people.")
    desk.command("configure", player_reports=True, round_seconds=600)
    desk.command("pair_round")
    desk.command("add_entrant", name="Myöhä")
    desk.command("pair_round", keep=True)
    tables = desk.command("start_round")["rounds"][-1]["tables"]
    own = next(table for table in tables if first in table["entrants"])
    friend, place = list(players)[1], {"round": 2, "table": own["table"]}
    guest = next(each for table in tables if table is not own for each in table["entrants"])
    desk.command("move", entrant=guest if friend in own["entrants"] else friend, table=own["table"])
    absent = [each for each in desk.table(2, own["table"])["entrants"] if each != first]
    scores = [{"entrant": first, "slip": {"credits": 9, "motivation": 2}}]
    proposal = desk.command("propose_result", by=players[first], **place, scores=scores, absent=absent)["seq"]
    for command in ("confirm_result", "reject_result"):
        desk.command(command, by=players[friend], **place, proposal=proposal)
    for command in ("disqualify", "reinstate"):
        desk.command(command, entrant=first, reason="A misunderstanding.")
    look()
    host.get("/v1/tournaments")
    assert host.request("GET", f"{desk.path}/standings", format="csv").is_success
    eventually(lambda: host.get(f"/v1/players/{players[first].id}/ratings")["ratings"])
    host.get("/v1/games/insinooriksi/leaderboard")
    assert {"tournament.result_changed", "tournament.finished"} < set(told(notices(host)))
    kinds = contract.schemas["TournamentEvent"]["discriminator"]["mapping"]
    assert {event["type"] for event in desk.events()} == set(kinds)


def test_an_invitation_a_rematch_and_the_feeds_stream(service, contract):
    host, friend, busy = service.players(3)
    match = host.create(seats=3, invite=[friend.id, busy.id])
    busy.command(match, "decline")
    host.command(match, "add_bot", strategy="random")
    host.command(match, "unseat", seat=2)
    host.command(match, "add_bot", strategy="greedy")
    friend.get("/v1/me")
    for player in (host, friend):
        player.command(match, "join")

    # This stream has no end, so its frames are checked one by one.
    with frames(friend, "prompts=true") as stream:
        sent = [data for _, data in islice(stream, 3)]
    assert told(sent) == ["match.invited", "match.started", "prompt.opened"]
    for data in sent:
        contract.check(data, contract.schemas["NoticeFrame"]["properties"]["data"]["contentSchema"])

    for player in (host, friend):
        player.command(match, "resign")
    for each in (match, friend.post(f"/v1/matches/{match}/rematch")["id"]):
        look_at_all_of(each, host)
    assert {"invitation_declined", "unseated"} < {event["type"] for event in host.events(match)}
    assert {"ask_for_rematch", "get_record"} < contract.answered


def test_an_account_with_tokens_and_codes(service, contract):
    player = service.player()
    reader = player.with_scope("read")
    refused(reader.request("POST", "/v1/matches", {"game": "insinooriksi", "seats": 2}), 403, "outside_scope")
    for kind in ("link", "recovery"):
        code = player.post(f"/v1/me/{kind}-code")["code"]
        assert service.spectator.post("/v1/sign-ins", {"code": code})["id"] == player.id
    assert len(player.get("/v1/tokens")["tokens"]) == 4
    assert {"create_token", "create_link_code", "create_recovery_code", "sign_in"} < contract.answered
