"""Who gets past each route's guard. A new route fails here until someone says who it is for."""

import re

import pytest
from litestar import Router

from kiltis_service.api.controllers import CONTROLLERS
from tests.support.client import Client
from tests.support.node import Node
from tests.support.raw_http import send_request, status_of

ROUTES = {
    f"{method} {route.path.replace(':str', '')}"
    for route in Router("/", route_handlers=CONTROLLERS).routes
    for method in route.methods - {"HEAD", "OPTIONS"}
}

SIGNED_IN = {"stranger", "player", "host", "referee", "operator"}
"""`player` sits in a running match of a tournament that `host` hosts and `referee` referees."""
ANYONE = SIGNED_IN | {"spectator"}
EVEN_A_WRONG_TOKEN = ANYONE | {"impostor"}
PLAYERS = SIGNED_IN - {"operator"}
OFFICIALS = {"host", "referee", "operator"}
HOSTS = {"host", "operator"}

MATCH = "/v1/matches/{match_id}"
DISPUTE = MATCH + "/disputes/{dispute_id}"
TOURNAMENT = "/v1/tournaments/{tournament_id}"
NEW_TOURNAMENT = {
    "name": "Cup",
    "game": "insinooriksi",
    "format": "swiss",
    "table_size": 2,
    "rounds": 1,
    "mode": "online",
}

# Each is: the request, its body, and who is let in. Those that change who is who come last.
CASES = [
    *[(f"GET {path}", None, EVEN_A_WRONG_TOKEN) for path in (
        "/healthz", "/readyz", "/metrics", "/openapi.json", "/docs", "/docs/{asset}", "/assets/{name:path}",
        "/favicon.ico", "/", "/account", "/matches/{match_id}", "/matches/{match_id}/replay", "/rules/{game}",
        "/score", "/tournaments", "/tournaments/{tournament_id}", "/print",
    )],
    *[(f"GET {path}", None, ANYONE) for path in (
        "/v1/games", "/v1/games/{game_id}/leaderboard", "/v1/keys", "/v1/decks/{deck_id}",
        "/v1/records?limit=1", "/v1/players/{player_id}", "/v1/players/{player_id}/ratings", "/v1/matches",
        MATCH, f"{MATCH}/events", f"{MATCH}/stream", f"{MATCH}/replay", f"{MATCH}/record", f"{MATCH}/audit",
        f"{MATCH}/disputes", DISPUTE, f"{MATCH}/docket/events", f"{MATCH}/docket/stream", "/v1/tournaments",
        TOURNAMENT, f"{TOURNAMENT}/standings", f"{TOURNAMENT}/progress", f"{TOURNAMENT}/events",
        f"{TOURNAMENT}/stream", f"{TOURNAMENT}/audit",
    )],
    *[(f"GET {path}?as=all", None, {"operator"})
      for path in (MATCH, f"{MATCH}/events", f"{MATCH}/replay", DISPUTE)],
    ("GET /v1/me", None, SIGNED_IN),
    ("GET /v1/disputes", None, {"operator"}),
    ("GET /v1/disputes?tournament={tournament_id}", None, OFFICIALS),
    (f"GET {TOURNAMENT}/invites", None, HOSTS),
    ("POST /v1/players", {"name": "New"}, ANYONE),
    ("POST /v1/qr", {"text": "x"}, ANYONE),
    ("POST /v1/games/fuksimatrikkeli/score", {"groups": [1]}, ANYONE),
    ("POST /v1/telegram", {"update_id": 1}, set()),
    ("POST /v1/matches", {"game": "insinooriksi", "seats": 2}, SIGNED_IN),
    ("POST /v1/decks", b"group,tapahtumateho,hinausmomentti,pohina,aritmemetiikka\nQ,9,0,0,0\n", SIGNED_IN),
    ("POST /v1/tournaments", NEW_TOURNAMENT, SIGNED_IN),
    (f"POST {MATCH}/commands", {"type": "move", "prompt": 1, "choices": ["home"]}, {"player"}),
    (f"POST {MATCH}/commands", {"type": "join"}, {"player"}),
    (f"POST {MATCH}/commands", {"type": "add_bot", "strategy": "random"}, set()),
    (f"POST {MATCH}/commands", {"type": "pause"}, OFFICIALS),
    (f"POST {MATCH}/disputes", {"seq": 1, "reason": "Why?"}, OFFICIALS | {"player"}),
    (f"POST {DISPUTE}/statements", {"text": "So."}, OFFICIALS | {"player"}),
    (f"POST {DISPUTE}/rulings", {"type": "dismiss", "reason": "No."}, OFFICIALS),
    (f"POST {MATCH}/docket/removals", {"docket_seq": 2}, {"operator"}),
    (f"POST {TOURNAMENT}/entrants/import?dry_run=true", b"name\nWappu\n", HOSTS),
    (f"POST {TOURNAMENT}/commands", {"type": "pause"}, OFFICIALS),
    *[(f"POST {TOURNAMENT}/commands", {"type": command}, HOSTS)
      for command in ("pair_round", "finish", "add_bot")],
    (f"POST {MATCH}/commands", {"type": "abort"}, OFFICIALS),
    ("DELETE /v1/decks/{deck_id}/names", None, {"player", "operator"}),
    (f"DELETE {TOURNAMENT}/entrants/{{entrant_id}}/personal-data", None, {"operator"}),
    ("DELETE /v1/players/{player_id}/personal-data", None, {"player", "operator"}),
    ("POST /v1/me/token", None, PLAYERS),
]  # fmt: skip


def test_every_route_has_a_case():
    assert {request.partition("?")[0] for request, _, _ in CASES} == set(ROUTES)


@pytest.fixture
def evening(database_url, tmp_path):
    with Node(tmp_path, database_url, env={"KILTIS_TELEGRAM_SECRET": "only-telegram-knows"}) as node:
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
            "game": "insinooriksi",
            "game_id": "insinooriksi",
            "asset": "start.js",
            "name:path": "account.html",
        }
        roles = {"spectator": node.spectator, "impostor": Client(node.url, "wrong"), "stranger": stranger}
        yield ids, roles | {"host": host, "referee": referee, "player": player, "operator": node.operator}


def status_for(client, request, body, ids):
    method, path = re.sub(r"\{(.+?)\}", lambda name: ids[name[1]], request).split(" ")
    with send_request(client, method, path, body) as connection:
        return status_of(connection)


def test_each_route_lets_in_exactly_those_it_is_for(evening):
    ids, roles = evening
    wrong = []
    for request, body, expected in CASES:
        statuses = {role: status_for(client, request, body, ids) for role, client in roles.items()}
        let_in = {role for role, status in statuses.items() if status not in (401, 403)}
        # A 400 or 404 would mean that the request never reached the guard.
        if let_in != expected or not {400, 404, 405, 500}.isdisjoint(statuses.values()):
            wrong.append((request, body, statuses))
    assert wrong == []
