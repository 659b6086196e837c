"""Reading a deck's fields so that every fault is found, not just the first."""

import unicodedata
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.refusal import Refusal
from kiltis_domain.remark import FileRemark, Phrase, Place

LONGEST_NAME = 100
# Eight for each entry of the largest deck. A megabyte of unknown fields has 100,000.
_MOST_LISTED = 5000
_ZERO_WIDTH = dict.fromkeys((0x200B, 0x2060, 0xFEFF))
_WRONG_TYPE = {
    str: DeckRemark.NOT_TEXT,
    int: DeckRemark.NOT_WHOLE_NUMBER,
    list: DeckRemark.NOT_LIST,
    dict: DeckRemark.NOT_OBJECT,
}

T = TypeVar("T")


class Faults:
    """Everything wrong with a deck. It is `malformed` if a field is unknown, missing or of a wrong type."""

    def __init__(self) -> None:
        self.found: list[FileRemark] = []
        self.malformed = False

    def add(self, fault: FileRemark, *, malformed: bool = False) -> None:
        self.found.append(fault)
        self.malformed |= malformed

    def refusal(self) -> Refusal:
        first, *others = self.found
        more = f" There {'is 1 more' if len(others) == 1 else f'are {len(others)} more'}." if others else ""
        code = DeckCode.MALFORMED_DECK if self.malformed else DeckCode.INVALID_DECK
        return Refusal(
            code, f"The deck has a fault in {first}.{more}", faults=tuple(self.found[:_MOST_LISTED])
        )


class Fields:
    """Reads an object's fields. A fault is noted and reading goes on, so that all of them are found."""

    def __init__(self, fields: dict[str, Any], place: Place, faults: Faults) -> None:
        self._unread = dict(fields)
        self._place = place
        self._faults = faults

    def fault(self, fault: FileRemark, *, malformed: bool = False) -> None:
        self._faults.add(fault.at(self._place), malformed=malformed)

    def take(self, field: str, kind: type[T], *, required: bool = True) -> T | None:
        value = self._unread.pop(field, None)
        if type(value) is kind:
            return value
        if value is not None:
            self.fault(_WRONG_TYPE[kind](field=field, value=quoted(value)), malformed=True)
        elif required:
            self.fault(DeckRemark.FIELD_MISSING(field=field), malformed=True)
        return None

    def number(self, field: str, allowed: range) -> int | None:
        value = self.take(field, int)
        if value is not None and value not in allowed:
            self.fault(
                DeckRemark.OUT_OF_RANGE(field=field, least=allowed[0], most=allowed[-1], value=quoted(value))
            )
        return value

    def one_of(self, field: str, allowed: Sequence[T], *, required: bool = True) -> T | None:
        value = self.take(field, str, required=required)
        known = next((each for each in allowed if each == value), None)
        if value is not None and known is None:
            self.fault(
                DeckRemark.NOT_ONE_OF(field=field, allowed=tuple(map(str, allowed)), value=quoted(value))
            )
        return known

    def name(self) -> str:
        """The name as it reads, however it was typed: accents composed, and spaces single."""
        typed = self.take("name", str, required=False) or ""
        name = " ".join(unicodedata.normalize("NFC", typed.translate(_ZERO_WIDTH)).split())
        if len(name) > LONGEST_NAME:
            self.fault(DeckRemark.CARD_NAME_TOO_LONG(length=len(name), most=LONGEST_NAME))
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            self.fault(DeckRemark.CARD_NAME_UNPRINTABLE())
        return name

    def inner(self, field: str, *, required: bool) -> "Fields | None":
        value = self.take(field, dict, required=required)
        return None if value is None else Fields(value, self._place, self._faults)

    def finish(self, unknown: DeckRemark, owner: Phrase | str, *, may_be_null: Collection[str] = ()) -> None:
        for field, value in self._unread.items():
            if value is not None or field not in may_be_null:
                self.fault(unknown(owner=owner, field=quoted(field)), malformed=True)


def quoted(value: object) -> Phrase:
    """Whatever a file holds, made short and safe to send back."""
    match value:
        case list():
            return Phrase("[…]", "a list")
        case dict():
            return Phrase("{…}", "an object")
        case int() if abs(value) >= 10**39:
            return Phrase("…", "a huge number")
        case str():
            return Phrase(_cut(value).encode(errors="replace").decode(), _cut(repr(value)))
        case int() if not isinstance(value, bool) and abs(value) < 2**53:
            return Phrase(value, str(value))
    return Phrase("null" if value is None else repr(value).lower(), repr(value))


def all_quoted(values: Sequence[object]) -> Phrase:
    each = [quoted(value) for value in values]
    return Phrase(tuple(str(one.value) for one in each), ", ".join(one.english for one in each) or "none")


def _cut(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"
