"""Finding the header among the first lines of a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from kiltis_infra.files.sheets.cells import fold
from kiltis_infra.files.sheets.grid import Line

# An address or a time of day marks a row of data, even when one of its cells happens to read "Player".
DATA_NOT_HEADING = re.compile(r"\S+@\S+\.\w+|[\d./ T-]+\d[:.]\d\d[:.]\d\d(?:\D.*)?")


@dataclass(frozen=True)
class Header:
    line: Line
    # For each column that was asked for and found, the positions of the cells that name it.
    positions: dict[str, list[int]]


class Headings:
    """The columns that a caller wants, and the headings by which each is known."""

    def __init__(self, columns: Mapping[str, Iterable[str]], chosen: Mapping[str, str]) -> None:
        self._known = {
            fold(heading): column
            for column, aliases in columns.items()
            if column not in chosen
            for heading in (column, *aliases)
        }
        self._known |= {fold(heading): column for column, heading in chosen.items()}

    def find(self, lines: Sequence[Line]) -> Header | None:
        """The line that names the most columns. Of equals, the fullest, then the first to head rows."""
        numbers = {line.number for line in lines}
        return max(
            filter(None, map(self._as_header, lines)),
            key=lambda found: (
                len(found.positions),
                len(found.line.filled),
                _heads_rows(found.line, numbers),
            ),
            default=None,
        )

    def _as_header(self, line: Line) -> Header | None:
        positions: dict[str, list[int]] = {}
        for index, cell in enumerate(line.cells):
            if cell and (column := self._column_of(cell)):
                positions.setdefault(column, []).append(index)
        is_data = len(positions) == 1 and any(
            len(c) < 100 and DATA_NOT_HEADING.fullmatch(c) for c in line.cells
        )
        return Header(line, positions) if positions and not is_data else None

    def _column_of(self, heading: str) -> str | None:
        if column := self._known.get(fold(heading)):
            return column
        translations = {self._known.get(fold(part)) for part in re.split(r"[/|\n]", heading)}  # Nimi / Name
        return translations.pop() if len(translations) == 1 else None


def _heads_rows(line: Line, numbers: set[int]) -> bool:
    """Whether the line starts a block of rows, unlike a title with a gap under it or a row within a block."""
    return line.number + 1 in numbers and line.number - 1 not in numbers
