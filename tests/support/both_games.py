"""A short use of most of the tables, to show that a deployment works."""

from kiltis_service.public import verify_record
from tests.support.client import play_out, start_match


def play_both_games(node, other=None):
    """Through one node, heard on the other."""
    players = node.players(2)
    for game in ("insinooriksi", "fuksimatrikkeli"):
        match = start_match(players, game)
        assert players[0].attempt(match, "leave").status_code == 409
        with players[0].at(other or node).stream(f"/v1/matches/{match}/stream") as events:
            play_out(match, [players[0], players[1].at(other or node)])
            assert list(events)[-1]["type"] == "match_ended"
        assert node.spectator.get("/v1/matches", game=game)["matches"][0]["id"] == match
        assert verify_record(node.spectator.request("GET", f"/v1/matches/{match}/record").content).sound
