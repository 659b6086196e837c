"""A deck as the API shows it."""

import msgspec
from msgspec import Struct

from kiltis_domain.games.fuksimatrikkeli.deck import EffectCard, Fuksi, FuksiGroup, Restaurant
from kiltis_domain.games.fuksimatrikkeli.rules import most_seats
from kiltis_domain.remark import FileRemark, texts_of
from kiltis_service.decks.shelved import ShelvedDeck


class PublishedDeck(Struct, frozen=True):
    """A deck, which can be uploaded again as it is.

    `hash` is over the mechanics alone, and is the `deck_hash` that a match pins. `max_seats` is the largest
    table that it has cards for, or 0. Once `names_erased`, each entry is named by its id. `warnings` say what
    an upload guessed or left out. `warning_details` has them as codes with parameters, after any further
    warnings of likely slips, such as a misspelt group.
    """

    id: str
    name: str
    hash: str
    max_seats: int
    names_erased: bool
    warnings: tuple[str, ...]
    warning_details: tuple[FileRemark, ...]
    restaurants: tuple[Restaurant, ...]
    groups: tuple[FuksiGroup, ...]
    fuksis: tuple[Fuksi, ...]
    effects: tuple[EffectCard, ...]


def published(
    shelved: ShelvedDeck, warnings: tuple[FileRemark, ...] = (), doubts: tuple[FileRemark, ...] = ()
) -> PublishedDeck:
    return PublishedDeck(
        id=shelved.id,
        hash=shelved.mechanics_hash,
        max_seats=most_seats(shelved.deck),
        names_erased=shelved.names_erased,
        warnings=texts_of(warnings),
        warning_details=(*doubts, *warnings),
        **msgspec.structs.asdict(shelved.deck),
    )
