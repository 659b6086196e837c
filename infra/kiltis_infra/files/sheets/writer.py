"""CSV for people to open in a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal

from kiltis_infra.files.sheets.guard import guard

Cell = str | int | float | Decimal | None
SEPARATORS: dict[str, Literal[",", ";"]] = {"comma": ",", "semicolon": ";"}
# Quotes go round every possible separator, not only ours, since a reader has to guess which one that is.
NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|\A```')


def write_csv(rows: Iterable[Sequence[Cell]], *, separator: Literal[",", ";"] = ",") -> bytes:
    """The rows, header first, as UTF-8 with the byte-order mark that Excel needs to see that.

    A `str` stays text in a spreadsheet, so pass numbers as numbers. Semicolons come with decimal commas,
    as Excel expects in Finland. `read_table` gives back every cell that `clean_text` leaves unchanged.
    """
    lines = (separator.join(_written(cell, separator) for cell in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig")


def _written(cell: Cell, separator: str) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return str(cell).replace(".", "," if separator == ";" else ".")
    text = guard(cell)
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
