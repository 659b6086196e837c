"""Reading the sheets of a workbook as text, whichever of xlsx, ods and xls it is."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from kiltis_infra.files.sheets.grid import MAX_UNPACKED_BYTES, Line, Rows, SheetError, clean_lines
from kiltis_infra.files.sheets.remarks import SheetRemark

MAX_SHEETS = 20
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def readings(data: bytes) -> dict[str, Iterator[Line]]:
    """The lines of each visible sheet, by its name."""
    with _damage_explained():
        sheets = _visible_sheets(data)
    if len(sheets) > MAX_SHEETS:
        raise SheetError(SheetRemark.TOO_MANY_SHEETS(most=MAX_SHEETS))
    return {name: clean_lines(_explained(rows)) for name, rows in sheets.items()}


def _visible_sheets(data: bytes) -> dict[str, Rows]:
    # The readers are slow to import, and most files are CSV.
    if data.startswith(_COMPOUND_FILE):
        from kiltis_infra.files.sheets import xls

        return xls.visible_sheets(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in archive.namelist()):
            from kiltis_infra.files.sheets import xlsx

            return xlsx.visible_sheets(_unpacked(archive))
        if "content.xml" in archive.namelist():
            from kiltis_infra.files.sheets import ods

            return ods.visible_sheets(_unpacked(archive))
        if "encrypted-package" in archive.namelist():
            raise SheetError(SheetRemark.WORKBOOK_LOCKED())
    raise SheetError(SheetRemark.FILE_IS_ARCHIVE())


def _unpacked(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """Unpacking it here holds each part to the size that it declares."""
    parts = {part.filename: part for part in archive.infolist()}
    if sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
        raise SheetError(SheetRemark.WORKBOOK_TOO_LARGE(megabytes=MAX_UNPACKED_BYTES // 10**6))
    unpacked = {}
    for name, part in parts.items():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("a workbook allows no other compression")
        with archive.open(part) as content:
            unpacked[name] = content.read(part.file_size)
    return unpacked


def _explained(rows: Rows) -> Rows:
    with _damage_explained():
        yield from rows


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (SheetError, MemoryError):
        raise
    except Exception as error:  # A damaged part surfaces as whatever its parser happens to raise.
        raise SheetError(SheetRemark.WORKBOOK_DAMAGED()) from error
