import pytest

from tests.support.client import play_out, refused, start_match

RESTAURANTS, STUDENTS = (f"/v1/games/{game}/score-sheet" for game in ("fuksimatrikkeli", "insinooriksi"))


def results(service, path, players, **fields):
    reply = service.spectator.post(path, {"players": players, **fields})
    return [(each["score"], each["rank"]) for each in reply["results"]]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, [(22.627, 2), (37.725, 1), (22.627, 2), (0, 4)]),
        ({"scoring": "bot"}, [(4, 3), (10.251, 2), (12.699, 1), (0, 4)]),
        ({"scoring": "count"}, [(8, 3), (17, 1), (16, 2), (0, 4)]),
    ],
)
def test_restaurants_are_ranked_by_each_method_and_equals_share_a_rank(service, fields, expected):
    players = [{"groups": groups} for groups in ([8], [2, 3, 5, 7], [2] * 8, [])]
    assert results(service, RESTAURANTS, players, **fields) == expected


def test_scores_that_only_look_equal_do_not_share_a_rank(service):
    players = [{"groups": groups} for groups in ([500, 502], [501, 501])]
    (first, second) = results(service, RESTAURANTS, players, scoring="bot")
    assert first[0] == second[0]
    assert (first[1], second[1]) == (2, 1)


def test_motivation_splits_equal_scores(service):
    players = [{"credits": earned, "motivation": left} for earned, left in [(9, 1), (7, 3), (7, 3), (11, 0)]]
    assert results(service, STUDENTS, players) == [(10, 4), (10, 2), (10, 2), (11, 1)]


def test_a_sheet_agrees_with_the_match_that_it_copies(service):
    players = service.players(3)
    match = start_match(players, practice_seed="sheet")
    play_out(match, players)
    ended = players[0].match(match)
    copied = [{key: each[key] for key in ("credits", "motivation")} for each in ended["state"]["players"]]
    assert results(service, STUDENTS, copied) == [(each["score"], each["rank"]) for each in ended["result"]]


@pytest.mark.parametrize(
    ("path", "players", "named"),
    [
        (RESTAURANTS, [], "players"),
        (RESTAURANTS, [{"groups": [1]}] * 31, "players"),
        (RESTAURANTS, [{"groups": [1]}, {"groups": [-1]}], "players[1].groups[0]"),
        (STUDENTS, [{"credits": 3, "motivation": 6}], "motivation"),
        (STUDENTS, [{"credits": 3}], "motivation"),
    ],
)
def test_a_refusal_names_what_is_wrong(service, path, players, named):
    assert named in refused(
        service.spectator.request("POST", path, {"players": players}), 400, "malformed_request"
    )
