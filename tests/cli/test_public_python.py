import json
import re
from pathlib import Path

import msgspec
import pytest

from kiltis_service.public import OfflineMatch, Refusal, Unreadable, verify_record
from tests.support.records import OTHER_KEY, SERVER_KEY, Scribe, public

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")
SCRIBE = Scribe("insinooriksi").start().finish()
TEXT = msgspec.json.encode(SCRIBE.record()).decode()


def test_the_examples_print_what_the_page_says(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "tests" / "fixtures" / "records")
    examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == PAGE.count("```python") > 0
    for code, printed in examples:
        exec(code, {})
        assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    "record", [TEXT, TEXT.encode("utf-16"), json.loads(TEXT)], ids=["text", "bytes", "parsed"]
)
def test_a_record_is_taken_as_text_as_bytes_or_parsed(record):
    reply = {"receipt": msgspec.to_builtins(SCRIBE.receipt(2))}
    verdict = verify_record(record, keys=public(SERVER_KEY).hex(), receipts=[reply])
    assert (verdict.sound, verdict.signer_checked, verdict.checked.receipts) == (True, True, 1)
    assert verify_record(record, keys=[public(OTHER_KEY).hex()]).failed_check == "seal"


def test_one_receipt_needs_no_list_around_it():
    receipt = msgspec.to_builtins(SCRIBE.receipt(2))
    for given in (receipt, {"receipt": receipt}):
        assert verify_record(TEXT, receipts=given).checked.receipts == 1


@pytest.mark.parametrize(
    "given",
    [
        {"record": ""},
        {"record": TEXT * 2},
        {"record": {}},
        {"keys": []},
        {"keys": ""},
        {"receipts": [{}]},
        {"commitment": ""},
        {"player_keys": "ab"},
        {"player_keys": [b"short"]},
    ],
)
def test_what_is_no_record_key_or_receipt_is_unreadable(given):
    with pytest.raises(Unreadable):
        verify_record(**{"record": TEXT} | given)


def test_an_illegal_move_offline_is_refused_with_the_apis_code():
    with pytest.raises(Refusal) as refused:
        OfflineMatch("insinooriksi", [None, "random"], seed="wappu").move(0, ["sauna"])
    assert refused.value.code.slug == "illegal_move"
