"""From a file's bytes to its text."""

import codecs
import re

from kiltis_infra.files.sheets.grid import CONTROL_CHARACTER, SheetError

SAVE_AGAIN = "save the table as CSV or xlsx"
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "a rich text document",
}
NOT_A_TABLE = {
    "a web page or XML": re.compile(r"\s*<(?:!doctype|\?xml|html|table|meta)\b", re.IGNORECASE),
    "JSON": re.compile(r'\s*(?:\{\s*"|\[\s*[{\["])'),
}
UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]")
WINDOWS_FINNISH_LETTER = re.compile(rb"[\xe4\xf6\xc4\xd6]")
# Excel also offers CSV for Macintosh and for MS-DOS. Their ä, read as Windows-1252, is Š or „ inside a word.
OLDER_ENCODINGS = {"Mac-Roman": re.compile(rb"[a-z]\x8a"), "CP850": re.compile(rb"[a-z]\x84")}


def decode(data: bytes) -> tuple[str, str | None]:
    """The file's text, and the name of its encoding if that had to be guessed."""
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SheetError(f"the file is {kind}; {SAVE_AGAIN}")
    text, guessed = _text_of(data)
    text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").removesuffix("\x1a")  # DOS ended files with Ctrl-Z.
    opening = text[:2000]
    if len(CONTROL_CHARACTER.findall(opening)) > max(8, len(opening) // 12):
        raise SheetError(f"the file is binary, not a table; {SAVE_AGAIN}")
    for kind, pattern in NOT_A_TABLE.items():
        if pattern.match(opening):
            raise SheetError(f"the file is {kind}, not a table; {SAVE_AGAIN}")
    return text, guessed


def _text_of(data: bytes) -> tuple[str, str | None]:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide), None
        except UnicodeDecodeError:
            raise SheetError(f"the file is damaged or cut short, as it is not valid {wide}") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        pass
    if UTF8_ACCENT.search(data):  # Two lists joined, or one edited in two programs.
        return "".join(map(_line_of_either, data.splitlines(keepends=True))), "UTF-8 mixed with Windows-1252"
    if not WINDOWS_FINNISH_LETTER.search(data):
        for encoding, telltale in OLDER_ENCODINGS.items():
            if telltale.search(data):
                return data.decode(encoding), encoding
    return _windows_text(data), "Windows-1252"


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
