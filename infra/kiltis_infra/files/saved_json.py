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
from kiltis_domain.verification.strict import MOST_VALUES, unique_keys, values_in

LARGEST_VALUE = 64 * 2**20
_CHUNK = 2**18
_QUOTED = 20
# A large record is hashes and texts, with twice this many characters to a value.
_CHARACTERS_PER_VALUE = 20

# Files joined end to end have a byte-order mark between their values.
_gap = re.compile("[ \t\r\n\ufeff]*")
_stray_byte = re.compile("[\udc80-\udcff]")
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
_NOT_JSON = "Line {line} is not JSON at column {column}, where it has {found}."


class JsonRemark(RemarkCode):
    NOT_JSON = _NOT_JSON
    JSON_TRAILING_COMMA = f"{_NOT_JSON} Remove the comma before the closing bracket."
    JSON_COMMENT = f"{_NOT_JSON} JSON has no comments: remove it."
    JSON_FENCED = f"{_NOT_JSON} Remove the ``` lines around the JSON."
    JSON_CUT_OFF = "The file is cut off: it ends inside the JSON that starts on line {line}."
    JSON_TOO_LONG = "The JSON at line {line} is longer than {mebibytes} MiB."
    JSON_TOO_MANY_VALUES = "The JSON at line {line} has over {most} values, more than a record or deck can."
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
    return _mended(as_text(io.BufferedReader(io.BytesIO(data))).read())


def json_values(text: io.TextIOBase) -> Iterator[tuple[int, Any]]:
    """Each top-level value with the line that it starts on. Memory holds one value, not the file."""
    reader = _Reader(text)
    while reader.next_sign():
        yield reader.line, reader.value()


def json_items(text: io.TextIOBase) -> Iterator[tuple[int, Any]]:
    """As `json_values`, but a top-level list gives its items, and memory holds one of those."""
    reader = _Reader(text)
    while sign := reader.next_sign():
        if sign == "[":
            yield from reader.items()
        else:
            yield reader.line, reader.value()


class _Reader:
    """`line` and `_column` are those of `_held[_at]`, which is the next character to read."""

    def __init__(self, text: io.TextIOBase) -> None:
        self._text = text
        self._held, self._at, self._exhausted = "", 0, False
        self.line = self._column = 1

    def next_sign(self) -> str:
        """What follows any spaces, or nothing at the end of the file."""
        while True:
            gap = _gap.match(self._held, self._at)
            self._move_to(gap.end() if gap else self._at)
            if len(self._held) - self._at > _QUOTED or self._exhausted:
                return self._held[self._at : self._at + 1]
            self._read_more()

    def value(self) -> Any:
        while (decoded := self._decoded()) is None:
            self._read_more()
        self._move_to(decoded[1])
        return decoded[0]

    def items(self) -> Iterator[tuple[int, Any]]:
        first_line = self.line
        self._move_to(self._at + 1)
        sign = self.next_sign()
        while sign not in ("]", ""):
            yield self.line, self.value()
            if (sign := self.next_sign()) == ",":
                self._move_to(self._at + 1)
                if (sign := self.next_sign()) == "]":
                    raise self._slip(JsonRemark.JSON_TRAILING_COMMA)
            elif sign not in ("]", ""):
                raise self._slip(_slip_at(self._held, self._at))
        if not sign:
            raise UnreadableJson(JsonRemark.JSON_CUT_OFF(line=first_line))
        self._move_to(self._at + 1)

    def _decoded(self) -> tuple[Any, int] | None:
        """The next value and its end, or None if that takes more of the file."""
        line = self.line
        try:
            return _decode(self._held, self._at)
        except json.JSONDecodeError as error:
            at_end = _gap.fullmatch(self._held, error.pos) or error.msg.startswith("Unterminated")
            if not self._exhausted and (at_end or len(self._held) - error.pos <= _QUOTED):
                return None
            if at_end:
                raise UnreadableJson(JsonRemark.JSON_CUT_OFF(line=line)) from None
            self._move_to(error.pos)
            raise self._slip(_slip_at(self._held, error.pos)) from None
        except RecursionError:
            raise UnreadableJson(JsonRemark.JSON_TOO_DEEP(line=line)) from None
        except _RepeatedKey as error:
            raise UnreadableJson(JsonRemark.JSON_KEY_REPEATED(line=line, key=error.key)) from None
        except ValueError as error:
            digits = Phrase(sys.get_int_max_str_digits(), str(error))
            raise UnreadableJson(JsonRemark.JSON_NUMBER_TOO_LONG(line=line, digits=digits)) from None

    def _read_more(self) -> None:
        self._held, self._at = self._held[self._at :], 0
        if len(self._held) > LARGEST_VALUE:
            mebibytes = LARGEST_VALUE // 2**20
            raise UnreadableJson(JsonRemark.JSON_TOO_LONG(line=self.line, mebibytes=mebibytes))
        # Doubling keeps the retries linear in the value's length.
        more = _mended(self._text.read(max(_CHUNK, len(self._held))))
        self._held, self._exhausted = self._held + more, not more
        most = max(MOST_VALUES, len(self._held) // _CHARACTERS_PER_VALUE)
        if more and len(self._held) > most and values_in(self._held) > most:
            raise UnreadableJson(JsonRemark.JSON_TOO_MANY_VALUES(line=self.line, most=most))

    def _move_to(self, end: int) -> None:
        if lines := self._held.count("\n", self._at, end):
            self.line, self._column = self.line + lines, end - self._held.rfind("\n", self._at, end)
        else:
            self._column += end - self._at
        self._at = end

    def _slip(self, kind: JsonRemark) -> UnreadableJson:
        found = self._held[self._at : self._at + _QUOTED]
        return UnreadableJson(kind(line=self.line, column=self._column, found=Phrase(found, repr(found))))


def _mended(text: str) -> str:
    """Bytes that were not UTF-8 are read as Windows-1252."""
    return text.translate(_WINDOWS_1252) if _stray_byte.search(text) else text


def _slip_at(text: str, at: int) -> JsonRemark:
    before, after = text[max(0, at - _CHUNK) : at].rstrip(), text[at : at + _CHUNK]
    # Python 3.13 points at such a comma, and earlier versions at the bracket after it.
    if re.match(r",\s*[\]}]", after) or (before.endswith(",") and after.startswith(("]", "}"))):
        return JsonRemark.JSON_TRAILING_COMMA
    if after.startswith(("//", "/*")):
        return JsonRemark.JSON_COMMENT
    return JsonRemark.JSON_FENCED if after.startswith("```") else JsonRemark.NOT_JSON
