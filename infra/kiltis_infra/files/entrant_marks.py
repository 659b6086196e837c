"""Where a file of sign-ups marks a row as queued, cancelled or unconfirmed, or leaves that unclear."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial

from kiltis_infra.files import status_words as words
from kiltis_infra.files.sheets import Table, folded_words
from kiltis_infra.files.sheets.remarks import short
from kiltis_infra.files.status_words import Status

_LONGEST_STATUS = 200
_CLAUSE_END = re.compile(r"[()\[\],;:/|!\n]|\s[-–—]\s")
_ASIDE = re.compile(r"(.*?\S)(?: ?[(\[]([^()\[\]]+)[)\]]|(?: [-–—]|,) ([^,]+)| ([A-ZÅÄÖ]{5,}))")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NOTHING = re.compile(r"(?:0.*)?|n a|null|none")
_SIGNS = str.maketrans(dict.fromkeys("✓✔✅☑", " yes ") | dict.fromkeys("✗✘❌☐", " no "))

_Reader = Callable[[str], Status | None]


@dataclass(frozen=True)
class Mark:
    """`text` quotes the file: a cell after its heading, an aside in a name, or a heading above the row."""

    status: Status
    text: str


def marks_in_cells(table: Table, name_positions: Collection[int]) -> dict[int, Mark]:
    """By row number. Of a row's marks, the first that is understood counts."""
    marks: dict[int, Mark] = {}
    for at in range(len(table.rows[0].cells) if table.rows else 0):
        if at in name_positions:
            continue
        heading = table.headings[at] if at < len(table.headings) else ""
        cells = {row.cells[at] for row in table.rows}
        read = _reader(folded_words(_HUMP.sub(" ", heading[:_LONGEST_STATUS])), cells)
        statuses = {cell: read(cell[:_LONGEST_STATUS]) for cell in cells}
        for row in table.rows:
            cell, earlier = row.cells[at], marks.get(row.number)
            if (status := statuses[cell]) and (not earlier or earlier.status == "unknown" != status):
                shown = short(cell) or "–"
                marks[row.number] = Mark(status, f"{short(heading)}: {shown}" if heading else shown)
    return marks


def mark_in_name(name: str) -> tuple[str, Mark | None]:
    """The name without an aside such as "(peruttu)", and what that says."""
    if aside := _ASIDE.fullmatch(name[:_LONGEST_STATUS]):
        text = aside[2] or aside[3] or aside[4]
        # "Aamu (Void)" is a nickname, and "Reserve, Aamu" a name.
        if status := _match(words.PLAIN_ALONE, folded_words(text)):
            return aside[1], Mark(status, text)
        if not aside[3] and _match(words.ANY_ALONE, folded_words(text)):
            return name, Mark("unknown", text)
    # A placeholder such as "Vahvistamatta" may stand for both the first name and the last.
    status = _in_passing(" ".join(dict.fromkeys(name[:_LONGEST_STATUS].split())))
    return name, status and Mark(status, short(name))


def section_under(line: str, above: Mark | None) -> tuple[bool, Mark | None]:
    """Whether a lone cell heads a part of a list, as "Jonossa:" does, and what it says of those below.

    A heading that is not understood may be a part of the section `above` it.
    """
    text, has_colon = folded_words(line[:_LONGEST_STATUS]), line.endswith(":")
    status = _match(words.ANY_ALONE if has_colon else words.PLAIN_ALONE, text)
    # With no colon, "Vahvistamatta" stands in for the name of somebody who has yet to give it.
    if status and (has_colon or status != "unconfirmed"):
        return True, Mark(status, short(line))
    if words.QUEUE.fullmatch(text):
        return True, Mark("queued", short(line))
    return has_colon, None if words.FINE.fullmatch(text) else above


def _reader(heading: str, cells: Collection[str]) -> _Reader:
    if words.MAY_BE_REQUIRED.fullmatch(heading):
        return _doubt_a_no
    if words.OTHER_MATTER.search(heading):
        return lambda cell: _in_passing(cell) and "unknown"
    # An "Expired" membership is no cancellation, and at the door "Pending" is as it should be.
    if words.ABOUT_THE_PERSON.search(heading) or words.AFTER_SIGNING_UP.search(heading):
        return _in_passing
    if status := _match(words.FLAG_HEADING, heading):
        return partial(_flag, status)
    if words.CONFIRMED.fullmatch(heading) or words.COMING.fullmatch(heading):
        refusal: Status = "cancelled" if words.COMING.fullmatch(heading) else "unconfirmed"
        return partial(_answer, refusal, "unconfirmed" if _some_say_yes(cells, _is_yes) else None)
    if words.STATUS_HEADING.search(heading):
        blank: Status | None = "unknown" if _some_say_yes(cells, words.FINE.fullmatch) else None
        return lambda cell: _status(cell) if cell else blank
    if words.ASKS_IF_COMING.search(heading):
        return _doubt_a_no
    if words.MAY_HOLD_STATUS.fullmatch(heading) or _some_say_yes(cells, words.TAKING_PART.fullmatch):
        return lambda cell: _match(words.ANY_ALONE, _said(cell)) or _in_passing(cell)
    return lambda cell: "unknown" if words.QUEUE.fullmatch(_said(cell)) else _in_passing(cell)


def _doubt_a_no(cell: str) -> Status | None:
    """They may pay at the door, and a question may be about something else than the tournament."""
    return _in_passing(cell) or ("unknown" if words.NO.match(_said(cell)) else None)


def _some_say_yes(cells: Collection[str], says_yes: Callable[[str], object]) -> bool:
    """Only then does an empty cell say anything."""
    return any(says_yes(_said(cell[:_LONGEST_STATUS])) for cell in cells)


def _is_yes(text: str) -> bool:
    return _is_tick(text) or bool(words.FINE.fullmatch(text))


def _is_tick(text: str) -> bool:
    """A tick may be a word, a 1, a place in a queue or a date."""
    return bool(words.YES.match(text) or re.match(r"[0 ]*[1-9]", text))


def _flag(status: Status, cell: str) -> Status | None:
    """Under a heading such as "Cancelled" or "Jonosija"."""
    if _is_tick(text := _said(cell)):
        return status
    return None if _NOTHING.fullmatch(text) or words.NO.match(text) else _status(cell)


def _answer(refusal: Status, blank: Status | None, cell: str) -> Status | None:
    """Under a heading such as "Confirmed" or "Osallistutko?"."""
    text = _said(cell)
    if not cell:
        return blank
    if _is_yes(text):
        return None
    status = _status(cell)
    return refusal if text == "0" or (status != "queued" and words.NO.search(text)) else status


def _status(cell: str) -> Status | None:
    """Under a heading such as "Status"."""
    text = _said(cell)
    if words.FINE.fullmatch(text):
        return None
    if status := next((each for each, said in words.ANY_ANYWHERE.items() if said.search(text)), None):
        return "unknown" if _denied(text, status) else status
    if (denial := words.NO.match(text)) and (rest := text[denial.end() :].strip()):
        if words.CONFIRMED.fullmatch(rest) or words.SIGNED_UP.fullmatch(rest):
            return "unconfirmed"
        return "cancelled" if words.COMING.fullmatch(rest) else "unknown"
    return "cancelled" if denial and len(text) > 1 else "unknown"


def _denied(text: str, status: Status) -> bool:
    """As in "not cancelled"."""
    denial = words.NO.match(text)
    return bool(denial and words.ANY_ALONE[status].fullmatch(text[denial.end() :].strip()))


def _in_passing(cell: str) -> Status | None:
    """Under any other heading: "Jäsenet (Jonossa)" is a mark, and "nähdään jonossa" only may be."""
    if not words.PLAIN_ANYWHERE.search(folded_words(cell)):
        return None
    clauses = _CLAUSE_END.split(cell)
    return next(filter(None, (_match(words.PLAIN_ALONE, folded_words(each)) for each in clauses)), "unknown")


def _said(cell: str) -> str:
    return folded_words(cell.translate(_SIGNS))


def _match(patterns: Mapping[Status, re.Pattern[str]], text: str) -> Status | None:
    return next((status for status, pattern in patterns.items() if pattern.fullmatch(text)), None)
