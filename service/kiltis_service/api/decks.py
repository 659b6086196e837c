"""Uploading a deck, reading it, and erasing its names."""

from typing import Annotated, Literal

from litestar import Controller, Response, delete, get, post
from litestar.params import FromPath, RawBody
from msgspec import Meta

from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.match.voice import Language
from kiltis_infra.files.sheets import SEPARATORS
from kiltis_service.codes import ServiceCode
from kiltis_service.decks.files import MAX_DECK_BYTES
from kiltis_service.decks.service import Decks, ShelfCode
from kiltis_service.decks.sheet import deck_as_csv
from kiltis_service.decks.views import PublishedDeck, published
from kiltis_service.http.guards import requires_full, requires_play
from kiltis_service.http.request import SignedIn
from kiltis_service.http.responses import CSV, JSON, WORKBOOKS, PublicResponse, StructResponse, as_download
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.packed import Packed
from kiltis_service.paging import Query

_FORMS: dict[str, Literal["json", "table"]] = {
    JSON: "json",
    CSV: "table",
    **dict.fromkeys(WORKBOOKS, "table"),
}


class DeckUploadQuery(Query, frozen=True, kw_only=True):
    dry_run: Annotated[bool, Meta(description="Answer as an upload would, and store nothing.")] = False
    lang: Annotated[Language, Meta(description="Of the built-in deck's names.")] = "en"


class DeckQuery(Query, frozen=True, kw_only=True):
    format: Literal["json", "csv"] = "json"
    separator: Annotated[
        Literal["comma", "semicolon"], Meta(description="Of the CSV. Excel in Finland expects semicolons.")
    ] = "comma"
    lang: Annotated[
        Language, Meta(description="Of the built-in deck's names, and of a CSV's headings and words.")
    ] = "en"


class DeckController(Controller):
    path = "/v1/decks"
    tags = ("decks",)

    @post(
        guards=[requires_play],
        request_max_body_size=MAX_DECK_BYTES,
        opt=Spec(
            accepts={JSON: Deck, CSV: bytes, **WORKBOOKS},
            codes=[DeckCode.MALFORMED_DECK, DeckCode.INVALID_DECK, ServiceCode.RATE_LIMITED],
        ),
    )
    async def upload_deck(
        self, request: SignedIn, decks: Injected[Decks], params: Injected[DeckUploadQuery], body: RawBody
    ) -> PublishedDeck:
        """Upload a deck of Fuksimatrikkelipeli, as JSON or as a spreadsheet.

        The same content gives the same id, however it was saved, so sending it twice does no harm. A match
        takes the id as `options.deck`. A refusal lists every fault by row and card.
        """
        media_type = (request.header("content-type") or "").partition(";")[0].strip().lower()
        shelved, file = await decks.upload(
            body, _FORMS.get(media_type), request.user, params.lang, dry_run=params.dry_run
        )
        return published(shelved, file.warnings, file.doubts)

    @get("/{deck_id:str}", opt=Spec(public="tagged", produces={JSON: PublishedDeck, CSV: str}))
    async def get_deck(
        self, decks: Injected[Decks], deck_id: FromPath[str], params: Injected[DeckQuery]
    ) -> Response[bytes]:
        """A deck, with its cards and their names.

        The built-in deck is `default`. Uploading either format again, in either language, gives the same id.
        """
        shelved = await decks.get(deck_id, params.lang)
        if params.format == "json":
            return StructResponse(published(shelved))
        sheet = deck_as_csv(shelved.deck, SEPARATORS[params.separator], params.lang)
        return PublicResponse(Packed(sheet), media_type=CSV, headers=as_download(f"deck-{shelved.id}.csv"))

    @delete(
        "/{deck_id:str}/names",
        status_code=200,
        guards=[requires_full],
        opt=Spec(codes=[ShelfCode.NOT_UPLOADER, ShelfCode.BUILT_IN_DECK]),
    )
    async def erase_deck_names(
        self, request: SignedIn, decks: Injected[Decks], deck_id: FromPath[str]
    ) -> PublishedDeck:
        """Erase every name in a deck, for good.

        For the deck's first uploader and the operator. Its matches still play, load and verify.
        """
        return published(await decks.erase_names(deck_id, request.user))
