"""A tournament's record from the real service, and what somebody with only the database can do to it."""

import json
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from nacl.signing import SigningKey

from kiltis_domain.proof import chain
from kiltis_domain.proof.signed import key_id_of, receipt_message, seal_message
from kiltis_domain.verification.reading import any_record_from, keys_from, receipts_from
from kiltis_domain.verification.stream_check import check_stream_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support.client import accepted, eventually, refused, start_match
from tests.support.disputes import dispute, placed, rule
from tests.support.forger import reverse
from tests.support.node import Node, kiltis
from tests.support.postgres import fresh_database, sql
from tests.support.proved_evening import Evening
from tests.support.tournaments import Desk, play_table

INTRUDER = SigningKey(bytes(32))
INTRUDERS_KEY = bytes(INTRUDER.verify_key)


@pytest.fixture(scope="module")
def node(postgres_url, tmp_path_factory):
    with fresh_database(postgres_url) as url, Node(tmp_path_factory.mktemp("proof"), url) as node:
        for table in ("events", "seeds", "public_keys"):
            sql(url, f"DROP TRIGGER append_only ON {table}")
        sql(
            url,
            "INSERT INTO public_keys (key_id, key) VALUES ($1, $2)",
            key_id_of(INTRUDERS_KEY),
            INTRUDERS_KEY,
        )
        yield node


def verdict(node, record, receipts=()):
    keys = keys_from(node.spectator.get("/v1/keys"))
    return check_stream_record(
        any_record_from(record), is_signed, keys=keys, receipts=receipts_from(list(receipts))
    )


def check(node, *streams):
    run = kiltis("check", "--database-url", node.database_url, "--data-dir", node.data_dir, *streams)
    assert run.returncode in (0, 1), run.stderr
    return [line for line in run.stdout.splitlines() if "ound: " not in line and "SOUND" not in line]


def rewrite(node, stream, edit, signatures="kept"):
    """Edit the bodies, and chain them again. Gives the `seq` of the first that changed."""
    url = node.database_url
    (seed,), *_ = sql(url, "SELECT seed FROM seeds WHERE stream = $1", stream)
    rows = sql(url, "SELECT body, hash FROM events WHERE stream = $1 ORDER BY seq", stream)
    bodies, previous, changed = [json.loads(row["body"]) for row in rows], chain.GENESIS, []
    edit(bodies)
    for seq, (body, row) in enumerate(zip(map(msgspec.json.encode, bodies), rows, strict=True), start=1):
        previous = chain.hash_of(previous, chain.leaf_of(chain.salt_of(seed, seq), body))
        if previous != row["hash"]:
            changed.append(seq)
            change, values = "body = $3, hash = $4", [stream, seq, body, previous]
            if signatures == "removed":
                change += ", key_id = NULL, signature = NULL"
            elif signatures == "own":
                change += ", key_id = $5, signature = $6"
                message = receipt_message if stream.startswith("m_") else seal_message
                values += [key_id_of(INTRUDERS_KEY), INTRUDER.sign(message(stream, seq, previous)).signature]
            sql(url, f"UPDATE events SET {change} WHERE stream = $1 AND seq = $2", *values)
    return changed[0]


def last(bodies, event_type):
    return [body["data"] for body in bodies if body["type"] == event_type][-1]


def test_a_whole_evening_verifies_keeps_its_secrets_and_outlasts_erasure(node):
    evening = Evening(node)
    desk, kept = evening.desk, evening.kept
    for name in ("record", "mid_event", "docket", "running_docket"):
        assert verdict(node, kept[name]).sound, name
    assert verdict(node, kept["record"], kept["receipts"]).checked.receipt_signatures == len(kept["receipts"])
    shown = desk.get("/standings")["standings"]
    assert all(
        line.items() <= whole.items() for line, whole in zip(kept["record"]["standings"], shown, strict=True)
    )

    secrets = sql(
        node.database_url, "SELECT seed FROM seeds WHERE stream = ANY ($1)", [desk.id, *evening.running]
    )
    mid_event = json.dumps([kept["mid_event"], kept["running_docket"]])
    assert [seed.hex() in mid_event for (seed,) in secrets] == [False] * 4
    assert not {each["match"] for each in kept["mid_event"]["matches"]} & set(evening.running)
    assert set(kept["record"]["unsigned"]["official_names"].values()) == {"Isäntä", "Tuomari"}
    assert "rigged" not in json.dumps(kept["record"])

    entrant, player = next(iter(evening.players.items()))
    accepted(player.request("DELETE", f"/v1/players/{player.id}/personal-data"))
    accepted(node.operator.request("DELETE", f"{desk.path}/entrants/{entrant}/personal-data"))
    erased = desk.get("/record", by=node.spectator)
    assert kept["record"]["unsigned"]["entrant_names"][entrant] not in json.dumps(erased)
    assert verdict(node, erased, kept["receipts"]).sound
    assert check(node) == []

    ruled, played = kept["docket"]["docket"], kept["record"]["matches"][0]["match"]
    sql(node.database_url, "UPDATE verdicts SET verdict = 'void' WHERE match = $1", ruled[2:])
    (fault,) = check(node, desk.id)
    assert f"official result of {ruled[2:]}" in fault
    seq = rewrite(node, ruled, lambda bodies: reverse(last(bodies, "ruling_made")["result"]))
    assert check(node, ruled) == [f"{ruled}, event {seq}: The signature of its seal does not hold."]
    assert "where the ruling gives" in check(node, desk.id)[0]
    for table in ("events", "seeds"):
        sql(node.database_url, f"DELETE FROM {table} WHERE stream = $1", played)
    assert f"from match {played}, which is missing" in check(node, desk.id)[0]
    sql(node.database_url, "DELETE FROM seeds WHERE stream = $1", desk.id)
    assert "which is missing or has no such table" in check(node, ruled[2:])[0]


def test_no_invite_code_is_in_a_record_and_a_repeat_gets_its_receipt(service):
    desk = Desk(service.player(), format="mixer", table_size=2)
    imported, again = (accepted(desk.upload("name\nA\nB\nC\nD", key="k")) for _ in range(2))
    paired, repeat = (accepted(desk.attempt("pair_round", key="p")) for _ in range(2))
    assert (imported["receipt"], paired["receipt"]) == (again["receipt"], repeat["receipt"])
    record = desk.get("/record", by=service.spectator)
    assert verdict(service, record, [imported, paired]).checked.receipt_signatures == 2
    assert [each["invite"] in json.dumps(record) for each in imported["entrants"]] == [False] * 4
    assert json.loads(record["events"][-1]["body"])["data"]["plan"]

    for _ in range(5):  # more than a caller's share of exports, which a refusal must not use up
        refused(desk.host.request("GET", "/v1/tournaments/t_none/record"), 404, "not_found")
    match = start_match(service.players(2))
    assert "no dispute" in refused(
        desk.host.request("GET", f"/v1/matches/{match}/docket/record"), 404, "not_found"
    )


def test_an_edit_in_the_database_is_found_and_never_signed(node):
    desks = {signatures: Desk(node.player(), table_size=2) for signatures in ("kept", "removed", "own")}
    places = {}
    for signatures, desk in desks.items():
        desk.import_names(2)
        desk.play_paper_round()
        desk.command("add_entrant", name="Late")
        reverse_report = lambda bodies: reverse(last(bodies, "result_reported")["placings"])  # noqa: E731
        places[desk.id] = rewrite(node, desk.id, reverse_report, signatures)

    players = node.players(2)
    match = start_match(players)
    players[0].move(match, "dronk")
    docket = "d_" + dispute(players[0], match)["match"]
    places[match] = rewrite(
        node, match, lambda bodies: last(bodies, "move_made").update(choices=["home"]), "removed"
    )
    places[docket] = rewrite(
        node, docket, lambda bodies: last(bodies, "dispute_opened").update(disputed_seq=2)
    )

    def assert_all_found():
        found = [line.partition(":")[0] for line in check(node, *places)]
        assert found == [f"{stream}, event {seq}" for stream, seq in places.items()]

    assert_all_found()
    for desk in desks["kept"], desks["removed"]:
        assert accepted(desk.attempt("add_entrant", name="Later"))["receipt"]["signature"] == ""
        assert verdict(node, desk.get("/record")).failed_check == "seal"
    desks["own"].command("add_entrant", name="Later")
    node.operator.command(match, "abort")
    assert node.spectator.get(f"/v1/matches/{match}/record")["seal"]["signature"] == ""
    places[match] = node.spectator.match(match)["seq"]
    assert_all_found()
    assert "run `kiltis check`" in node.log


def test_an_edit_that_is_dated_ahead_does_not_pass_as_part_of_the_next_command(node):
    players = node.players(2)
    match = start_match(players, move_seconds=None)
    players[0].move(match, "dronk")

    def edit(bodies):
        bodies[-1]["data"]["choices"] = ["home"]
        bodies[-1]["at"] = f"{datetime.now(UTC) + timedelta(hours=1):%FT%TZ}"

    seq = rewrite(node, match, edit, "own")
    assert node.operator.command(match, "abort")["receipt"]["signature"]
    unsign = "UPDATE events SET key_id = NULL, signature = NULL WHERE stream = $1 AND seq = $2"
    sql(node.database_url, unsign, match, seq)
    (fault,) = check(node, match)
    assert fault.startswith(f"{match}, event {seq}: Its stored receipt is missing.")


def test_a_ruling_is_not_switched_off_by_hiding_it_for_a_moment(node):
    url, desk = node.database_url, Desk(node.player(), table_size=2, mode="online", move_seconds=None)
    players = desk.seat_players(node, 2)
    (table,) = desk.start_round()
    match = table["match"]
    play_table(table, players)
    rule(desk.host, dispute(desk.host, match), "adjust", result=placed((2, 1), (1, 9)))

    def while_hidden(name, where):
        """Gives the table's source, after the service has been made to look at its match again."""
        delivered = lambda: not sql(url, "SELECT FROM outbox WHERE payload = $1", match)  # noqa: E731
        eventually(delivered)
        sql(url, f"CREATE TABLE hidden AS SELECT * FROM {name} WHERE {where}")
        sql(url, f"DELETE FROM {name} WHERE {where}")
        node.restart()
        desk.host = desk.host.at(node)
        sql(
            url,
            "INSERT INTO outbox (topic, payload, stream, seq) VALUES ('result_changed', $1::text, $1, 0)",
            match,
        )
        eventually(delivered)
        sql(url, f"INSERT INTO {name} SELECT * FROM hidden")
        sql(url, "DROP TABLE hidden")
        return desk.table(1, 1)["source"]

    assert while_hidden("verdicts", f"match = '{match}'") == "ruling"
    assert while_hidden("events", f"stream = 'd_{match}' AND seq = 3") == "match"
    (fault,) = check(node, desk.id)
    assert f"d_{match}" in fault
    assert "the tournament has not taken that in" in fault


def test_the_keys_directory_remembers_a_rotated_key(own_service):
    desk = Desk(own_service.player())
    kiltis("rotate", "signing-key", "--data-dir", own_service.data_dir, check=True)
    own_service.restart()
    desk.host = desk.host.at(own_service)
    receipt = accepted(desk.attempt("add_entrant", name="Late"))
    assert verdict(own_service, desk.get("/record"), [receipt]).sound
    assert check(own_service) == []
    (own_service.data_dir / "keys" / "public.keys").unlink()
    assert "not in the keys directory" in check(own_service)[0]
