"""A deck's file, as JSON or as a table, however it was saved."""

import io
import re
from itertools import islice
from typing import Literal

from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.checking import deck_from_document
from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.games.fuksimatrikkeli.doubts import doubts_about
from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.refusal import Refusal
from kiltis_domain.remark import FileRemark
from kiltis_infra.files.saved_json import UnreadableJson, as_text, json_values
from kiltis_service.decks.sheet import deck_from_sheet
from kiltis_service.decks.sheet_columns import column_doubts

MAX_DECK_BYTES = 1_000_000
# What the service adds when it shows a deck, so that its reply can be sent back as it is.
SHOWN_FIELDS = ("id", "hash", "max_seats", "names_erased", "warnings", "warning_details")
# The key marks JSON that has something above it, such as a comment. A table's title may start with [.
_LOOKS_LIKE_JSON = re.compile(r'\A\s*(\{|\[\s*[\[\]{])|"fuksis"\s*:')


class DeckFile(Struct, frozen=True):
    """`warnings` say what was guessed or left out in reading it, and `doubts` what looks like a slip."""

    deck: Deck
    warnings: tuple[FileRemark, ...]
    doubts: tuple[FileRemark, ...]


def read_deck(data: bytes, form: Literal["json", "table"] | None = None) -> DeckFile:
    """With no `form`, the content decides. Raises a Refusal that lists every fault."""
    if len(data) > MAX_DECK_BYTES:
        raise Refusal(
            DeckCode.DECK_TOO_LARGE,
            f"A deck's file may be {MAX_DECK_BYTES // 10**6} MB at most.",
            params={"most_bytes": MAX_DECK_BYTES},
        )
    if form == "json" or (form is None and _LOOKS_LIKE_JSON.search(_text(data).read())):
        deck = deck_from_document(_only_json_value(data), ignoring=SHOWN_FIELDS)
        return DeckFile(deck, (), tuple(doubts_about(deck)))
    deck, table, warnings = deck_from_sheet(data)
    return DeckFile(deck, warnings, (*column_doubts(table), *doubts_about(deck)))


def _text(data: bytes) -> io.TextIOWrapper:
    return as_text(io.BufferedReader(io.BytesIO(data)))


def _only_json_value(data: bytes) -> object:
    try:
        values = list(islice(json_values(_text(data)), 2))
    except UnreadableJson as error:
        raise Refusal(
            DeckCode.MALFORMED_DECK, f"The deck cannot be read. {error}", cause=error.fault
        ) from None
    if len(values) != 1:
        found = DeckRemark.MORE_JSON(line=values[1][0]) if values else DeckRemark.NO_JSON()
        raise Refusal(DeckCode.MALFORMED_DECK, f"The deck cannot be read: {found}.", cause=found)
    return values[0][1]
