"""The files that `kiltis verify` and `kiltis replay` read, and how text from them reaches a terminal."""

import io
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from kiltis_domain.proof.signed import Receipt
from kiltis_domain.verification.reading import (
    Unreadable,
    any_record_from,
    keys_from,
    receipts_from,
)
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.stream_records import AnyRecord, matches_in
from kiltis_domain.verification.strict import from_hex
from kiltis_infra.files.saved_json import as_text, json_items, json_values

_LARGEST_KEY_FILE = 2**20
# gzip, zip, zstd, xz and bzip2.
_COMPRESSED = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zX", b"BZh")
# Controls, direction overrides, lone surrogates and line separators.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Emoji and some scripts are spelt with these.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def read_records(path: str) -> Iterator[Record]:
    """The matches in a file of any records. Never nothing."""
    matches = (match for record in read_any_records(path) for match in matches_in(record))
    if (first := next(matches, None)) is None:
        raise click.ClickException(plain(f"{path}: The file holds no ended match."))
    yield first
    yield from matches


def read_any_records(path: str) -> Iterator[AnyRecord]:
    """One record, an export of one to a line, or a JSON list of them. Never nothing."""
    with _opened(path) as text:
        found = False
        for line, item in json_items(text):
            try:
                record = any_record_from(item)
            except Unreadable as error:
                raise Unreadable(f"Line {line}: {error}" if found else str(error)) from None
            found = True
            yield record
        if not found:
            raise Unreadable("The file holds no record.")


def read_receipts(path: str) -> list[Receipt]:
    with _opened(path) as text:
        receipts = [receipt for _, item in json_items(text) for receipt in receipts_from([item])]
        if not receipts:
            raise Unreadable("The file holds no receipt.")
        return receipts


def read_hex(option: str, given: str) -> bytes:
    """It may be pasted with spaces, or in capitals."""
    if (value := from_hex("".join(given.split()).strip("'\"").lower(), 32)) is None:
        raise click.ClickException(plain(f"{option} {given[:80]!r}: It must be 64 hex digits."))
    return value


def read_keys(option: str) -> list[bytes]:
    """Keys in hex or the reply of /v1/keys, given in place or as the name of a file."""
    try:
        return _keys_in(option)
    except Unreadable as error:
        if not _names_a_file(option):
            raise click.ClickException(
                plain(f"--key {option[:80]!r}: {error} No file has that name.")
            ) from None
    with _opened(option) as text:
        return _keys_in(text.read(_LARGEST_KEY_FILE))


def plain(text: str) -> str:
    """Text that cannot move the cursor, start a line or reverse one, and that the terminal can encode."""
    safe = "".join(
        sign if sign in _JOINERS or unicodedata.category(sign) not in _UNPRINTABLE else "\ufffd"
        for sign in text
    )
    encoding = sys.stdout.encoding or "utf-8"
    return safe.encode(encoding, "replace").decode(encoding)


def show(line: str = "", **style: Any) -> None:
    click.secho(plain(line), **style)


def _keys_in(text: str) -> list[bytes]:
    if text.lstrip().startswith(("{", "[", '"')):
        return [key for _, value in json_values(io.StringIO(text)) for key in keys_from(value)]
    return keys_from(text.split() or [""])


def _names_a_file(option: str) -> bool:
    try:
        return option == "-" or (bool(option) and Path(option).exists())
    except OSError:
        return False


@contextmanager
def _opened(path: str) -> Iterator[io.TextIOWrapper]:
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            if file.peek(4).startswith(_COMPRESSED):
                raise Unreadable("The file is compressed. Unpack it first. A workbook is no record.")
            yield as_text(file)
    except OSError as error:
        raise click.ClickException(plain(f"{path}: {error.strerror}.")) from None
    except Unreadable as error:
        raise click.ClickException(plain(f"{path}: {error}")) from None
