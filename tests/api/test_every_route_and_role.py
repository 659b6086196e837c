"""Who gets past each route's guard, with which scope of token. A new route fails here until it is listed."""

import json
import re
from functools import partial

import pytest
from litestar import Router

from kiltis_service.api.controllers import CONTROLLERS
from tests.support.client import Client, eventually
from tests.support.node import Node
from tests.support.postgres import sql
from tests.support.racing import at_once
from tests.support.raw_http import send_request, status_of
from tests.support.receiver import Receiver

ROUTES = {
    f"{method} {route.path.replace(':str', '')}"
    for route in Router("/", route_handlers=CONTROLLERS).routes
    for method in route.methods - {"HEAD", "OPTIONS"}
}

SIGNED_IN = {"stranger", "player", "host", "referee", "operator"}
"""`player` sits in a running match of a tournament that `host` hosts and `referee` referees.

`host` has also invited `player` to a lobby, which a request names with `?of=lobby`.
"""
ANYONE = SIGNED_IN | {"spectator"}
EVEN_A_WRONG_TOKEN = ANYONE | {"impostor"}
PLAYERS = SIGNED_IN - {"operator"}
OFFICIALS = {"host", "referee", "operator"}
HOSTS = {"host", "operator"}

SCOPES = ["read", "play", "full"]

MATCH = "/v1/matches/{match_id}"
DISPUTE = MATCH + "/disputes/{dispute_id}"
TOURNAMENT = "/v1/tournaments/{tournament_id}"
DECK = b"group,tapahtumateho,hinausmomentti,pohina,aritmemetiikka\nQ,9,0,0,0\n"
NEW_TOURNAMENT = {
    "name": "Cup",
    "game": "insinooriksi",
    "format": "swiss",
    "table_size": 2,
    "rounds": 1,
    "mode": "online",
}

# Each is: the request, its body, who is let in and, unless `read` will do, the scope that they need.
# Those that change who is who come last.
CASES = [
    *[(f"GET {path}", None, EVEN_A_WRONG_TOKEN) for path in (
        "/healthz", "/readyz", "/metrics", "/openapi.json", "/docs", "/docs/{asset}", "/assets/{name:path}",
        "/favicon.ico", "/", "/account", "/matches/{match_id}", "/matches/{match_id}/replay", "/rules/{game}",
        "/score", "/tournaments", "/tournaments/{tournament_id}", "/print", "/check",
    )],
    *[(f"GET {path}", None, ANYONE) for path in (
        "/v1/games", "/v1/games/{game_id}/leaderboard", "/v1/keys", "/v1/decks/{deck_id}",
        "/v1/records?limit=1", "/v1/players/{player_id}", "/v1/players/{player_id}/ratings", "/v1/matches",
        MATCH, f"{MATCH}/events", f"{MATCH}/stream", f"{MATCH}/replay", f"{MATCH}/record", f"{MATCH}/audit",
        f"{MATCH}/disputes", DISPUTE, f"{MATCH}/docket/events", f"{MATCH}/docket/stream", "/v1/tournaments",
        TOURNAMENT, f"{TOURNAMENT}/standings", f"{TOURNAMENT}/progress", f"{TOURNAMENT}/events",
        f"{TOURNAMENT}/stream", f"{TOURNAMENT}/audit", f"{TOURNAMENT}/entrants", f"{TOURNAMENT}/mine",
        f"{TOURNAMENT}/mine/stream", f"{TOURNAMENT}/record", f"{MATCH}/docket/record",
        f"{MATCH}/analysis",
    )],
    *[(f"GET {path}?as=all", None, {"operator"}, "full")
      for path in (MATCH, f"{MATCH}/events", f"{MATCH}/replay", f"{MATCH}/audit", DISPUTE)],
    *[case for path in ("/v1/feed", "/v1/feed/stream") for case in (
        (f"GET {path}", None, ANYONE),
        (f"GET {path}?tournament={{tournament_id}}", None, ANYONE),
        (f"GET {path}?scope=mine", None, SIGNED_IN),
        (f"GET {path}?scope=all", None, {"operator"}),
    )],
    ("GET /v1/feed/stream?prompts=true", None, SIGNED_IN, "play"),
    ("GET /v1/me", None, SIGNED_IN),
    ("GET /v1/damaged-streams", None, {"operator"}, "full"),
    ("GET /v1/disputes", None, {"operator"}),
    ("GET /v1/disputes?tournament={tournament_id}", None, OFFICIALS),
    (f"GET {TOURNAMENT}/invites", None, HOSTS, "full"),
    ("POST /v1/players", {"name": "New"}, ANYONE),
    ("POST /v1/sign-ins", {"code": "{code}"}, EVEN_A_WRONG_TOKEN),
    ("POST /v1/qr", {"text": "x"}, ANYONE),
    ("POST /v1/games/fuksimatrikkeli/score", {"groups": [1]}, ANYONE),
    ("POST /v1/games/fuksimatrikkeli/score-sheet", {"players": [{"groups": [1]}]}, ANYONE),
    ("POST /v1/games/insinooriksi/score-sheet", {"players": [{"credits": 1, "motivation": 1}]}, ANYONE),
    ("POST /v1/telegram", {"update_id": 1}, set()),
    ("POST /v1/matches", {"game": "insinooriksi", "seats": 2}, SIGNED_IN, "play"),
    ("POST /v1/decks", DECK, SIGNED_IN, "play"),
    ("POST /v1/tournaments", NEW_TOURNAMENT, SIGNED_IN, "play"),
    (f"POST {MATCH}/commands", {"type": "move", "prompt": 1, "choices": ["home"]}, {"player"}, "play"),
    (f"POST {MATCH}/commands", {"type": "join"}, {"player"}, "play"),
    (f"POST {MATCH}/commands", {"type": "add_bot", "strategy": "random"}, set()),
    (f"POST {MATCH}/commands", {"type": "pause"}, OFFICIALS, "full"),
    (f"POST {MATCH}/rematch?of=lobby", None, {"player", "host"}, "play"),
    (f"POST {MATCH}/commands?of=lobby", {"type": "unseat", "seat": 2}, {"host"}, "play"),
    (f"POST {MATCH}/disputes", {"seq": 1, "reason": "Why?"}, OFFICIALS | {"player"}, "full but for a player"),
    (f"POST {DISPUTE}/statements", {"text": "So."}, OFFICIALS | {"player"}, "full but for a player"),
    (f"POST {DISPUTE}/rulings", {"type": "dismiss", "reason": "No."}, OFFICIALS, "full"),
    (f"POST {MATCH}/docket/removals", {"docket_seq": 2}, {"operator"}, "full"),
    (f"POST {TOURNAMENT}/entrants/import?dry_run=true", b"name\nWappu\n", HOSTS, "full"),
    (f"POST {TOURNAMENT}/commands", {"type": "pause"}, OFFICIALS, "full"),
    *[(f"POST {TOURNAMENT}/commands", {"type": command}, HOSTS, "full")
      for command in ("pair_round", "finish", "add_bot")],
    ("POST /v1/webhooks", {"url": "{receiver}", "types": ["tournament.finished"]}, SIGNED_IN, "full"),
    ("GET /v1/webhooks", None, SIGNED_IN, "full"),
    ("GET /v1/webhooks/{webhook_id}", None, SIGNED_IN, "full"),
    ("GET /v1/webhooks/{webhook_id}/deliveries", None, SIGNED_IN, "full"),
    ("POST /v1/webhooks/{webhook_id}/resend", {}, SIGNED_IN, "full"),
    ("DELETE /v1/webhooks/{webhook_id}", None, SIGNED_IN, "full"),
    ("GET /v1/tokens", None, SIGNED_IN, "full"),
    ("POST /v1/tokens", {"name": "Bot", "scope": "read"}, SIGNED_IN, "full"),
    ("POST /v1/tokens", {"name": "Bot", "scope": "full"}, PLAYERS, "full"),
    ("POST /v1/me/link-code", None, PLAYERS, "full"),
    ("POST /v1/me/recovery-code", None, PLAYERS, "full"),
    ("PATCH /v1/me", {"name": "Newer"}, PLAYERS, "full"),
    ("DELETE /v1/tokens/{token_id}", None, SIGNED_IN, "full"),
    (f"POST {MATCH}/commands", {"type": "abort"}, OFFICIALS, "full"),
    ("DELETE /v1/decks/{deck_id}/names", None, {"player", "operator"}, "full"),
    (f"DELETE {TOURNAMENT}/entrants/{{entrant_id}}/personal-data", None, {"operator"}, "full"),
    ("GET /v1/players/{player_id}/personal-data", None, {"player", "operator"}, "full"),
    ("DELETE /v1/players/{player_id}/personal-data", None, {"player", "operator"}, "full"),
    ("POST /v1/me/token", None, PLAYERS, "full"),
]  # fmt: skip


def test_every_route_has_a_case():
    assert {request.partition("?")[0] for request, *_ in CASES} == set(ROUTES)


@pytest.fixture
def evening(database_url, tmp_path):
    env = {"KILTIS_TELEGRAM_SECRET": "only-telegram-knows", "KILTIS_WEBHOOK_HOSTS": "127.0.0.1"}
    with Node(tmp_path, database_url, env=env) as node, Receiver() as receiver:
        stranger, player, opponent, host, referee = node.players(5)
        tournament = host.post("/v1/tournaments", NEW_TOURNAMENT)["id"]
        commands = f"/v1/tournaments/{tournament}/commands"
        host.post(commands, {"type": "appoint", "player": referee.id, "role": "referee"})
        for entrant in (player, opponent):
            entrant.post(commands, {"type": "enter"})
        host.post(commands, {"type": "pair_round"})
        match = host.post(commands, {"type": "start_round"})["tournament"]["rounds"][0]["tables"][0]["match"]
        for entrant in (player, opponent):
            entrant.command(match, "join")
        deck = player.get("/v1/decks/default") | {"name": "Own"}
        ids = {
            "match_id": match,
            "tournament_id": tournament,
            "player_id": player.id,
            "entrant_id": player.get(f"/v1/tournaments/{tournament}")["you"]["entrant"],
            "dispute_id": player.post(f"/v1/matches/{match}/disputes", {"seq": 1, "reason": "Hm."})["id"],
            "deck_id": player.post("/v1/decks", deck)["id"],
            "lobby": host.create(seats=3, invite=[player.id]),
            "code": opponent.post("/v1/me/recovery-code")["code"],
            "receiver": receiver.url,
            "game": "insinooriksi",
            "game_id": "insinooriksi",
            "asset": "start.js",
            "name:path": "account.html",
        }
        roles = {"spectator": node.spectator, "impostor": Client(node.url, "wrong"), "stranger": stranger}
        roles |= {"host": host, "referee": referee, "player": player, "operator": node.operator}
        callers = {(role, "full"): (client, ids) for role, client in roles.items()}
        for role in SIGNED_IN:
            client = roles[role]
            own = ids | {
                "webhook_id": receiver.subscribe(client, types=["tournament.finished"]).hook["id"],
                "token_id": client.post("/v1/tokens", {"name": "Spare", "scope": "read"})["id"],
            }
            callers[role, "full"] = client, own
            for scope in ["read"] if role == "operator" else ["read", "play"]:
                callers[role, scope] = client.with_scope(scope), own
        yield node, callers


def status_for(caller, request, body):
    client, ids = caller

    def filled(text):
        return re.sub(r"\{([\w:]+)\}", lambda name: ids.get(name[1], "none"), text)

    if request.endswith("?of=lobby"):
        request = request.removesuffix("?of=lobby").replace("{match_id}", "{lobby}")
    content = filled(json.dumps(body)).encode() if isinstance(body, dict) else body
    with send_request(client, *filled(request).split(" "), content) as connection:
        return status_of(connection)


def is_for(role, scope, roles, needed="read"):
    if needed == "full but for a player":
        needed = "play" if role == "player" else "full"
    return role in roles and SCOPES.index(scope) >= SCOPES.index(needed)


def everything_stored(node):
    tables = sql(node.database_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    rows = " UNION ALL ".join(f"SELECT t::text FROM {name} t" for (name,) in tables if name != "heartbeat")
    return sorted(row for (row,) in sql(node.database_url, rows))


def test_each_route_lets_in_exactly_those_it_is_for(evening):
    _, callers = evening
    wrong = []
    for request, body, *allowed in CASES:
        statuses = {}
        for scope in SCOPES:  # The narrowest first, while there is still something to change.
            alike = [key for key in callers if key[1] == scope]
            asked = at_once([partial(status_for, callers[key], request, body) for key in alike])
            statuses |= dict(zip(alike, asked, strict=True))
        let_in = {caller for caller, status in statuses.items() if status not in (401, 403)}
        # A 400 or 404 would mean that the request never reached the guard.
        if let_in != {each for each in callers if is_for(*each, *allowed)} or not {
            400,
            404,
            405,
            500,
        }.isdisjoint(statuses.values()):
            wrong.append((request, body, statuses))
    assert wrong == []


def test_neither_a_read_token_nor_an_unknown_field_changes_anything(evening):
    node, callers = evening
    eventually(lambda: not sql(node.database_url, "SELECT FROM outbox"))
    before = everything_stored(node)
    for request, body, roles, *_ in CASES:
        if "/v1/" not in request or request == "POST /v1/telegram":
            continue
        for role in SIGNED_IN if request.startswith("GET") or not roles >= ANYONE else ():
            status_for(callers[role, "read"], request, body)
        if roles and not isinstance(body, bytes):
            caller = callers[min(roles & SIGNED_IN), "full"]
            assert status_for(caller, request, (body or {}) | {"scope_": "read"}) == 400, request
            assert status_for(caller, f"{request.partition('?')[0]}?scope_=read", body) == 400, request
    deck = node.spectator.get("/v1/decks/default") | {"scope_": "read"}
    assert status_for(callers["player", "full"], "POST /v1/decks", deck) == 400
    assert everything_stored(node) == before
