"""JSON that is large, or far larger parsed than written."""

import gzip
import io
import json
import tracemalloc

import msgspec
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from kiltis_domain.verification import strict
from kiltis_infra.files import saved_json
from kiltis_infra.files.saved_json import UnreadableJson, json_items
from kiltis_service.cli.main import kiltis
from kiltis_service.public import Unreadable, verify_record
from tests.support.records import Scribe, bodies_of, resigned

RECORD = Scribe("insinooriksi").start().finish().record()
TEXT = msgspec.json.encode(RECORD).decode()
BULK = f"[{'[],' * 1_000_000}[]]"
NESTED = f'{TEXT[:-1]},"later":{BULK}}}'

texts = st.text('a"\\,:[{\n', max_size=5)
values = st.recursive(
    texts | st.integers(-999, 999) | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


def in_bodies(count, lists):
    bodies = bodies_of(RECORD)
    for body in bodies[1 : 1 + count]:
        body["data"]["later"] = [[]] * lists
    return msgspec.json.encode(resigned(RECORD, bodies)).decode()


@pytest.mark.parametrize(
    ("command", "make", "words"),
    [
        ("verify bulk", lambda: BULK, "not a Kiltis record"),
        ("verify bulk", lambda: NESTED, "over 500000 values"),
        ("verify bulk", lambda: in_bodies(1, 1_000_000), "event 2. Its body is malformed: it holds over"),
        ("verify bulk", lambda: in_bodies(30, 10_000), "unknown field `later`"),
        ("replay bulk", lambda: NESTED, "over 500000 values"),
        ("verify record --earlier bulk", lambda: NESTED, "over 500000 values"),
        ("verify record --receipt bulk", lambda: BULK, "not a receipt"),
        ("verify record --key bulk", lambda: BULK, "over 500000 values"),
    ],
)
def test_bulk_is_refused_without_being_built(tmp_path, monkeypatch, command, make, words):
    monkeypatch.chdir(tmp_path)
    size = (tmp_path / "bulk").write_text(make())
    (tmp_path / "record").write_text(TEXT)
    CliRunner().invoke(kiltis, [command.split()[0], "--help"])  # Imports are not what is measured.
    tracemalloc.start()
    try:
        result = CliRunner().invoke(kiltis, command.split(), catch_exceptions=False)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (result.exit_code, words in result.output) == (1, True), result.output
    assert peak < 10 * size


def test_the_public_function_refuses_it_too():
    with pytest.raises(Unreadable, match="over 500000 values"):
        verify_record(NESTED)
    with pytest.raises(Unreadable, match="several JSON values"):
        verify_record("[] " * 1_000_000)


def test_a_record_with_more_values_than_the_least_allowance_is_read(monkeypatch):
    monkeypatch.setattr(saved_json, "MOST_VALUES", 10)
    assert verify_record(TEXT).sound


def test_a_compressed_record_is_called_that(tmp_path):
    (tmp_path / "record").write_bytes(gzip.compress(TEXT.encode()))
    assert "compressed. Unpack it" in CliRunner().invoke(kiltis, ["verify", str(tmp_path / "record")]).output


@given(values, st.integers(1, 9))
def test_values_are_counted_outside_strings_wherever_a_piece_ends(value, piece):
    def marks(value):
        if isinstance(value, dict):
            return max(1, 2 * len(value)) + sum(map(marks, value.values()))
        return max(1, len(value)) + sum(map(marks, value)) if isinstance(value, list) else 0

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(strict, "_PIECE", piece)
        assert strict.values_in(json.dumps(value)) == marks(value)


@given(st.lists(values, max_size=6), st.sampled_from([None, 2]), st.integers(1, 9))
def test_a_lists_items_are_read_wherever_a_chunk_ends(items, indent, chunk):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(saved_json, "_CHUNK", chunk)
        read = json_items(io.StringIO(json.dumps(items, indent=indent) * 2))
        assert [item for _, item in read] == items * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[{},\n {},\n]", "Line 3 is not JSON at column 1.*Remove the comma"),
        ("[{}\n  {}]", "Line 2 is not JSON at column 3"),
        ('[{},\n  {"a": x}]', "Line 2 is not JSON at column 9"),
        ("[{} // one\n]", "no comments"),
        ("\n[{},\n", "cut off.*line 2"),
        ('{"a": "b\n', "cut off.*line 1"),
    ],
)
def test_a_slip_in_a_list_is_placed(text, words):
    with pytest.raises(UnreadableJson, match=words):
        list(json_items(io.StringIO(text)))
