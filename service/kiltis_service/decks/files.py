"""A deck's file, as JSON or as a table, however it was saved."""

import io
import re
from itertools import islice
from typing import Literal

from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.checking import deck_from_document
from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.refusal import Refusal
from kiltis_domain.verification.reading import Unreadable
from kiltis_infra.files.saved_json import as_text, json_values
from kiltis_service.decks.sheet import deck_from_sheet

MAX_DECK_BYTES = 1_000_000
# What the service adds when it shows a deck, so that its reply can be sent back as it is.
_SHOWN_FIELDS = ("id", "hash", "max_seats", "names_erased", "warnings")
# The key marks JSON that has something above it, such as a comment. A table's title may start with [.
_LOOKS_LIKE_JSON = re.compile(r'\A\s*(\{|\[\s*[\[\]{])|"fuksis"\s*:')


class DeckFile(Struct, frozen=True):
    """`warnings` say what was guessed or left out in reading it."""

    deck: Deck
    warnings: tuple[str, ...] = ()


def read_deck(data: bytes, form: Literal["json", "table"] | None = None) -> DeckFile:
    """With no `form`, the content decides. Raises a Refusal that lists every fault."""
    if len(data) > MAX_DECK_BYTES:
        raise Refusal(DeckCode.DECK_TOO_LARGE, f"A deck's file may be {MAX_DECK_BYTES // 10**6} MB at most.")
    if form == "json" or (form is None and _LOOKS_LIKE_JSON.search(_text(data).read())):
        return DeckFile(deck_from_document(_only_json_value(data), ignoring=_SHOWN_FIELDS))
    return DeckFile(*deck_from_sheet(data))


def _text(data: bytes) -> io.TextIOWrapper:
    return as_text(io.BufferedReader(io.BytesIO(data)))


def _only_json_value(data: bytes) -> object:
    try:
        values = list(islice(json_values(_text(data)), 2))
    except Unreadable as error:
        raise Refusal(DeckCode.MALFORMED_DECK, f"The deck cannot be read. {error}") from None
    if len(values) != 1:
        found = f"more JSON follows the deck, on line {values[1][0]}" if values else "the file is empty"
        raise Refusal(DeckCode.MALFORMED_DECK, f"The deck cannot be read: {found}.")
    return values[0][1]
