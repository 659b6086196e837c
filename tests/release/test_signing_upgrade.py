"""Streams from before every command was signed are signed once, as they stand."""

from kiltis_domain.verification.reading import any_record_from, keys_from
from kiltis_domain.verification.stream_check import check_stream_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support.client import start_match
from tests.support.node import Node, kiltis
from tests.support.postgres import sql
from tests.support.release import hold_clocks


def test_they_get_records_with_no_new_event_and_are_never_signed_again(release, database_url, tmp_path):
    release.restore(database_url, tmp_path)
    hold_clocks(database_url)
    storage = ("--database-url", database_url, "--data-dir", tmp_path)
    events = sql(database_url, "SELECT * FROM events ORDER BY stream, seq")
    streams = [row[0] for row in sql(database_url, "SELECT stream FROM seeds WHERE stream ~ '^[td]_'")]
    assert "Unsigned until the first start" in kiltis("check", *storage, *streams, check=True).stdout

    with Node(tmp_path, database_url) as node:
        for stream in streams:
            path = f"/v1/tournaments/{stream}" if stream[0] == "t" else f"/v1/matches/{stream[2:]}/docket"
            record = any_record_from(node.spectator.get(f"{path}/record"))
            verdict = check_stream_record(record, is_signed, keys=keys_from(release.story["keys"]))
            assert (verdict.sound, verdict.signer_checked) == (True, True), verdict.reason
    assert sql(database_url, "SELECT * FROM events ORDER BY stream, seq") == events

    # Somebody with the database makes a stream look old again, so that what they wrote in it gets signed.
    sql(database_url, "UPDATE upgrade_signatures SET key_id = NULL WHERE stream = $1", streams[0])
    checked = kiltis("check", *storage, *streams)
    assert (checked.returncode, checked.stdout.count("seal from the upgrade is missing")) == (1, 1)
    refusal = kiltis("serve", *storage, "--port", "0")
    assert (refusal.returncode, "somebody has edited the database" in refusal.stderr) == (1, True)
    assert "delete keys/public.keys" in checked.stdout


def test_an_edit_is_not_signed_as_old_where_the_secrets_are_in_variables(database_url, tmp_path):
    env = {"KILTIS_SIGNING_KEY": "ab" * 32, "KILTIS_OPERATOR_TOKEN": "cd" * 32}
    with Node(tmp_path / "kept", database_url, env=env) as node:
        matches = [start_match(node.players(2)) for _ in range(2)]
    make_old = """INSERT INTO upgrade_signatures (stream, seq, hash)
        SELECT stream, seq, hash FROM events WHERE stream = $1 ORDER BY seq DESC LIMIT 1"""
    # One old stream among new ones shows in the database. All of them show only in the directory.
    for match, directory, reason in zip(matches, ("fresh", "kept"), ("served since", "before"), strict=True):
        sql(database_url, make_old, match)
        storage = ("--database-url", database_url, "--data-dir", tmp_path / directory)
        refusal = kiltis("serve", *storage, "--port", "0", env=env)
        assert (refusal.returncode, reason in refusal.stderr) == (1, True), refusal.stderr
