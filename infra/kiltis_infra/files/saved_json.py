"""JSON files as people save them: in any usual encoding, pretty-printed or not, one value or many."""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from kiltis_domain.remark import FileRemark, Phrase, RemarkCode
from kiltis_domain.verification.reading import Unreadable
from kiltis_domain.verification.strict import unique_keys

LARGEST_VALUE = 64 * 2**20
_CHUNK = 2**18

# Files joined end to end have a byte-order mark between their values.
_gap = re.compile("[ \t\r\n\ufeff]*")
_stray_byte = re.compile("[\udc80-\udcff]")
_NOT_JSON = "Line {line} is not JSON at column {column}, where it has {found}."


class JsonRemark(RemarkCode):
    NOT_JSON = _NOT_JSON
    JSON_TRAILING_COMMA = f"{_NOT_JSON} Remove the comma before the closing bracket."
    JSON_COMMENT = f"{_NOT_JSON} JSON has no comments: remove it."
    JSON_FENCED = f"{_NOT_JSON} Remove the ``` lines around the JSON."
    JSON_CUT_OFF = "The file is cut off: it ends inside the JSON that starts on line {line}."
    JSON_TOO_LONG = "The JSON at line {line} is longer than {mebibytes} MiB."
    JSON_TOO_DEEP = "The JSON at line {line} is nested too deep."
    JSON_KEY_REPEATED = "The JSON at line {line} cannot be read one way only: {key}."
    JSON_NUMBER_TOO_LONG = "The JSON at line {line} cannot be read one way only: {digits}."


class UnreadableJson(Unreadable):
    def __init__(self, fault: FileRemark) -> None:
        super().__init__(fault)
        self.fault = fault


class _RepeatedKey(Exception):
    def __init__(self, key: Phrase) -> None:
        super().__init__(key)
        self.key = key


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    try:
        return unique_keys(pairs)
    except ValueError as error:
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise _RepeatedKey(Phrase(key[:64].encode(errors="replace").decode(), str(error))) from None


_decode = json.JSONDecoder(object_pairs_hook=_object).raw_decode


def as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    encoding = json.detect_encoding(file.peek(4)[:4])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    return io.TextIOWrapper(file, encoding, errors)


def whole_text(data: bytes) -> str:
    """Other text files are saved in the same ways."""
    return _stray_byte.sub(_as_windows_1252, as_text(io.BufferedReader(io.BytesIO(data))).read())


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
                raise UnreadableJson(_complaint(error, line, exhausted)) from None
            # Doubling keeps the retries linear in the value's length.
            more = text.read(max(_CHUNK, len(held)))
            held, exhausted = held + _stray_byte.sub(_as_windows_1252, more), not more
        except RecursionError:
            raise UnreadableJson(JsonRemark.JSON_TOO_DEEP(line=line)) from None
        except _RepeatedKey as error:
            raise UnreadableJson(JsonRemark.JSON_KEY_REPEATED(line=line, key=error.key)) from None
        except ValueError as error:
            digits = Phrase(sys.get_int_max_str_digits(), str(error))
            raise UnreadableJson(JsonRemark.JSON_NUMBER_TOO_LONG(line=line, digits=digits)) from None
        else:
            yield line, value
            held, line = held[end:], line + held.count("\n", 0, end)


def _end_of_gap(text: str) -> int:
    gap = _gap.match(text)
    return gap.end() if gap else 0


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def _complaint(error: json.JSONDecodeError, first_line: int, exhausted: bool) -> FileRemark:
    line = first_line + error.lineno - 1
    if error.pos and (error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")):
        if exhausted:
            return JsonRemark.JSON_CUT_OFF(line=first_line)
        return JsonRemark.JSON_TOO_LONG(line=first_line, mebibytes=LARGEST_VALUE // 2**20)
    found = error.doc[error.pos : error.pos + 20]
    return _slip(error)(line=line, column=error.colno, found=Phrase(found, repr(found)))


def _slip(error: json.JSONDecodeError) -> JsonRemark:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    # Python 3.13 points at such a comma, and earlier versions at the bracket after it.
    if re.match(r",\s*[\]}]", after) or (before.endswith(",") and after.startswith(("]", "}"))):
        return JsonRemark.JSON_TRAILING_COMMA
    if after.startswith(("//", "/*")):
        return JsonRemark.JSON_COMMENT
    return JsonRemark.JSON_FENCED if after.startswith("```") else JsonRemark.NOT_JSON
