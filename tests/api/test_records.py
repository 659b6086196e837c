import asyncio
import json

import asyncpg
import pytest

from kiltis_domain.games.registry import GAMES
from kiltis_service.api.records import EXPORTS_PER_CALLER
from kiltis_service.app import create_app
from kiltis_service.public import verify_record
from kiltis_service.records import export
from kiltis_service.settings import Settings
from kiltis_service.wiring import open_services
from tests.support import second_verifier
from tests.support.client import eventually, play_out, refused, start_match
from tests.support.node import kiltis


def record_of(node, match):
    return node.spectator.get(f"/v1/matches/{match}/record")


def exported(client, **query):
    reply = client.request("GET", "/v1/records", **query)
    assert (reply.status_code, reply.headers["content-type"]) == (200, "application/x-ndjson"), reply.text
    return [json.loads(line) for line in reply.content.splitlines()]


def exported_ids(client, **query):
    return [record["match"] for record in exported(client, **query)]


def finished(player, game="insinooriksi", **fields):
    match = start_match([player], game, bots=["random"], **fields)
    player.command(match, "resign")
    return match


def aborted(player):
    match = player.create()
    player.command(match, "join")
    player.command(match, "abort")
    return match


@pytest.mark.parametrize("game", GAMES)
def test_a_record_is_withheld_until_the_end_and_then_verifies_with_every_receipt(service, game):
    players = service.players(2)
    match = start_match(players, game, bots=["greedy"])
    for caller in (players[0], service.operator):
        refused(caller.request("GET", f"/v1/matches/{match}/record"), 409, "match_not_ended")
    receipts = play_out(match, players)

    record, keys = record_of(service, match), service.spectator.get("/v1/keys")
    verdict = verify_record(record, keys=keys, receipts=receipts)
    assert (verdict.sound, verdict.signer_checked) == (True, True), verdict
    assert verdict.checked.receipt_signatures == len(receipts)
    draws = second_verifier.verify(record, [keys["keys"][0]["key"]], receipts)
    assert game not in second_verifier.GAMES or draws.total() == verdict.checked.draws
    assert record["unsigned"]["seat_names"] == ["Fuksi 0", "Fuksi 1", "Greedy bot 2"]
    assert "Fuksi 0" not in json.dumps(record | {"unsigned": None})


def test_matches_that_the_clock_or_a_referee_ended_verify(service):
    players = service.players(2)
    expired = players[0].create(lobby_seconds=1)
    interrupted = start_match(players, move_seconds=1)
    eventually(lambda: any(event["data"].get("by") == "timeout" for event in players[0].events(interrupted)))
    for command in ("pause", "resume", "abort"):
        service.operator.command(interrupted, command)
    eventually(lambda: players[0].match(expired)["status"] == "aborted")

    for match in (expired, interrupted):
        assert verify_record(record_of(service, match), keys=service.spectator.get("/v1/keys")).sound


def test_records_and_receipts_outlive_a_key_rotation(own_service, tmp_path):
    player = own_service.player()
    old = finished(player)
    old_record = record_of(own_service, old)
    spanning = start_match([player], bots=["random"])
    receipts = [player.move(spanning, "home")["receipt"]]

    assert kiltis("rotate", "signing-key", "--data-dir", own_service.data_dir).returncode == 0
    own_service.restart()
    receipts += play_out(spanning, [player])

    keys = own_service.spectator.get("/v1/keys")
    current, former = (key["key"] for key in keys["keys"])
    assert record_of(own_service, old) == old_record
    assert (old_record["public_key"], record_of(own_service, spanning)["public_key"]) == (former, current)
    assert verify_record(old_record, keys=current).failed_check == "seal"

    (tmp_path / "receipts.json").write_text(json.dumps(receipts))
    everything = own_service.spectator.request("GET", "/v1/records").text
    options = ["--key", json.dumps(keys), "--receipt", tmp_path / "receipts.json"]
    done = kiltis("verify", "-", *options, input=everything)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 of 2 records are sound."), done


def test_the_export_holds_ended_matches_newest_first_and_can_be_filtered(service):
    player, anyone = service.player(), service.spectator
    oldest, middle, newest = finished(player), aborted(player), finished(player, "fuksimatrikkeli")
    start_match([player], bots=["random"])
    when = anyone.match(middle)["created_at"]

    def ids(**query):
        return exported_ids(anyone, player=player.id, **query)

    assert exported(anyone, player=player.id) == [record_of(service, m) for m in (newest, middle, oldest)]
    assert ids(status="finished") == [newest, oldest]
    assert ids(game="insinooriksi") == [middle, oldest]
    assert ids(since=when) == [newest, middle]
    assert ids(until=when) == ids(after=middle) == ids(after=newest, until=when) == [oldest]
    assert ids(after=newest, limit=1) == [middle]
    assert ids(until="0001-01-01T00:00:00+23:00") == ids(since="9999-12-31T23:59:59-23:00") == []
    assert ids(until="9999-12-31T23:59:59-23:00") == [newest, middle, oldest]


def test_an_unlisted_match_is_exported_only_to_its_own_people(service):
    host, player, stranger = service.players(3)
    match = host.create(visibility="unlisted")
    since = player.command(match, "join")["match"]["created_at"]
    host.command(match, "abort")

    for caller in (host, player, stranger, service.spectator):
        for query in ({"since": since}, {"player": player.id}):
            assert (match in exported_ids(caller, **query)) == (caller in (host, player))


def test_a_tournaments_tables_are_exported_to_its_host_even_if_unlisted(service):
    host = service.player()
    finished(host)
    wanted = {"name": "Wappucup", "game": "insinooriksi", "table_size": 2, "visibility": "unlisted"}
    tournament = host.post("/v1/tournaments", wanted | {"rounds": 1})["id"]
    for command in ({"type": "add_bot", "count": 6}, {"type": "pair_round"}, {"type": "start_round"}):
        shown = host.post(f"/v1/tournaments/{tournament}/commands", command)["tournament"]
    tables = {table["match"] for table in shown["rounds"][0]["tables"]}

    eventually(lambda: len(exported_ids(host, tournament=tournament)) == 3)
    records = exported(host, tournament=tournament)
    newest, *rest = (record["match"] for record in records)
    assert {newest, *rest} == tables
    assert all(verify_record(record).sound for record in records)
    assert exported_ids(host, tournament=tournament, after=newest, game="insinooriksi") == rest
    for query in ({"status": "aborted"}, {"game": "fuksimatrikkeli"}, {"player": host.id}):
        assert exported_ids(host, tournament=tournament, **query) == []
    for stranger in (service.player(), service.spectator):
        assert exported_ids(stranger, tournament=tournament) == []


def test_an_export_longer_than_a_page_holds_every_match_once(service):
    player = service.player()
    matches = [aborted(player) for _ in range(export.IDS_PER_PAGE + 2)]
    assert exported_ids(player, player=player.id) == matches[::-1]


@pytest.mark.parametrize(
    ("query", "status", "code"),
    [
        ({"game": "kyykka"}, 422, "unknown_game"),
        ({"status": "running"}, 400, "malformed_request"),
        ({"since": "2026-09-01T18:00:00"}, 400, "malformed_request"),
        ({"after": "m_none"}, 400, "malformed_request"),
        ({"tournament": "t_none"}, 404, "not_found"),
        ({"limit": 0}, 400, "malformed_request"),
    ],
)
def test_a_bad_filter_is_refused_before_the_export_begins(service, query, status, code):
    assert next(iter(query)) in refused(
        service.spectator.request("GET", "/v1/records", **query), status, code
    )


def test_the_services_own_verdict_shows_a_store_that_was_tampered_with(own_service):
    player = own_service.player()
    honest, altered, unsealed = (finished(player) for _ in range(3))
    own_service.stop()

    async def tamper_and_check():
        owner = await asyncpg.connect(own_service.database_url)
        await owner.execute("ALTER TABLE events DISABLE TRIGGER USER")
        await owner.execute("UPDATE events SET hash = sha256(hash) WHERE stream = $1 AND seq = 7", altered)
        await owner.execute("UPDATE events SET key_id = NULL, signature = NULL WHERE stream = $1", unsealed)
        await owner.close()
        settings = Settings(database_url=own_service.database_url, data_dir=own_service.data_dir)
        async with open_services(settings) as services:
            logs = [await services.match_reader.cache.load(match) for match in (honest, altered, unsealed)]
            return [await services.records.verdict(log) for log in logs]

    verdicts = asyncio.run(tamper_and_check())
    assert [verdict.failed_check for verdict in verdicts] == [None, "chain", "seal"]
    assert (verdicts[0].signer_checked, verdicts[1].bad_seq) == (True, 7)


def test_exports_are_limited_per_caller_and_never_look_whole_when_the_node_stops(service):
    player = service.player()
    for _ in range(2):
        aborted(player)

    async def export_while_stopping():
        settings = Settings(database_url=service.database_url, data_dir=service.data_dir)
        async with open_services(settings) as services:
            app, sent, reading = create_app(services), asyncio.Queue(), asyncio.Event()

            async def send(message):
                sent.put_nowait(message)
                if message.get("more_body"):
                    await reading.wait()

            async def export():
                query = f"player={player.id}".encode()
                scope = {"type": "http", "method": "GET", "path": "/v1/records", "query_string": query}
                task = asyncio.create_task(app(scope | {"headers": []}, asyncio.Event().wait, send))
                return task, (await sent.get())["status"]

            exports = []
            for _ in range(EXPORTS_PER_CALLER):
                exports.append((await export())[0])
                assert (await sent.get())["more_body"]
            assert (await export())[1] == 429
            assert b"4 streams open" in (await sent.get())["body"]

            services.readers.stop()
            reading.set()
            await asyncio.gather(*exports)
            assert sent.empty(), "neither a second record nor the end of the body"
            assert (await export())[1] == 200

    asyncio.run(export_while_stopping())
