"""A record with signed moves that a real service once gave out. It has to keep verifying."""

import json
from pathlib import Path

import pytest

from kiltis_service.public import verify_record
from tests.support import second_verifier

FOLDER = Path(__file__).parents[1] / "fixtures" / "records" / "signed"
RECORD, RECEIPTS, KEYS = (
    json.loads((FOLDER / f"{name}.json").read_bytes())
    for name in ("fuksimatrikkeli", "fuksimatrikkeli.receipts", "keys")
)
BODIES = [json.loads(event["body"]) for event in RECORD["events"]]
HOSTS_KEY, GUESTS_KEY = (body["data"]["key"] for body in BODIES if "key" in body["data"])
SERVER_KEYS = [key["key"] for key in KEYS["keys"]]


def test_the_guest_signed_every_move_and_the_resignation():
    commitment = BODIES[0]["data"]["commitment"]
    verdict = verify_record(
        RECORD, keys=KEYS, receipts=RECEIPTS, commitment=commitment, player_keys=GUESTS_KEY
    )
    (report,) = verdict.player_keys
    assert (verdict.sound, verdict.signer_checked, len(report.timeouts)) == (True, True, 1)
    assert [BODIES[seq - 1]["type"] for seq in report.signed] == ["move_made"] * 6 + ["seat_forfeited"]
    assert second_verifier.verify(RECORD, SERVER_KEYS, RECEIPTS, commitment=commitment, player_key=GUESTS_KEY)


def test_the_hosts_first_move_is_unproven():
    seq, verdict = RECEIPTS[1]["seq"], verify_record(RECORD, player_keys=HOSTS_KEY)
    assert (verdict.failed_check, verdict.bad_seq, verdict.player_keys[0].unproven) == (
        "unproven",
        seq,
        (seq,),
    )
    with pytest.raises(second_verifier.Rejected, match=f"^unproven {seq}$"):
        second_verifier.verify(RECORD, SERVER_KEYS, player_key=HOSTS_KEY)
