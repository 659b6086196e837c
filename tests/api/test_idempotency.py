from tests.support.client import accepted, refused, start_match
from tests.support.racing import at_once
from tests.support.tournaments import Desk


def test_twelve_seats_submit_at_the_same_instant_each_twice_with_one_key(service):
    players = service.players(12)
    match = start_match(players)

    replies = at_once(
        [
            lambda player=player: player.attempt(match, "move", prompt=1, choices=["work"], key="the same")
            for player in players * 2
        ]
    )

    assert [reply.status_code for reply in replies] == [200] * 24
    receipts = [reply.json()["receipt"] for reply in replies]
    assert receipts[:12] == receipts[12:]
    moves = [event for event in service.spectator.events(match) if event["type"] == "move_made"]
    assert sorted(move["data"]["seat"] for move in moves) == list(range(12))


def test_of_many_who_race_for_the_last_seat_one_gets_it(service):
    host, *others = service.players(7)
    match = host.create(seats=2)
    host.command(match, "join")

    replies = at_once([lambda player=player: player.attempt(match, "join") for player in others])

    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409, 409, 409]


def test_another_body_under_a_used_key_is_refused(service):
    player = service.player()
    match = start_match([player], bots=["random"])
    player.move(match, "home", key="k")

    refused(player.attempt(match, "move", prompt=2, choices=["home"], key="k"), 422, "idempotency_key_reused")


def test_the_same_request_spelled_another_way_is_a_repeat(service):
    player = service.player()
    match = start_match([player], bots=["random"])
    first = player.move(match, "home", key="k")

    again = player.post(
        f"/v1/matches/{match}/commands",
        content='{ "choices": ["home"],\n"prompt": 1, "type": "move" }',
        key="k",
    )

    assert again["receipt"] == first["receipt"]


def test_a_refused_command_does_not_use_up_its_key(service):
    player = service.player()
    match = start_match([player], bots=["random"])
    refused(player.attempt(match, "move", prompt=1, choices=["sauna"], key="k"), 422, "illegal_move")

    assert player.move(match, "home", key="k")["match"]["state"]["turn"] == 2


def test_a_key_is_scoped_to_its_match(service):
    player = service.player()
    matches = [player.create(), player.create()]

    assert [player.command(match, "join", key="k")["receipt"]["match"] for match in matches] == matches


def test_creating_a_match_honours_the_key(service):
    host, other = service.players(2)
    wanted = {"game": "insinooriksi", "seats": 2}

    created = at_once([lambda: host.post("/v1/matches", wanted, key="k")["id"]] * 4)

    assert [match["id"] for match in host.get("/v1/me")["matches"]] == list(set(created))
    assert other.post("/v1/matches", wanted, key="k")["id"] != created[0]
    refused(
        host.request("POST", "/v1/matches", wanted | {"seats": 3}, key="k"), 422, "idempotency_key_reused"
    )


def test_a_dismissed_host_who_retries_an_import_learns_that_it_was_done_but_gets_no_codes(service):
    desk, co_host = Desk(service.player()), service.player()
    desk.command("appoint", player=co_host.id, role="host")
    (entered,) = accepted(desk.upload("name\nWappu", by=co_host, key="k"))["entrants"]
    desk.command("dismiss", player=co_host.id)

    assert entered["invite"]
    assert accepted(desk.upload("name\nWappu", by=co_host, key="k"))["entrants"] == [
        entered | {"invite": None}
    ]
    refused(desk.upload("name\nWappu", by=co_host, key="new"), 403, "not_tournament_host")
