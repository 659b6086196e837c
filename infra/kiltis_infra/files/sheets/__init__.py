"""Tables as people save them, read into clean text, and CSV that spreadsheets open safely.

    table = read_table(data, {"name": ["nimi"], "club": ["kilta"]}, required=["name"])
    for row in table.rows:
        print(row.number, row["name"], row["club"])

A small workbook can take much time and memory to read, so call this in a process that is bounded in both.
"""

from kiltis_infra.files.sheets.cells import clean_text, fold, folded_words, whole_number
from kiltis_infra.files.sheets.grid import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    SheetError,
    column_letters,
)
from kiltis_infra.files.sheets.table import Row, Table, ambiguous, read_table
from kiltis_infra.files.sheets.writer import SEPARATORS, Cell, write_csv

__all__ = [
    "MAX_CELL_LENGTH",
    "MAX_COLUMNS",
    "MAX_FILE_BYTES",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "SEPARATORS",
    "Cell",
    "Row",
    "SheetError",
    "Table",
    "ambiguous",
    "clean_text",
    "column_letters",
    "fold",
    "folded_words",
    "read_table",
    "whole_number",
    "write_csv",
]
