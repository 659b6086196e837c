"""JSON files as people save them: in any usual encoding, pretty-printed or not, one value or many."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from kiltis_domain.verification.reading import Unreadable
from kiltis_domain.verification.strict import unique_keys

LARGEST_VALUE = 64 * 2**20
_CHUNK = 2**18

# Files joined end to end have a byte-order mark between their values.
_gap = re.compile("[ \t\r\n\ufeff]*")
_stray_byte = re.compile("[\udc80-\udcff]")
_decode = json.JSONDecoder(object_pairs_hook=unique_keys).raw_decode


def as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    encoding = json.detect_encoding(file.peek(4)[:4])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    return io.TextIOWrapper(file, encoding, errors)


def json_values(text: io.TextIOBase) -> Iterator[tuple[int, Any]]:
    """Each top-level value with the line that it starts on. Memory holds one value, not the file."""
    held, line, exhausted = "", 1, False
    while True:
        start = _end_of_gap(held)
        held, line = held[start:], line + held.count("\n", 0, start)
        if exhausted and not held:
            return
        try:
            value, end = _decode(held)
        except json.JSONDecodeError as error:
            if exhausted or len(held) > LARGEST_VALUE:
                raise Unreadable(_complaint(error, line, exhausted)) from None
            # Doubling keeps the retries linear in the value's length.
            more = text.read(max(_CHUNK, len(held)))
            held, exhausted = held + _stray_byte.sub(_as_windows_1252, more), not more
        except RecursionError:
            raise Unreadable(f"The JSON at line {line} is nested too deep.") from None
        except ValueError as error:
            raise Unreadable(f"The JSON at line {line} cannot be read one way only: {error}.") from None
        else:
            yield line, value
            held, line = held[end:], line + held.count("\n", 0, end)


def _end_of_gap(text: str) -> int:
    gap = _gap.match(text)
    return gap.end() if gap else 0


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def _complaint(error: json.JSONDecodeError, first_line: int, exhausted: bool) -> str:
    line = first_line + error.lineno - 1
    if error.pos and (error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")):
        if exhausted:
            return f"The file is cut off: it ends inside the JSON that starts on line {first_line}."
        return f"The JSON at line {first_line} is longer than {LARGEST_VALUE // 2**20} MiB."
    found = error.doc[error.pos : error.pos + 20]
    return f"Line {line} is not JSON at column {error.colno}, where it has {found!r}.{_advice(error)}"


def _advice(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    # Python 3.13 points at such a comma, and earlier versions at the bracket after it.
    if re.match(r",\s*[\]}]", after) or (before.endswith(",") and after.startswith(("]", "}"))):
        return " Remove the comma before the closing bracket."
    if after.startswith(("//", "/*")):
        return " JSON has no comments: remove it."
    return " Remove the ``` lines around the JSON." if after.startswith("```") else ""
