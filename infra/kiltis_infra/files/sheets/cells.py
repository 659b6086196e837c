"""The text of one cell: tidying it, comparing it, and reading a number from it."""

import re
import unicodedata

LINE_BREAK = re.compile(r"\r\n?|[\v\f\u2028\u2029]")
INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\N{WORD JOINER}"))
MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{HYPHEN}", "---")
# Three zeros after the mark could be decimals or thousands, so 1,000 and 1.000 are not read.
WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,15})(?:[.,](?!000$)0*)?")


def clean_text(text: str) -> str:
    """Text as a cell reads: trimmed, accents composed (NFC), line breaks as \\n, no zero-width spaces."""
    return unicodedata.normalize("NFC", LINE_BREAK.sub("\n", text.translate(INVISIBLE))).strip()


def fold(text: str) -> str:
    """Text for comparing, without case, accents, spaces or punctuation: `Pöhinä:` gives `pohina`."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(filter(str.isalnum, plain)) or plain.strip()


def folded_words(text: str) -> str:
    """Each word folded, with a space between: `Ei_käy, sori!` gives `ei kay sori`."""
    return " ".join(filter(str.isalnum, map(fold, re.split(r"[\W_]+", text))))


def whole_number(cell: str) -> int | None:
    """The number in `3`, `3.0`, `3,0`, `+3` or `−3`; None for a cell that is empty or holds anything else."""
    # Not NFKC, which would read 2² as 22.
    digits = "".join(str(unicodedata.decimal(character, character)) for character in cell.strip())
    number = WHOLE_NUMBER.fullmatch(digits.translate(MINUS_SIGNS))
    return int(number[1] + number[2]) if number else None
