"""From a file's bytes to its text."""

import codecs
import re

from kiltis_domain.remark import FileRemark
from kiltis_infra.files.sheets.grid import CONTROL_CHARACTER, SheetError
from kiltis_infra.files.sheets.remarks import SheetRemark

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
OTHER_FORMATS = {
    b"%PDF-": SheetRemark.FILE_IS_PDF,
    b"\x89PNG": SheetRemark.FILE_IS_PICTURE,
    b"\xff\xd8\xff": SheetRemark.FILE_IS_PICTURE,
    b"\x1f\x8b": SheetRemark.FILE_IS_COMPRESSED,
    b"{\\rtf": SheetRemark.FILE_IS_RICH_TEXT,
}
NOT_A_TABLE = {
    SheetRemark.FILE_IS_MARKUP: re.compile(r"\s*<(?:!doctype|\?xml|html|table|meta)\b", re.IGNORECASE),
    SheetRemark.FILE_IS_JSON: re.compile(r'\s*(?:\{\s*"|\[\s*[{\["])'),
}
UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]")
WINDOWS_FINNISH_LETTER = re.compile(rb"[\xe4\xf6\xc4\xd6]")
# Excel also offers CSV for Macintosh and for MS-DOS. Their ä, read as Windows-1252, is Š or „ inside a word.
OLDER_ENCODINGS = {"Mac-Roman": re.compile(rb"[a-z]\x8a"), "CP850": re.compile(rb"[a-z]\x84")}


def decode(data: bytes) -> tuple[str, FileRemark | None]:
    """The file's text, and a warning if its encoding had to be guessed."""
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SheetError(kind())
    text, guessed = _text_of(data)
    text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").removesuffix("\x1a")  # DOS ended files with Ctrl-Z.
    opening = text[:2000]
    if len(CONTROL_CHARACTER.findall(opening)) > max(8, len(opening) // 12):
        raise SheetError(SheetRemark.FILE_IS_BINARY())
    for kind, pattern in NOT_A_TABLE.items():
        if pattern.match(opening):
            raise SheetError(kind())
    return text, guessed


def _text_of(data: bytes) -> tuple[str, FileRemark | None]:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide), None
        except UnicodeDecodeError:
            raise SheetError(SheetRemark.TEXT_DAMAGED(encoding=wide)) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        pass
    if UTF8_ACCENT.search(data):  # Two lists joined, or one edited in two programs.
        return "".join(map(_line_of_either, data.splitlines(keepends=True))), SheetRemark.ENCODINGS_MIXED()
    if not WINDOWS_FINNISH_LETTER.search(data):
        for encoding, telltale in OLDER_ENCODINGS.items():
            if telltale.search(data):
                return data.decode(encoding), SheetRemark.ENCODING_GUESSED(encoding=encoding)
    return _windows_text(data), SheetRemark.ENCODING_GUESSED(encoding="Windows-1252")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each Latin letter, digit and separator.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > max(len(data) // 16, 4 * min(even, odd), 1):
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    return None


def _line_of_either(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return _windows_text(line)


def _windows_text(data: bytes) -> str:
    # The five bytes that Windows-1252 lacks become control characters, to be refused with their row.
    text = data.decode("cp1252", errors="surrogateescape")
    return text.translate({0xDC00 + byte: byte for byte in range(0x80, 0xA0)})
