from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Client, accepted, refused, start_match
from tests.support.disputes import audit, dispute, path_of, try_statement
from tests.support.feed import frames, notices
from tests.support.postgres import sql
from tests.support.tournaments import Desk, join_table

RANDOM_KEY = "9d1f0c6e4b7a42d8a3e5"


def try_sign_in(node, code, **options):
    return node.spectator.request("POST", "/v1/sign-ins", {"code": code, "name": "Tablet"}, **options)


def signed_in(node, code, **options):
    reply = accepted(try_sign_in(node, code, **options))
    return Client(node.url, reply["token"], reply["id"])


def works(client):
    return client.request("GET", "/v1/me").status_code == 200


def test_tokens_are_listed_by_name_and_revoked_one_by_one(service):
    owner, stranger = service.players(2)
    bot, announcer = owner.with_scope("play", "Bot"), owner.with_scope("read", "Announcer")
    first, *others = owner.get("/v1/tokens")["tokens"]
    assert [(each["name"], each["scope"], each["current"]) for each in (first, *others)] == [
        (None, "full", True),
        ("Bot", "play", False),
        ("Announcer", "read", False),
    ]
    assert (bot.get("/v1/me")["id"], bot.get("/v1/me")["scope"]) == (owner.id, "play")
    refused(stranger.request("DELETE", f"/v1/tokens/{others[0]['id']}"), 404, "not_found")
    refused(owner.request("DELETE", f"/v1/tokens/{first['id']}"), 409, "last_token")
    with frames(bot) as stream:
        accepted(owner.request("DELETE", f"/v1/tokens/{others[0]['id']}"))
        start_match([owner, stranger])
        assert list(stream) == []
    assert [works(each) for each in (owner, bot, announcer)] == [True, False, True]


def test_two_tokens_cannot_revoke_each_other_at_once(service):
    one = service.player()
    other = one.with_scope("full")
    paths = [f"/v1/tokens/{each['id']}" for each in one.get("/v1/tokens")["tokens"]]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda client, path: client.request("DELETE", path), [other, one], paths))
    assert sorted(map(works, (one, other))) == [False, True]


def test_a_repeat_makes_no_second_token(service):
    owner, wanted = service.player(), {"name": "Bot", "scope": "play"}
    assert owner.post("/v1/tokens", wanted, key="k") == owner.post("/v1/tokens", wanted, key="k")
    reply = owner.request("POST", "/v1/tokens", wanted | {"scope": "full"}, key="k")
    refused(reply, 422, "idempotency_key_reused")
    assert len(owner.get("/v1/tokens")["tokens"]) == 2
    reply = owner.request("POST", "/v1/tokens", wanted | {"scope": "admin"})
    assert "scope" in refused(reply, 400, "malformed_request")


def test_a_lost_reply_to_replacing_a_token_can_be_asked_for_again(service):
    old = service.player()
    other = old.with_scope("read")
    lost = old.post("/v1/me/token", key=RANDOM_KEY)
    for path, key in (("/v1/me/token", None), ("/v1/me/token", "guess"), ("/v1/me/link-code", RANDOM_KEY)):
        refused(old.request("POST", path, key=key), 401, "invalid_token")
    assert old.post("/v1/me/token", key=RANDOM_KEY) == lost
    assert [works(each) for each in (old, Client(service.url, lost["token"]), other)] == [False, True, True]
    assert old.post("/v1/me/token", key=RANDOM_KEY) == lost
    sql(service.database_url, "UPDATE tokens SET repeat_until = repeat_until - interval '11 minutes'")
    refused(old.request("POST", "/v1/me/token", key=RANDOM_KEY), 401, "invalid_token")


@pytest.mark.parametrize(
    "content", [b'{"scope": "read"}', b"scope=read", b'["read"]', iter([b'{"scope": 1}'])]
)
def test_a_body_with_fields_replaces_no_token(service, content):
    player = service.player()
    refused(player.request("POST", "/v1/me/token", content=content), 400, "malformed_request")
    assert works(player)


@pytest.mark.parametrize("content", [b"", b"{}", b"null", b" \n"])
def test_an_empty_body_is_no_body(service, content):
    assert accepted(service.player().request("POST", "/v1/me/link-code", content=content))["code"]


def test_a_link_code_signs_in_one_device_however_it_is_typed(service):
    phone = service.player("Wappu")
    replaced, code = (phone.post("/v1/me/link-code")["code"] for _ in range(2))
    refused(try_sign_in(service, replaced), 403, "invalid_code")
    assert "has 9" in refused(try_sign_in(service, code[:-1]), 403, "invalid_code")
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\n"
    with ThreadPoolExecutor(3) as threads:
        (token,) = {
            each.token for each in threads.map(lambda _: signed_in(service, typed, key="k"), range(3))
        }
    assert Client(service.url, token).get("/v1/me")["name"] == "Wappu"
    assert "used" in refused(try_sign_in(service, code), 403, "invalid_code")
    assert [each["name"] for each in phone.get("/v1/tokens")["tokens"]] == [None, "Tablet"]


def test_a_link_code_ends_with_its_time_or_with_a_token(service):
    phone = service.player()
    code = phone.post("/v1/me/link-code")["code"]
    sql(service.database_url, "UPDATE sign_in_codes SET expires_at = expires_at - interval '601 seconds'")
    refused(try_sign_in(service, code), 403, "invalid_code")
    code = phone.post("/v1/me/link-code")["code"]
    spare = phone.post("/v1/tokens", {"name": "Announcer", "scope": "read"})
    accepted(phone.request("DELETE", f"/v1/tokens/{spare['id']}"))
    assert signed_in(service, code).id == phone.id
    code = phone.post("/v1/me/link-code")["code"]
    phone.post("/v1/me/token")
    refused(try_sign_in(service, code), 403, "invalid_code")


def test_a_recovery_code_works_until_it_is_replaced_or_the_account_closed(service):
    host = service.player()
    assert host.get("/v1/tokens")["recovery_code_made_at"] is None
    old = host.post("/v1/me/recovery-code")["code"]
    assert [signed_in(service, old).id for _ in range(2)] == [host.id] * 2
    new = host.post("/v1/me/recovery-code")["code"]
    assert host.get("/v1/tokens")["recovery_code_made_at"]
    assert "replaced" in refused(try_sign_in(service, old), 403, "invalid_code")
    accepted(host.request("DELETE", f"/v1/players/{host.id}/personal-data"))
    tablet = signed_in(service, new, key="k")
    assert [each["name"] for each in host.get("/v1/tokens")["tokens"]] == [None, None, None, "Tablet"]
    accepted(host.request("DELETE", f"/v1/players/{host.id}/personal-data", revoke_token="true"))
    refused(try_sign_in(service, new, key="k"), 403, "invalid_code")
    assert not works(tablet)


def test_a_new_name_shows_in_matches_already_begun(service):
    one, other = service.players(2)
    match = start_match([one, other])
    assert accepted(one.request("PATCH", "/v1/me", {"name": " Äijä "})) == {"id": one.id, "name": "Äijä"}
    assert other.match(match)["seats"][0]["name"] == "Äijä"
    assert "blank" in refused(one.request("PATCH", "/v1/me", {"name": " "}), 400, "malformed_request")


def timeless(value):
    return {key: each for key, each in value.items() if key != "now"}


def test_a_read_token_sees_a_running_match_exactly_as_a_spectator_does(service):
    one, other = service.players(2)
    match = start_match([one, other], "fuksimatrikkeli", visibility="unlisted")
    refused(one.attempt(match, "move", prompt=99, choices=[]), 409, "stale_prompt")
    opened, reader, spectator = (
        dispute(one, match, reason="I hold two aces."),
        one.with_scope("read"),
        service.spectator,
    )
    path = f"/v1/matches/{match}"
    for each in (
        path,
        f"{path}/events",
        f"{path}/replay",
        f"{path}/audit",
        f"{path}/disputes",
        path_of(opened),
    ):
        assert timeless(reader.get(each)) == timeless(spectator.get(each)) != timeless(one.get(each)), each
    for each in (path, f"{path}/events", f"{path}/replay", f"{path}/audit", path_of(opened)):
        refused(reader.request("GET", each, as_=0), 403, "view_is_secret")
    with reader.stream(f"{path}/stream") as stream:
        events = spectator.events(match)
        assert [next(stream) for _ in events] == events
    assert [timeless(each) for each in reader.get("/v1/me")["matches"]] == [timeless(spectator.match(match))]
    assert "`play`" in refused(reader.request("GET", "/v1/feed/stream", prompts="true"), 403, "outside_scope")

    before = audit(service.operator, match, kind="refused")
    refused(reader.attempt(match, "resign"), 403, "outside_scope")
    assert audit(service.operator, match, kind="refused") == before
    assert [each["id"] for each in reader.get("/v1/matches", player=one.id)["matches"]] == [match]
    assert notices(reader) == notices(one) != []


def test_a_play_token_has_an_entrants_rights_and_no_office(service):
    host = service.player()
    desk = Desk(host, mode="online", table_size=2)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    one, _ = join_table(table, players)
    opened, bot = dispute(one, table["match"], show_referees=True), host.with_scope("play")
    assert [each.get(path_of(opened))["text_status"] for each in (host, bot)] == ["shown", "withheld"]
    refused(try_statement(bot, opened), 403, "outside_scope")
    refused(desk.attempt("withdraw", by=bot, entrant=table["entrants"][0]), 403, "outside_scope")

    desk.command("configure", sign_up="closed")
    refused(desk.attempt("enter", by=bot), 403, "entry_closed")
    (place,) = desk.import_names(1)
    referee = service.player()
    desk.command("appoint", player=referee.id, role="referee")
    refused(
        desk.attempt("claim", by=referee.with_scope("play"), invite=place["invite"]), 403, "not_your_place"
    )
    entrant = service.player().with_scope("play")
    desk.command("claim", by=entrant, invite=place["invite"])
    desk.command("withdraw", by=entrant, entrant=place["id"])
    assert desk.command("return", by=entrant)["you"]["entrant"] == place["id"]


def test_a_play_token_reports_its_own_table_only_where_players_do(service):
    desk = Desk(service.player())
    one, other = (player.with_scope("play") for player in desk.seat_players(service, 2).values())
    (table,) = desk.start_round()
    offer = {"round": 1, "table": 1, "scores": [{"entrant": each, "score": 1} for each in table["entrants"]]}
    refused(desk.attempt("propose_result", by=one, **offer), 403, "not_official")

    desk.command("configure", player_reports=True)
    proposal = desk.command("propose_result", by=one, **offer)["seq"]
    desk.command("confirm_result", by=other, round=1, table=1, proposal=proposal)

    assert desk.table(1, 1)["status"] == "finished"


def test_the_operator_makes_only_read_tokens_which_see_no_secret(service):
    match = start_match(service.players(2), visibility="unlisted")
    refused(
        service.operator.request("POST", "/v1/tokens", {"name": "Bot", "scope": "play"}), 403, "not_player"
    )
    announcer = service.operator.with_scope("read")
    assert notices(announcer, scope="all", types="match.started")[-1]["data"]["match"] == match
    refused(announcer.request("GET", f"/v1/matches/{match}", as_="all"), 403, "view_is_secret")


def test_a_key_that_could_be_guessed_repeats_nothing_once_the_new_token_is_used(service):
    old = service.player()
    lost = old.post("/v1/me/token", key="1")
    assert old.post("/v1/me/token", key="1") == lost
    assert works(Client(service.url, lost["token"]))
    refused(old.request("POST", "/v1/me/token", key="1"), 401, "invalid_token")


@pytest.mark.parametrize("path", ["/v1/me/recovery-code", "/v1/me/link-code"])
def test_a_repeat_gives_the_same_code_and_a_dead_token_does_not_hinder_its_use(service, path):
    host = service.player()
    made = host.post(path, key="k")
    assert host.post(path, key="k") == made
    assert Client(service.url, "wiped").post("/v1/sign-ins", {"code": made["code"]})["id"] == host.id
