"""Decks by id: each game's own, and those of Fuksimatrikkelipeli that players have uploaded."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, get_args

import msgspec
from msgspec.structs import replace

from kiltis_domain.games.fuksimatrikkeli.checking import deck_from_mechanics
from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.games.fuksimatrikkeli.rules import MIN_SEATS, STARTING_HAND, most_seats
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.match.creation import checked_options, deck_hash
from kiltis_domain.match.game import DEFAULT_DECK, Game
from kiltis_domain.match.state import Match
from kiltis_domain.match.voice import Language
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_infra.evidence.deck_mechanics import DeckMechanics
from kiltis_infra.files.sheets import SheetError
from kiltis_infra.personal.decks import DeckShelf, StoredDeck
from kiltis_service.codes import ServiceCode
from kiltis_service.decks.files import DeckFile, read_deck
from kiltis_service.decks.sheet import unreadable
from kiltis_service.decks.shelved import ShelvedDeck, as_shelved, shelved_built_in
from kiltis_service.limits import Rate
from kiltis_service.uploads import Uploads


class ShelfCode(Code):
    UNKNOWN_DECK = Ground.AGAINST_THE_RULES, "The option `deck` is no deck's id."
    NOT_UPLOADER = Ground.NOT_YOURS, "Only the deck's first uploader or the operator may do this."
    BUILT_IN_DECK = Ground.AGAINST_THE_RULES, "The built-in deck's names are invented, and stay."


DECK_CHOICE_CODES: tuple[Code, ...] = (ShelfCode.UNKNOWN_DECK, DeckCode.DECK_TOO_SMALL)
"""How naming a deck for a match can be refused."""

_decode = msgspec.json.Decoder(Deck).decode


class Decks:
    """Names are never cached, so an erasure holds on every node as soon as it commits."""

    def __init__(self, shelf: DeckShelf, mechanics: DeckMechanics, creations: Rate, uploads: Uploads) -> None:
        self._shelf = shelf
        self._mechanics = mechanics
        self._creations = creations
        self._uploads = uploads
        self._built_in = {language: shelved_built_in(language) for language in get_args(Language)}
        self._built_in_contents = {each.deck.content_id() for each in self._built_in.values()}

    async def upload(
        self,
        data: bytes,
        form: Literal["json", "table"] | None,
        uploader: str,
        language: Language = "en",
        *,
        dry_run: bool = False,
    ) -> tuple[ShelvedDeck, DeckFile]:
        """The deck, and its file with all the warnings. A dry run gives the same, and stores nothing."""
        self._creations.spend(uploader)
        try:
            file = await self._uploads.read(uploader, partial(read_deck, data, form))
        except SheetError as error:
            raise unreadable(error) from None
        if file.deck.content_id() in self._built_in_contents:
            shelved = self._built_in[language]
        else:
            shelved = await (self._as_if_added(file.deck) if dry_run else self._add(file.deck, uploader))
        warnings = list(file.warnings)
        if shelved.names_erased:
            warnings.append(DeckRemark.NAMES_ERASED())
        if not most_seats(shelved.deck):
            fuksis = MIN_SEATS * STARTING_HAND + 1
            warnings.append(DeckRemark.TOO_SMALL_TO_PLAY(restaurants=MIN_SEATS, fuksis=fuksis))
        return shelved, replace(file, warnings=tuple(warnings))

    async def _add(self, deck: Deck, uploader: str) -> ShelvedDeck:
        deck_id, mechanics = deck.content_id(), deck.mechanics()
        await self._mechanics.keep(mechanics)
        await self._shelf.add(deck_id, deck_hash(mechanics), msgspec.json.encode(deck), uploader)
        return await self.get(deck_id)

    async def _as_if_added(self, deck: Deck) -> ShelvedDeck:
        if await self._shelf.find(deck_id := deck.content_id()):
            return await self.get(deck_id)
        return as_shelved(deck)

    async def get(self, deck_id: str, language: Language = "en") -> ShelvedDeck:
        """Only the built-in deck has names in more than one language."""
        if deck_id == DEFAULT_DECK:
            return self._built_in[language]
        stored = await self._stored(deck_id, ServiceCode.NOT_FOUND)
        if stored.document:
            return ShelvedDeck(deck_id, stored.mechanics_hash, _decode(stored.document))
        deck = deck_from_mechanics(await self._mechanics.by_hash(stored.mechanics_hash))
        return ShelvedDeck(deck_id, stored.mechanics_hash, deck, names_erased=True)

    async def erase_names(self, deck_id: str, caller: str) -> ShelvedDeck:
        if deck_id == DEFAULT_DECK:
            raise Refusal(
                ShelfCode.BUILT_IN_DECK, "The built-in deck names nobody. Give an uploaded deck's id."
            )
        await self._stored(deck_id, ServiceCode.NOT_FOUND)
        # Anyone can download a deck and upload it again, so a later upload gives no say over it.
        if caller not in (OPERATOR, await self._shelf.first_uploader(deck_id)):
            raise Refusal(
                ShelfCode.NOT_UPLOADER, "Ask the deck's first uploader or the operator to erase its names."
            )
        await self._shelf.erase_names(deck_id)
        return await self.get(deck_id)

    async def mechanics(self, game: Game, options: dict[str, Any]) -> bytes | None:
        """Those of the deck that the options name, if the game has one. A match can then pin them."""
        if game.default_deck is None:
            return None
        deck_id = checked_options(game, options).deck
        if deck_id == DEFAULT_DECK:
            await self._mechanics.keep(mechanics := game.default_deck())
            return mechanics
        if game is not FUKSIMATRIKKELI:
            raise Refusal(
                ShelfCode.UNKNOWN_DECK, f'{game.name} is played with its own deck, "{DEFAULT_DECK}".'
            )
        stored = await self._stored(deck_id, ShelfCode.UNKNOWN_DECK)
        return await self._mechanics.by_hash(stored.mechanics_hash)

    async def card_names(self, match: Match, language: Language = "en") -> Mapping[str, str]:
        """The names of the cards, groups and restaurants of the match's deck, by id."""
        if match.created.deck_hash is None:
            return {}
        if (deck_id := match.created.options["deck"]) == DEFAULT_DECK:
            return match.game.card_names(language)
        shelved = await self.get(deck_id)
        return {} if shelved.names_erased else shelved.deck.names()

    async def _stored(self, deck_id: str, if_missing: Code) -> StoredDeck:
        if stored := await self._shelf.find(deck_id):
            return stored
        raise Refusal(if_missing, f'No deck has that id. Use "{DEFAULT_DECK}" or an id from POST /v1/decks.')
