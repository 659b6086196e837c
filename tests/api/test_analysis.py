import json

import pytest

from kiltis_domain.games.registry import GAMES
from tests.support.client import play_out, refused, start_match
from tests.support.disputes import dispute, path_of, placed, rule
from tests.support.node import kiltis


def analysis(client, match, **query):
    return client.get(f"/v1/matches/{match}/analysis", **query)


@pytest.mark.parametrize("game", GAMES)
def test_luck_is_kept_from_everybody_until_the_end_and_is_then_the_same_everywhere(service, game):
    (player,) = service.players(1)
    match = start_match([player], game, bots=["greedy"])
    evidence = path_of(dispute(player, match))
    for reader in (player, service.spectator, service.operator):
        refused(reader.request("GET", f"/v1/matches/{match}/analysis"), 409, "match_not_ended")
        assert reader.get(evidence)["evidence"]["luck"] is None
    assert service.operator.get(evidence, as_="all")["evidence"]["luck"] is None

    play_out(match, [player])
    told = analysis(service.spectator, match, lang="fi")
    assert [seat["seat"] for seat in told["seats"] if "tuuri" in seat["headline"].lower()] == [0, 1]
    first = told["rounds"][0]
    assert (first["round"], first["win_chances"]) == (1, [0.5, 0.5] if game == "insinooriksi" else None)
    in_evidence = service.spectator.get(evidence, lang="fi")["evidence"]["luck"]
    assert in_evidence == [{key: seat[key] for key in seat.keys() - {"swings"}} for seat in told["seats"]]
    record = service.spectator.request("GET", f"/v1/matches/{match}/record").text
    assert (
        json.loads(kiltis("replay", "-", "--lang", "fi", "--analysis", "--json", input=record).stdout) == told
    )


def test_it_names_nobody_and_no_ruling_changes_it(service):
    players = service.players(2)
    match = start_match(players)
    play_out(match, players)
    as_played, opened = analysis(players[0], match), dispute(players[0], match)
    assert "Fuksi" not in json.dumps(as_played)
    rule(service.operator, opened, "adjust", result=placed((1, 5), (1, 5)))
    assert analysis(players[0], match) == as_played
    rule(service.operator, opened, "void")
    assert analysis(players[0], match) == as_played


def test_an_analysis_that_cannot_be_given_is_refused_by_name(service):
    host = service.player()
    match = host.create()
    path = f"/v1/matches/{match}/analysis"
    assert "is open" in refused(host.request("GET", path), 409, "match_not_ended")
    refused(host.request("GET", "/v1/matches/m_none/analysis"), 404, "not_found")
    host.command(match, "abort")
    assert "lang" in refused(host.request("GET", path, lang="sv"), 400, "malformed_request")
    assert analysis(host, match)["rounds"] == []
