"""Streams from before every command was signed are signed once, as they stand."""

from kiltis_domain.verification.reading import any_record_from, keys_from
from kiltis_domain.verification.stream_check import check_stream_record
from kiltis_infra.evidence.signatures import is_signed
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
