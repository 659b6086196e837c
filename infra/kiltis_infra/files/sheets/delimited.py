"""Splitting text into cells.

The standard library's reader either swallows the rows after a stray quote or refuses `"Iso" Matti` and
`"a" ,b`, which people type. It also has no way to read a single column whose cells hold commas.
"""

import re
from collections.abc import Iterator

from kiltis_infra.files.sheets.grid import Line, Rows, SheetError, clean_lines, column_letters
from kiltis_infra.files.sheets.remarks import SheetRemark

MAX_LINES = 100_000
NO_SEPARATOR = ""
SEPARATORS = (NO_SEPARATOR, "\t", ";", ",")
LINE_END = re.compile(r"\r\r\n|\r\n?")
# Phones put these inside cells, so they end rows only in a file that has no other line ends.
RARE_LINE_END = re.compile(r"[\x85\u2028\u2029]")
# A name may hold a comma. With an address beside it, or many of them, it is a row of several columns.
SEVERAL_COLUMNS = re.compile(r"(?=[^@]*+@\w[\w-]*+\.\w)[^,;\t]*+[,;\t]|(?:[^,;\t]*+[,;\t]){4}")
SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
CODE_FENCE = re.compile(r"\A(\n*+)```\w*$|^```\s*+\Z", re.MULTILINE)


def readings(text: str) -> dict[str, Iterator[Line]]:
    """The text's lines under each separator that it may have. Each is split only as far as it is read."""
    line_end = LINE_END if "\n" in text or "\r" in text else RARE_LINE_END
    text = CODE_FENCE.sub(r"\1", line_end.sub("\n", text))
    separators = [each for each in SEPARATORS if each in text]
    if declared := SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], [declared[1]]
    filled = text.rstrip(",;\t\n ")  # Excel can leave a great many empty rows at the end.
    if filled.count("\n") >= MAX_LINES:
        raise SheetError(SheetRemark.TOO_MANY_LINES(most=MAX_LINES))
    return {each: clean_lines(_rows(filled, each)) for each in separators}


def _rows(text: str, separator: str) -> Rows:
    stops = re.escape(separator) + r"\n"
    field = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{stops}]*+))([{stops}]|\Z)')
    number, cells = 1, list[str]()
    for match in field.finditer(text):
        quoted, plain, stop = match.groups()
        if quoted is None and plain.lstrip().startswith('"') and plain.count('"') % 2:
            raise SheetError(SheetRemark.QUOTE_NOT_CLOSED(letter=column_letters(len(cells))), number)
        if quoted is not None:
            cells.append(quoted.replace('""', '"'))
        else:
            cells.append(plain if separator else _lone_cell(plain, number))
        if stop in ("\n", ""):
            if any(cells):
                yield number, cells
            number, cells = number + 1, []


def _lone_cell(line: str, number: int) -> str:
    cell = line.strip(",;\t ")
    if SEVERAL_COLUMNS.match(cell):
        raise SheetError(SheetRemark.HEADER_NEEDED(), number)
    return cell
