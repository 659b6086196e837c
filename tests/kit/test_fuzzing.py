import json
import subprocess
import sys
from pathlib import Path

from tests.support.client import play_out, refused, start_match
from tests.support.disputes import dispute
from tests.support.node import Node, clean_environment
from tests.support.tournaments import Desk

SECRET = "fuzzing"
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


def world_in(node):
    """Things in many states for requests to be about, and people to send them."""
    host, guest, forgotten, spare, keeper = node.players(5)
    ended = start_match([host, guest])
    play_out(ended, [host, guest])
    running = start_match([host, guest], "fuksimatrikkeli", move_seconds=None)
    deck = host.post("/v1/decks", host.get("/v1/decks/default") | {"name": "To be erased"})
    fresh, playing, paired = Desk(host, sign_up="open"), Desk(host, mode="online"), Desk(host)
    playing.import_names(7)
    playing.start_round()
    entrant, *_ = paired.import_names(7)
    paired.command("pair_round")
    disputed = [{"match_id": match, "dispute_id": dispute(guest, match)["id"]} for match in (ended, running)]
    token = keeper.post("/v1/tokens", {"name": "To be revoked", "scope": "read"})
    places = [
        {"token_id": token["id"], "webhook_id": "w_none"},
        *disputed,
        *({"tournament_id": desk.id} for desk in (fresh, playing)),
        {"tournament_id": paired.id, "entrant_id": entrant["id"]},
        {"match_id": ended, "deck_id": "default", "game_id": "insinooriksi", "player_id": forgotten.id},
        *({"match_id": host.create(seats=seats), "deck_id": deck["id"]} for seats in (2, 4, 6)),
    ]
    return {
        "places": places,
        "tokens": [each.token for each in (host, host, host, node.operator, node.operator, guest)],
        # What uses its token up, or would be shut out by what other requests do.
        "apart": {
            "/v1/me/token": {"tokens": [spare.token]},
            "/v1/tokens/{token_id}": {"tokens": [keeper.token]},
            "/v1/matches/{match_id}/rematch": {"tokens": [guest.token], "places": disputed},
            "/v1/sign-ins": {"body": {"code": keeper.post("/v1/me/recovery-code")["code"]}},
            "/v1/matches/{match_id}/docket/removals": {"tokens": [node.operator.token], "places": disputed},
            "/v1/tournaments/{tournament_id}/entrants/import": {"places": [{"tournament_id": Desk(host).id}]},
        },
        # Each renaming takes a second, so after the first they come from one who has no name to change.
        "once_accepted": {"PATCH /v1/me": {"tokens": [node.operator.token]}},
        "headers": {"X-Telegram-Bot-Api-Secret-Token": SECRET},
    }


def test_schemathesis_finds_no_server_error_and_no_departure_from_the_document(database_url, tmp_path):
    with Node(tmp_path / "data", database_url, env={"KILTIS_TELEGRAM_SECRET": SECRET}) as node:
        # The fuzzer makes up URLs, and nothing may be sent to them. test_receiver.py covers these routes.
        refused(node.operator.request("GET", "/v1/webhooks"), 403, "webhooks_off")
        paths = node.spectator.get("/openapi.json")["paths"]
        (tmp_path / "world.json").write_text(json.dumps(world_in(node)))
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{node.url}/openapi.json"]
        command += ["--checks", CHECKS, "--phases", "examples,coverage,fuzzing", "--max-examples", "10"]
        command += ["--seed", "1", "--generation-database", "none", "--suppress-health-check", "all"]
        hooks = str(Path(__file__).with_name("fuzzing_hooks.py"))
        environment = clean_environment(SCHEMATHESIS_HOOKS=hooks, no_proxy="*")
        run = subprocess.run(
            command, capture_output=True, text=True, cwd=tmp_path, env=environment, timeout=220
        )

    assert run.returncode == 0, run.stdout + run.stderr
    assert '"level": "error"' not in node.log, node.log

    never_accepted = {each["operationId"] for path in paths.values() for each in path.values()}
    for path, method, status, code in map(json.loads, (tmp_path / "replies.jsonl").read_text().splitlines()):
        operation = paths[path][method]
        if status < 300:
            never_accepted.discard(operation["operationId"])
        elif status != 304:  # "Not modified" is no refusal, and has no code.
            assert code in operation["responses"][str(status)]["x-codes"], (path, method)
    assert never_accepted == {
        each["operationId"]
        for path in paths
        if path.startswith("/v1/webhooks")
        for each in paths[path].values()
    }
