import httpx
import pytest

from kiltis_domain.refusal import Refusal
from kiltis_service.http.reading import decode_query
from kiltis_service.tournaments.entrants import ImportQuery
from tests.support.client import Client, refused, start_match


@pytest.fixture(scope="module")
def seated(service):
    player = service.player()
    return player, start_match([player], bots=["random"], move_seconds=None)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "empty"),
        (b"type=move", "malformed"),
        (b'{"type": "move", "prompt": 1, "choices": ["home"]', "truncated"),
        (b"[]", "Expected `object`"),
        (b'{"type": "dance"}', "'dance'"),
        (b'{"prompt": 1, "choices": ["home"]}', "`type`"),
        (b'{"type": "move", "prompt": "1", "choices": ["home"]}', "$.prompt"),
        (b'{"type": "move", "prompt": 1.0, "choices": ["home"]}', "$.prompt"),
        (b'{"type": "move", "prompt": true, "choices": ["home"]}', "$.prompt"),
        (b'{"type": "move", "prompt": 1, "choices": "home"}', "$.choices"),
        (b'{"type": "move", "prompt": 1}', "`choices`"),
        (b'{"type": "move", "prompt": 1, "choices": ["home"], "seat": 1}', "`seat`"),
        (b'{"type": "move", "prompt": 1, "choices": ["\\u0000"]}', "NUL"),
        (b'{"type": "move", "prompt": 1, "choices": ["\xe4"]}', "UTF-8"),
        (b'{"type": "move", "prompt": 1, "choices": ["\\ud800 and more"]}', "malformed"),
        (b'{"choices": ' + b"[" * 5000 + b"]" * 5000 + b"}", "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_command_is_refused_by_name_and_appends_nothing(seated, body, cause):
    player, match = seated
    before = player.match(match)["seq"]

    reply = player.request("POST", f"/v1/matches/{match}/commands", content=body)

    assert cause in refused(reply, 400, "malformed_request")
    assert player.match(match)["seq"] == before


@pytest.mark.parametrize("prompt", [0, -1, 2, 10**30])
def test_a_prompt_that_is_not_open_is_stale(seated, prompt):
    player, match = seated

    assert "Answer prompt 1" in refused(
        player.attempt(match, "move", prompt=prompt, choices=["home"]), 409, "stale_prompt"
    )


@pytest.mark.parametrize(
    ("fields", "status", "code", "cause"),
    [
        ({"game": "chess"}, 422, "unknown_game", "insinooriksi"),
        ({"seats": 13}, 422, "bad_seat_count", "2 to 12"),
        ({"seats": -(10**30)}, 422, "bad_seat_count", "2 to 12"),
        ({"seats": "3"}, 400, "malformed_request", "seats"),
        ({"move_seconds": 0}, 400, "malformed_request", "move_seconds"),
        ({"move_seconds": 604801}, 400, "malformed_request", "move_seconds"),
        ({"visibility": "secret"}, 400, "malformed_request", "visibility"),
        ({"options": {"turns": 3}}, 400, "invalid_options", "turns"),
        ({"sets": 3}, 400, "malformed_request", "sets"),
    ],
)
def test_a_bad_match_is_not_created(service, fields, status, code, cause):
    host = service.player()

    reply = host.request("POST", "/v1/matches", {"game": "insinooriksi", "seats": 3} | fields)

    assert cause in refused(reply, status, code)
    assert host.get("/v1/me")["matches"] == []


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "two\nlines", "x" * 101, 7, None])
def test_a_bad_name_is_refused(service, name):
    assert "name" in refused(
        service.spectator.request("POST", "/v1/players", {"name": name}), 400, "malformed_request"
    )


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("limit=0", "limit"),
        ("limit=1001", "limit"),
        ("limit=ten", "limit"),
        ("status=lost", "status"),
        ("stats=open", "stats"),
        ("limit=1&limit=2", "twice"),
        ("after=yesterday", "cursor"),
        (f"after={10**40}.m", "cursor"),
        ("player=%00", "NUL"),
        ("player=%e4", "UTF-8"),
    ],
)
def test_a_bad_query_is_refused(service, query, cause):
    assert cause in refused(
        service.spectator.request("GET", f"/v1/matches?{query}"), 400, "malformed_request"
    )


@pytest.mark.parametrize(
    "path", ["/v1/matches/m_none", "/v1/matches/m_%00", "/v1/matches/%ff/events", "/v2", "/v1/players/x"]
)
def test_what_is_not_there_is_a_problem_document_too(service, path):
    assert refused(service.spectator.request("GET", path), 404, "not_found")


def test_a_wrong_method_is_told_which_are_right(service):
    reply = service.spectator.request("PUT", "/v1/matches")

    refused(reply, 405, "method_not_allowed")
    assert {"GET", "POST"} <= set(reply.headers["allow"].split(", "))


def test_a_view_of_an_event_or_seat_that_does_not_exist_is_refused(seated):
    player, match = seated

    assert "last event" in refused(player.request("GET", f"/v1/matches/{match}", at=10**20), 404, "not_found")
    assert "0 to 1" in refused(player.request("GET", f"/v1/matches/{match}", as_=2), 400, "malformed_request")


def test_a_wrong_token_is_never_taken_for_a_spectator(service, seated):
    path = f"/v1/matches/{seated[1]}"

    refused(Client(service.url, "wrong").request("GET", path), 401, "invalid_token")
    refused(
        service.spectator.request("GET", path, headers={"Authorization": "Basic eDp5"}), 401, "invalid_token"
    )
    refused(service.spectator.attempt(seated[1], "join"), 401, "token_required")


def test_json_saved_with_a_byte_order_mark_is_read(service):
    assert (
        service.spectator.post("/v1/players", content='{"name": "Älli"}'.encode("utf-8-sig"))["name"]
        == "Älli"
    )


def test_a_switch_with_no_value_is_not_taken_for_off():
    with pytest.raises(Refusal, match="Write `dry_run=true`"):
        decode_query(b"dry_run", ImportQuery)
    assert decode_query(b"name_column=&dry_run=true", ImportQuery) == ImportQuery(dry_run=True)


def test_a_host_header_that_names_no_host_is_the_callers_fault(service):
    assert "host header" in refused(
        service.spectator.request("GET", "/v1/games", headers={"Host": "a b"}), 400, "malformed_request"
    )


def test_the_last_of_a_repeated_header_counts(service):
    players = service.players(2)
    headers = [header for player in players for header in player.headers.items()]
    assert httpx.get(f"{service.url}/v1/me", headers=headers, trust_env=False).json()["id"] == players[1].id


def test_headers_that_are_too_large_are_refused_under_an_id_that_the_log_has(service):
    reply = service.spectator.request("GET", "/v1/games", headers={"Cookie": "c" * 70_000})
    assert "65,536 bytes" in refused(reply, 431, "headers_too_large")
    assert reply.headers["x-request-id"] in service.log
