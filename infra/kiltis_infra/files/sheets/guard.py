"""Keeping text as text in a spreadsheet, by an apostrophe that reading takes off again."""

import re

_FORMULA = "[-=+@\uff0d\uff1d\uff0b\uff20]"  # The four signs, and their full-width forms.
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    "|(?:tammi|helmi|maalis|huhti|touko|kesä|heinä|elo|syys|loka|marras|joulu)(?:kuu(?:ta)?)?"
)
# What a spreadsheet would turn into a number, date or time: 007, 1-2, 1e5, 50 %, (3), May 4, 5 pm.
_PIECE = rf"{_MONTH}|[\d\s.,:/()%$€£+−-]|(?<=\d)[et](?=[-+\d])|(?<=[\d ])[ap]m?\Z"
# An atomic group, because `++` over a lookbehind goes wrong on Debian 12's Python 3.11.2.
_NUMBER_OR_DATE = rf"(?=\D*\d)(?>(?:{_PIECE})+)\Z"
_CONSTANT = r"(?:true|false|tosi|epätosi|#n/a|#[\w/]+[!?])\Z"

# Apostrophes already there are skipped over, so text that looks guarded is guarded once more, and survives.
RISKY_START = re.compile(rf"'*+\s*+(?:{_FORMULA}|{_NUMBER_OR_DATE}|{_CONSTANT})", re.IGNORECASE)
# A spreadsheet that expects another separator splits a cell here, and would run what follows.
RISKY_SPLIT = re.compile(rf"(?<=[,;\t\n])(?='*+{_FORMULA})")
GUARDED_SPLIT = re.compile(f"{RISKY_SPLIT.pattern}'")
# Other programs keep text as text by writing ="007".
TEXT_FORMULA = re.compile(r'="([^"]*)"')


def guard(text: str) -> str:
    return ("'" if RISKY_START.match(text) else "") + RISKY_SPLIT.sub("'", text)


def unguard(cell: str) -> str:
    if formula := TEXT_FORMULA.fullmatch(cell):
        return formula[1].strip()
    text = GUARDED_SPLIT.sub("", cell)
    return text[1:].strip() if text.startswith("'") and RISKY_START.match(text) else text
