"""Walking away, coming back and walkovers, through the service and its own clock."""

from kiltis_service.public import verify_record
from tests.support.client import accepted, eventually, play_out, refused, start_match
from tests.support.disputes import audit
from tests.support.table_page import small_deck
from tests.support.tournaments import Desk
from tests.support.walking_away import until_away


def told(client, notice_type):
    return [notice["data"] for notice in client.get("/v1/feed", types=notice_type)["notices"]]


def test_a_player_who_walks_away_is_told_can_return_and_it_all_verifies(service):
    stayer, walker = service.players(2)
    match = start_match([stayer, walker], move_seconds=1, away_after=1)
    until_away(match, stayer, seat=1)

    assert stayer.get("/v1/matches", player=stayer.id)["matches"][0]["seats"][1]["away"]
    assert eventually(lambda: told(walker, "match.seat_away"))[0]["players"] == [walker.id]
    assert told(stayer, "match.seat_away") == []
    assert "Send return" in refused(
        walker.attempt(match, "move", prompt=1, choices=["home"]), 409, "stale_prompt"
    )

    assert not walker.command(match, "return")["match"]["seats"][1]["away"]
    ended = walker.command(match, "resign")["match"]

    assert (ended["status"], ended["end_reason"], ended["away_after"]) == ("finished", "walkover", 1)
    assert [each["rank"] for each in ended["official_result"]] == [1, 2]
    deeds = [
        (each["command"], each["by"], each["actor"]) for each in audit(stayer, match, seat=1, kind="accepted")
    ]
    assert [deed for deed in deeds if deed[0] in ("away", "return")][:2] == [
        ("away", "clock", None),
        ("return", "player", walker.id),
    ]
    assert verify_record(stayer.get(f"/v1/matches/{match}/record")).sound
    assert stayer.post(f"/v1/matches/{match}/rematch")["away_after"] == 1


def test_a_waiting_player_is_told_when_they_may_call_time(service):
    waiter, other = service.players(2)
    match = start_match([waiter, other], move_seconds=None, away_after=2)

    assert waiter.match(match)["call_time_at"] is None
    waiting = waiter.move(match, "home")["match"]

    assert waiting["call_time_at"] > waiting["now"]
    assert other.match(match)["call_time_at"] is None
    refused(waiter.attempt(match, "call_time"), 409, "too_soon")


def test_a_walkover_at_a_tournaments_table_counts_toward_no_share_of_the_score(service):
    (host,) = service.players(1)
    assert Desk(host).get()["settings"]["away_after"] is None
    desk = Desk(host, mode="online", table_size=2, away_after=2)
    players = desk.seat_players(service, 2)
    winner, loser = players.values()
    shares = []
    for number in range(2):
        desk.command("pair_round")
        match = desk.command("start_round")["rounds"][number]["tables"][0]["match"]
        for player in players.values():
            player.command(match, "join")
        if number:
            assert loser.command(match, "resign")["match"]["end_reason"] == "walkover"
        else:
            play_out(match, [winner, loser])
            if {line["score_share"] for line in desk.get("/standings")["standings"]} == {0.5}:
                # The dice gave a draw, whose shares a walkover could not be told from.
                assert desk.report(1, desk.get()["rounds"][0]["tables"][0], [30, 10]).is_success
        lines = desk.get("/standings")["standings"]
        shares.append({line["entrant"]: line["score_share"] for line in lines})

    assert shares[0] == shares[1]
    assert set(shares[0].values()) != {0.5}
    assert [line["played"] for line in lines] == [2, 2]


def test_closing_an_account_leaves_nobody_waiting_and_says_so_first(service):
    leaver, other, host = service.players(3)
    running = start_match([other, leaver], move_seconds=None)
    lobby = other.create(seats=3, invite=[leaver.id])
    leaver.command(lobby, "join")
    online, on_paper = Desk(host, mode="online"), Desk(host)
    for desk in (online, on_paper):
        desk.command("enter", by=leaver)
    deck, path = small_deck(leaver, fuksis=37), f"/v1/players/{leaver.id}/personal-data"
    preview = {"decks": [deck], "running_matches": [running], "lobbies": [lobby], "tournaments": [online.id]}
    preview["tournaments_hosted_alone"] = []
    assert leaver.get(path) == preview

    accepted(leaver.request("DELETE", path, keep_deck_names="true"))
    assert leaver.get(path) == preview | {"decks": []}
    accepted(leaver.request("DELETE", path, revoke_token="true"))

    assert other.match(running)["seats"][1]["stand_in"] == "resigned"
    assert [seat["reserved_for"] or seat["player"] for seat in other.match(lobby)["seats"]] == [
        other.id,
        None,
        None,
    ]
    assert [desk.get()["entrants"][0]["status"] for desk in (online, on_paper)] == ["withdrawn", "active"]
    assert other.get(f"/v1/decks/{deck}")["name"]


def test_a_closed_account_leaves_no_pause_no_empty_lobby_and_no_kept_seat_behind(service):
    host, other = service.players(2)
    paused = start_match([host, other], bots=["random"], move_seconds=None, away_after=2)
    host.command(paused, "pause")
    empty, desk, path = host.create(), Desk(host), f"/v1/players/{host.id}/personal-data"
    assert host.get(path)["tournaments_hosted_alone"] == [desk.id]

    accepted(host.request("DELETE", path, revoke_token="true"))

    assert [other.match(each)["status"] for each in (paused, empty)] == ["running", "aborted"]
    other.command(paused, "resign")
    again = other.post(f"/v1/matches/{paused}/rematch")
    assert [seat["reserved_for"] for seat in again["seats"]] == [None, other.id, None]
