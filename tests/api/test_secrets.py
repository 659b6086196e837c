from tests.support.client import play_out, refused, start_match
from tests.support.node import Node
from tests.support.postgres import sql


def last_move(viewer, match, **query):
    return [event for event in viewer.events(match, **query) if event["type"] == "move_made"][-1]["data"]


def test_a_face_down_move_shows_to_its_player_alone_until_the_end(service):
    mover, opponent = service.players(2)
    match = start_match([mover, opponent])
    mover.move(match, "dronk")

    assert last_move(mover, match)["choices"] == ["dronk"]
    for other in (opponent, service.spectator, service.operator):
        assert last_move(other, match) == {"seat": 0, "prompt": 1, "by": "player"}
    assert [seat["waiting"] for seat in opponent.match(match)["seats"]] == [False, True]
    service.operator.command(match, "abort")
    assert last_move(service.spectator, match)["choices"] == ["dronk"]
    assert "choices" not in last_move(service.spectator, match, as_=1)


def test_only_the_operator_takes_another_view_of_a_running_match(service):
    host, opponent = service.players(2)
    match = start_match([host, opponent])
    opponent.move(match, "dronk")

    for path in (f"/v1/matches/{match}", f"/v1/matches/{match}/events"):
        for view in ("1", "all"):
            refused(host.request("GET", path, as_=view), 403, "view_is_secret")
            refused(service.spectator.request("GET", path, as_=view), 403, "view_is_secret")
    assert last_move(service.operator, match, as_="all")["choices"] == ["dronk"]


def test_the_same_move_has_another_hash_in_another_match_even_in_practice(service):
    player = service.player()
    matches = [start_match([player], bots=["random"], practice_seed="same") for _ in range(2)]

    salts = {player.move(match, "home")["receipt"]["salt"] for match in matches}

    assert len(salts) == 2


def test_logs_and_metrics_hold_no_token_name_id_or_card(database_url, tmp_path):
    with Node(tmp_path, database_url, "--log-level", "debug") as node:
        player = node.player("Salainen")
        match = start_match([player], bots=["random"], visibility="unlisted")
        refusal = player.attempt(match, "move", prompt=1, choices=["dronk", "dronk"])
        astray = player.request("GET", f"/v1/matches/{match}/nowhere")
        play_out(match, [player])
        told = node.log + node.spectator.request("GET", "/metrics").text
        operator_token = node.operator.token

    assert refusal.headers["x-request-id"] in told
    assert astray.headers["x-request-id"] in told
    assert 'kiltis_request_seconds_count{route="POST /v1/matches/{match_id}/commands",status="422"} 1' in told
    for secret in (player.token, operator_token, "Salainen", match, "dronk", "illegal_move"):
        assert secret not in told
    assert player.token.encode() not in sql(database_url, "SELECT hash FROM tokens")[0][0]
