import json
import random

import pytest

from kiltis_domain.games.registry import GAMES
from tests.support.client import any_choices, refused, start_match
from tests.support.node import kiltis

# The one field that is never the same twice.
NOW_ONLY = {"now": None}


def replay(client, match, **query):
    return client.get(f"/v1/matches/{match}/replay", **query)


def lines_of(account):
    return [line for told in account["rounds"] for line in told["lines"]]


def as_events(items):
    return [(item["seq"], item["type"], item["at"], item["data"]) for item in items]


@pytest.mark.parametrize("game", GAMES)
def test_the_match_at_every_event_is_what_was_served_live(service, game):
    players = service.players(2)
    viewers = [*players, service.spectator]
    match = players[0].create(game, 2, practice_seed="toisto")
    live, told, chance = [], [], random.Random(1)

    def look():
        """Each viewer's view now, and at each event of the last commit that no command stopped at."""
        newest = [viewer.match(match) for viewer in viewers]
        between = range(len(live) + 1, newest[0]["seq"])
        live.extend([viewer.match(match, at=seq) for viewer in viewers] for seq in between)
        live.append(newest)
        return newest

    look()
    for player, command in [(0, "join"), (1, "join"), (0, "pause"), (0, "resume")]:
        players[player].command(match, command)
        views = look()
    while views[0]["status"] != "finished":
        if not told and views[0]["seq"] > 40:
            told = [lines_of(replay(player, match)) for player in players]
        player, prompt = next((p, v["prompt"]) for p, v in zip(viewers, views, strict=True) if v["prompt"])
        player.command(match, "move", prompt=prompt["id"], choices=any_choices(prompt, chance))
        views = look()

    assert [views[0]["seq"] for views in live] == list(range(1, len(live) + 1))
    for seq, views in enumerate(live, start=1):
        for viewer, view in zip(viewers, views, strict=True):
            assert viewer.match(match, at=seq) | NOW_ONLY == view | NOW_ONLY
    for seat, lines in enumerate(told):
        afterwards = replay(service.spectator, match, as_=seat)
        assert lines_of(afterwards)[: len(lines)] == lines
        for each in afterwards["rounds"]:
            view = live[each["last_seq"] - 1][seat]
            assert each["state"] == view["state"]
            assert service.spectator.match(match, at=each["last_seq"], as_=seat) | NOW_ONLY == view | NOW_ONLY


@pytest.mark.parametrize("game", GAMES)
def test_a_running_matchs_replay_holds_only_what_the_caller_may_know(service, game):
    players = service.players(2)
    match = start_match(players, game)
    prompt = players[0].match(match)["prompt"]
    cards = prompt["options"][: prompt["min"] or 1]
    players[0].move(match, *cards)

    for viewer in (*players, service.spectator, service.operator):
        lines = lines_of(replay(viewer, match))
        assert as_events(lines) == as_events(viewer.events(match))
        assert lines[-1]["text"].startswith(
            "Fuksi 0 chooses: " if viewer is players[0] else "Fuksi 0 has chosen."
        )
    for view in ("0", "all"):
        refused(players[1].request("GET", f"/v1/matches/{match}/replay", as_=view), 403, "view_is_secret")
    assert lines_of(replay(service.operator, match, as_="all"))[-1]["data"]["choices"] == cards


@pytest.mark.parametrize("game", GAMES)
def test_an_ended_matchs_replay_shows_all_and_is_the_same_from_its_record(service, game):
    (player,) = service.players(1)
    match = start_match([player], game, bots=["greedy", "random"])
    player.command(match, "resign")

    account = replay(service.spectator, match, lang="fi")
    assert (account["sees_all"], account["status"]) == (True, "finished")
    assert as_events(lines_of(account)) == as_events(service.spectator.events(match))
    assert account["rounds"][-1]["scores"] == [each["score"] for each in player.match(match)["result"]]
    assert replay(service.spectator, match, lang="fi", round=2)["rounds"] == [account["rounds"][2]]

    record = service.spectator.request("GET", f"/v1/matches/{match}/record").text
    assert json.loads(kiltis("replay", "-", "--lang", "fi", "--json", input=record).stdout) == account


def test_a_replay_that_cannot_be_given_is_refused_by_name(service):
    path = f"/v1/matches/{service.player().create()}/replay"
    get = service.spectator.request
    assert "lang" in refused(get("GET", path, lang="sv"), 400, "malformed_request")
    assert "0 to 1" in refused(get("GET", path, as_=2), 400, "malformed_request")
    assert "which is 0" in refused(get("GET", path, round=1), 404, "not_found")
    refused(get("GET", "/v1/matches/m_none/replay"), 404, "not_found")
