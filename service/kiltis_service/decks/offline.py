"""A deck for a match with no server: what the rules play by, and what the API would show."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.checking import deck_from_document, deck_from_mechanics
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.match.game import Game
from kiltis_service.decks.files import SHOWN_FIELDS
from kiltis_service.decks.shelved import as_shelved, shelved_built_in
from kiltis_service.decks.views import published


class _Shown(Struct):
    id: str


def id_of(deck: bytes) -> str | None:
    """Only a deck as the API gives it has one."""
    try:
        return msgspec.json.decode(deck, type=_Shown).id
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


@lru_cache(maxsize=16)
def mechanics_of(deck: bytes) -> bytes:
    """`deck` is as the API gives it, or as a record holds it."""
    if id_of(deck) is None:
        return deck
    return deck_from_document(msgspec.json.decode(deck), ignoring=SHOWN_FIELDS).mechanics()


def as_published(deck: Deck) -> bytes:
    return msgspec.json.encode(published(as_shelved(deck)))


def shown_deck(game: Game, deck: bytes | None) -> bytes | None:
    """The reply of /v1/decks/{id} for that deck, or for the game's own."""
    return _shown(deck) if game is FUKSIMATRIKKELI else None


@lru_cache(maxsize=16)
def _shown(deck: bytes | None) -> bytes:
    if deck is None:
        return msgspec.json.encode(published(shelved_built_in()))
    return as_published(deck_from_mechanics(deck)) if id_of(deck) is None else deck
