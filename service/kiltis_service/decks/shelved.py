"""A deck with the id and hash that it goes by. Offline play uses it too, so it loads no database code."""

from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck, built_in_mechanics
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.match.creation import deck_hash
from kiltis_domain.match.game import DEFAULT_DECK
from kiltis_domain.match.voice import Language


class ShelvedDeck(Struct, frozen=True):
    """Once its names are erased, each entry of `deck` is named by its id."""

    id: str
    mechanics_hash: str
    deck: Deck
    names_erased: bool = False


def as_shelved(deck: Deck) -> ShelvedDeck:
    return ShelvedDeck(deck.content_id(), deck_hash(deck.mechanics()), deck)


def shelved_built_in(language: Language = "en") -> ShelvedDeck:
    return ShelvedDeck(DEFAULT_DECK, deck_hash(built_in_mechanics()), built_in_deck(language))
