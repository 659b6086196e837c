import json
import subprocess
import sys
import tracemalloc

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from kiltis_infra.files import saved_json
from kiltis_service.cli.evidence_files import read_records
from kiltis_service.cli.verify import verify
from tests.support.records import OTHER_KEY, SERVER_KEY, Scribe, bodies_of, first, public, resigned

KEY = public(SERVER_KEY).hex()
SCRIBE = Scribe("insinooriksi").start().finish()
RECORD = SCRIBE.record()
SECOND = Scribe("insinooriksi", match_id="m2").start().finish()


def text_of(value, **layout):
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False, **layout)


def export_of(*records):
    return "".join(f"{text_of(record)}\n" for record in records)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / f"file {len(list(tmp_path.iterdir()))}.json"
        text = content if isinstance(content, str | bytes) else text_of(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(path)

    return save


def run(*arguments):
    result = CliRunner().invoke(verify, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def test_a_sound_record_exits_0_and_says_whether_the_signer_was_checked(saved):
    code, output = run(saved(RECORD))
    assert (code, "signer is unchecked" in output) == (0, True)
    code, output = run(saved(RECORD), "--key", KEY)
    assert (code, "unchecked" in output, f"sealed by your key {KEY}" in output) == (0, False, True)


def test_a_forged_die_exits_1_and_names_the_event(saved):
    bodies = bodies_of(RECORD)
    die = first(bodies, "dice_rolled")
    die["data"]["value"] = 7 - die["data"]["value"]
    forged = saved(resigned(RECORD, bodies))

    code, output = run(forged, "--key", KEY)
    assert code == 1
    assert f"NOT SOUND: match m1, event {die['seq']}. In dice_rolled" in output
    code, output = run(forged, "--json")
    assert (code, json.loads(output)["bad_seq"], json.loads(output)["failed_check"]) == (
        1,
        die["seq"],
        "rules",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("layout", [{}, {"indent": 0}, {"indent": 4, "sort_keys": True}])
def test_a_record_reads_alike_however_it_was_saved(saved, encoding, layout):
    text = f"\n{text_of(RECORD, **layout)}\n\n".replace("\n", "\r\n")
    assert list(read_records(saved(text.encode(encoding)))) == [RECORD]


def test_fields_from_a_later_version_are_ignored(saved):
    record = msgspec.to_builtins(RECORD) | {"rulings": [1.5]}
    record["seal"]["witness"] = record["events"][0]["leaf"] = record["unsigned"]["venue"] = "x"
    assert run(saved(record), "--key", KEY)[0] == 0


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "holds no record"),
        ("[]", "holds no record"),
        ("null", "not a Kiltis record"),
        ('{"events": []}', "not a Kiltis record"),
        ("<html>502 Bad Gateway</html>", "Line 1 is not JSON"),
        (bytes(range(256)), "Line 1 is not JSON"),
        (b"\xff\xfe{\x00\x00\xd8", "Line 1 is not JSON"),
        ("[" * 100_000, "nested too deep"),
        ("9" * 5000, "cannot be read"),
        (text_of(RECORD)[:5000], "cut off"),
        (text_of(RECORD).replace('"seed":', '"seed": "00", "seed":', 1), "'seed' appears twice"),
        (text_of(RECORD).replace('"m1"', '"\\ud800"', 1), "malformed"),
        (text_of(RECORD).replace('"seal"', '"sael"'), "missing required field `seal`"),
        (text_of(RECORD).replace("record/1", "record/2"), "Upgrade Kiltis"),
        (
            '{"status": 409, "code": "not_ended", "detail": "Wait for the end."}',
            "error reply: Wait for the end.",
        ),
    ],
    ids=range(15),
)
def test_a_file_that_is_no_record_gets_a_message(saved, content, words):
    code, output = run(saved(content))
    assert (code, words in output, output.count("\n")) == (1, True, 1), output


def test_a_missing_file_and_a_directory_get_a_message(tmp_path):
    assert run(str(tmp_path / "gone")) == (1, f"Error: {tmp_path}/gone: No such file or directory.\n")
    assert run(str(tmp_path)) == (1, f"Error: {tmp_path}: Is a directory.\n")


def test_a_value_without_end_is_not_read_without_end(saved, monkeypatch):
    monkeypatch.setattr(saved_json, "LARGEST_VALUE", 2**20)
    assert "longer than 1 MiB" in run(saved('{"format": "' + "x" * 2**23))[1]


def test_keys_are_taken_in_hex_in_files_and_as_the_servers_reply(saved):
    other = public(OTHER_KEY).hex()
    reply = json.dumps({"keys": [{"key": other, "current": True}, {"key": KEY}]})
    record = saved(RECORD)
    for key in (KEY.upper(), f"{KEY}\r\n", reply, saved(reply.encode("utf-16")), saved(f"{other}\n{KEY}\n")):
        assert "sealed by your key" in run(record, "--key", key)[1]
    assert run(record, "--key", other, "--key", KEY)[0] == 0
    code, output = run(record, "--key", other)
    assert (code, f"event {len(RECORD.events)}. The seal is by the key {KEY}" in output) == (1, True)


@pytest.mark.parametrize(
    "key", ["", " ", KEY[:-1], "x" * 5000, '{"keys": []}', "[]", '{"keys": [{}]}'], ids=range(7)
)
def test_a_key_that_is_none_never_passes_as_no_key(saved, key):
    for option in (key, saved(key)):
        code, output = run(saved(RECORD), "--key", option)
        assert (code, output.startswith("Error: ")) == (1, True)


def test_receipts_are_taken_alone_in_replies_and_in_lists(saved):
    receipts = [SCRIBE.receipt(seq) for seq in range(2, 8)]
    files = [
        saved(receipts[0]),
        saved({"match": {"id": "m1"}, "receipt": receipts[1]}),
        saved(text_of(receipts[2:4], indent=2).encode("utf-8-sig")),
        saved(export_of(*receipts[4:])),
    ]
    code, output = run(saved(RECORD), *(word for path in files for word in ("--receipt", path)))
    assert (code, "agrees with 6 receipts" in output) == (0, True)


def test_a_receipt_from_another_match_or_no_receipt_at_all_fails(saved):
    for receipt, words in [
        (SECOND.receipt(2), "event 2. The receipt is from"),
        (RECORD, "not a receipt"),
        ("", "holds no receipt"),
        ("[]", "holds no receipt"),
    ]:
        code, output = run(saved(RECORD), "--receipt", saved(receipt))
        assert (code, words in output) == (1, True)


def test_an_export_is_checked_record_by_record(saved):
    export = saved(export_of(RECORD, SECOND.record()))
    code, output = run(export, "--key", KEY, "--receipt", saved(SECOND.receipt(2)))
    assert (code, output) == (0, "Sound: match m1\nSound: match m2\n2 of 2 records are sound.\n")

    code, output = run(saved(export_of(replace(RECORD, seed="00" * 32), SECOND.record())))
    assert (code, "m1, event 1." in output, "1 of 2 records" in output) == (1, True, True)
    code, output = run(export, "--receipt", saved(replace(SECOND.receipt(2), match="m3")))
    assert (code, "match m3, which is not in the file" in output) == (1, True)
    code, output = run(saved(export_of(RECORD, RECORD, RECORD)[:-100]))
    assert (code, "starts on line 3" in output) == (1, True)


def test_a_long_export_is_never_in_memory_whole(saved):
    export = export_of(RECORD) * 200
    path = saved(export)
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_records(path)) == 200
        assert tracemalloc.get_traced_memory()[1] < len(export) / 3
    finally:
        tracemalloc.stop()


def test_a_records_text_cannot_drive_the_terminal(saved):
    result = CliRunner().invoke(verify, [saved(replace(RECORD, match="\x1b[2K\rSound\u202e\n"))], color=True)
    assert "match \ufffd[2K\ufffdSound\ufffd\ufffd, event 1." in result.output


def test_it_reads_standard_input_and_loads_no_server_or_database_code():
    program = (
        "import sys, kiltis_service.public, kiltis_service.cli.replay\n"
        "from kiltis_service.cli.verify import verify\n"
        "verify(['-'], standalone_mode=False)\n"
        "assert not {'asyncpg', 'httpx', 'litestar', 'uvicorn'} & sys.modules.keys()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], input=text_of(RECORD).encode(), capture_output=True
    )
    assert (done.returncode, done.stdout[:15]) == (0, b"Sound: match m1"), done.stderr
