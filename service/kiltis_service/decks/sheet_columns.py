"""The columns of a deck's table that were not read."""

from collections.abc import Iterator

from kiltis_domain.games.fuksimatrikkeli.doubts import meant_by
from kiltis_domain.games.fuksimatrikkeli.faults import all_quoted, quoted
from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.remark import FileRemark
from kiltis_infra.files.sheets import Table, column_letters
from kiltis_service.decks.sheet_words import COLUMNS


def unread_columns(table: Table) -> list[FileRemark]:
    unread = _unread_headings(table)
    return [DeckRemark.COLUMNS_LEFT_OUT(headings=all_quoted(unread))] if unread else []


def misspelt_columns(table: Table) -> Iterator[FileRemark]:
    lacking = [
        word for column in COLUMNS if column not in table.columns for word in (column, *COLUMNS[column])
    ]
    for heading in _unread_headings(table):
        if meant := meant_by(heading, lacking):
            yield DeckRemark.COLUMN_MISSPELT(heading=quoted(heading), column=quoted(meant))


def column_doubts(table: Table) -> Iterator[FileRemark]:
    yield from misspelt_columns(table)
    filled = {at for row in table.rows for at, cell in enumerate(row.cells) if cell}
    for at in sorted(filled - {at for at, heading in enumerate(table.headings) if heading}):
        yield DeckRemark.COLUMN_UNHEADED(letter=column_letters(at))


def _unread_headings(table: Table) -> list[str]:
    known = table.columns.values()
    return [heading for at, heading in enumerate(table.headings) if heading and at not in known]
