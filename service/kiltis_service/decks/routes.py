"""Uploading a deck, reading it, and erasing its names."""

import asyncio
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import Deck, EffectCard, Fuksi, FuksiGroup, Restaurant
from kiltis_domain.games.fuksimatrikkeli.rules import most_seats
from kiltis_infra.files.sheets import SEPARATORS
from kiltis_service.codes import ServiceCode
from kiltis_service.decks.files import MAX_DECK_BYTES, read_deck
from kiltis_service.decks.service import ShelfCode, ShelvedDeck
from kiltis_service.decks.sheet import deck_as_csv
from kiltis_service.http.call import Call
from kiltis_service.http.reading import Query
from kiltis_service.http.replies import JSON, XLSX, Reply
from kiltis_service.http.route import Access, route
from kiltis_service.score_bot import routes as score_bot

_CSV = "text/csv"
_FORMS: dict[str, Literal["json", "table"]] = {JSON: "json", _CSV: "table", XLSX: "table"}


class PublishedDeck(Struct, frozen=True):
    """A deck, which can be uploaded again as it is.

    `hash` is over the mechanics alone, and is the `deck_hash` that a match pins. `max_seats` is the largest
    table that it has cards for, or 0. Once `names_erased`, each entry is named by its id. `warnings` say what
    an upload guessed or left out.
    """

    id: str
    name: str
    hash: str
    max_seats: int
    names_erased: bool
    warnings: tuple[str, ...]
    restaurants: tuple[Restaurant, ...]
    groups: tuple[FuksiGroup, ...]
    fuksis: tuple[Fuksi, ...]
    effects: tuple[EffectCard, ...]


class DeckQuery(Query, frozen=True, kw_only=True):
    format: Literal["json", "csv"] = "json"
    separator: Annotated[
        Literal["comma", "semicolon"], Meta(description="Of the CSV. Excel in Finland expects semicolons.")
    ] = "comma"


@route(
    "POST",
    "/v1/decks",
    Access.TOKEN,
    status=201,
    codes=[DeckCode.MALFORMED_DECK, DeckCode.INVALID_DECK, ServiceCode.RATE_LIMITED],
    body_limit=MAX_DECK_BYTES,
    accepts={JSON: Deck, _CSV: bytes, XLSX: bytes},
)
async def upload_deck(call: Call, body: bytes) -> PublishedDeck:
    """Upload a deck of Fuksimatrikkelipeli, as JSON or as a spreadsheet.

    The same content gives the same id, however it was saved, so sending it twice does no harm. A match takes
    the id as `options.deck`. A refusal lists every fault by row and card.
    """
    call.services.limits.creations.spend(call.signed_in)
    media_type = (call.header("content-type") or "").partition(";")[0].strip().lower()
    file = await asyncio.to_thread(read_deck, body, _FORMS.get(media_type))
    shelved = await call.services.decks.add(file.deck, call.signed_in)
    warnings = list(file.warnings)
    if shelved.names_erased:
        warnings.append(
            "this deck's names have been erased, and stay so; a deck with any change is a new one"
        )
    if not most_seats(shelved.deck):
        warnings.append("no match can use this deck: the smallest table needs 2 restaurants and 11 fuksis")
    return _published(shelved, tuple(warnings))


@route("GET", "/v1/decks/{deck_id}", Access.ANYONE, produces={JSON: PublishedDeck, _CSV: str})
async def get_deck(call: Call, deck_id: str, query: DeckQuery) -> Reply:
    """A deck, with its cards and their names.

    The built-in deck is `default`. Uploading either format again gives the same id.
    """
    shelved = await call.services.decks.get(deck_id)
    if query.format == "json":
        return Reply(msgspec.json.encode(_published(shelved)))
    return Reply(
        deck_as_csv(shelved.deck, SEPARATORS[query.separator]),
        f"{_CSV}; charset=utf-8",
        headers={"content-disposition": f'attachment; filename="deck-{shelved.id}.csv"'},
    )


@route(
    "DELETE",
    "/v1/decks/{deck_id}/names",
    Access.TOKEN,
    codes=[ShelfCode.NOT_UPLOADER, ShelfCode.BUILT_IN_DECK],
)
async def erase_deck_names(call: Call, deck_id: str) -> PublishedDeck:
    """Erase every name in a deck, for good.

    For the deck's first uploader and the operator. Its matches still play, load and verify.
    """
    return _published(await call.services.decks.erase_names(deck_id, call.signed_in))


def _published(shelved: ShelvedDeck, warnings: tuple[str, ...] = ()) -> PublishedDeck:
    return PublishedDeck(
        id=shelved.id,
        hash=shelved.mechanics_hash,
        max_seats=most_seats(shelved.deck),
        names_erased=shelved.names_erased,
        warnings=warnings,
        **msgspec.structs.asdict(shelved.deck),
    )


ROUTES = (upload_deck, get_deck, erase_deck_names, *score_bot.ROUTES)
