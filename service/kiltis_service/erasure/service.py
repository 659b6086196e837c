"""Removing a person's name and words."""

from dataclasses import dataclass

from msgspec import Struct

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.dispute.events import Filing
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_domain.tournament.entry import is_awaited_online
from kiltis_domain.tournament.office import is_only_host
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.evidence.audit_notes import AuditNotes
from kiltis_infra.personal.decks import DeckShelf, erase_decks_of
from kiltis_infra.personal.dispute_texts import DisputeTexts, erase_texts_of
from kiltis_infra.personal.people import erase_names
from kiltis_infra.personal.sign_in_codes import remove_codes
from kiltis_infra.personal.tokens import erase_token_names, remove_tokens_of
from kiltis_infra.personal.tournament_texts import erase_texts
from kiltis_infra.personal.webhooks import remove_webhooks_of
from kiltis_infra.read_models.tournament_lists import names_held_by
from kiltis_service.codes import ServiceCode
from kiltis_service.erasure.departure import Departures
from kiltis_service.limits import Rate
from kiltis_service.live.cache import Cache
from kiltis_service.players.directory import Directory


class ErasureCode(Code):
    NOT_YOUR_DATA = Ground.NOT_YOURS, "Only that person or the operator may erase this."


class ErasurePreview(Struct, frozen=True):
    """Ids. The names of `decks` would be erased.

    With `revoke_token` the player would also resign `running_matches`, give up their seats in `lobbies`, and
    withdraw from `tournaments`. Only the operator could then run `tournaments_hosted_alone`.
    """

    decks: list[str]
    running_matches: list[str]
    lobbies: list[str]
    tournaments: list[str]
    tournaments_hosted_alone: list[str]


@dataclass(frozen=True)
class Erasure:
    matches: Cache[Match]
    dockets: Cache[Docket]
    tournaments: Cache[Tournament]
    directory: Directory
    dispute_texts: DisputeTexts
    notes: AuditNotes
    decks: DeckShelf
    departures: Departures
    creations: Rate

    async def preview(self, player: str, caller: str) -> ErasurePreview:
        await self._require_own(player, caller)
        matches = await self.departures.matches_awaiting(player)
        tournaments = await self.departures.unfinished_tournaments(player)
        return ErasurePreview(
            decks=await self.decks.named_by_alone(player),
            running_matches=[match.id for match in matches if match.started and player in match.players],
            lobbies=[match.id for match in matches if not match.started],
            tournaments=[each.id for each in tournaments if is_awaited_online(each, player)],
            tournaments_hosted_alone=[each.id for each in tournaments if is_only_host(each, player)],
        )

    async def player(self, player: str, caller: str, *, revoke_token: bool, keep_deck_names: bool) -> None:
        await self._require_own(player, caller)
        if caller != OPERATOR:
            self.creations.spend(caller)
        if revoke_token:
            # First, so that after a failure the token is still there to ask again with.
            await self.departures.leave_everything(player)
        async with self.directory.changing(player) as connection:
            places_and_tournaments = await names_held_by(connection, player)
            await erase_names(connection, [player, *places_and_tournaments])
            await erase_texts(connection, by=player, about=places_and_tournaments)
            await erase_texts_of(connection, player)
            await erase_decks_of(connection, player, keep_names=keep_deck_names)
            await erase_token_names(connection, player)
            await remove_webhooks_of(connection, player)
            if revoke_token:
                await remove_tokens_of(connection, player)
                await remove_codes(connection, player, "link", "recovery")
        if revoke_token:
            # Another of their devices may have sat down in between.
            await self.departures.leave_everything(player)

    async def _require_own(self, player: str, caller: str) -> None:
        if caller not in (player, OPERATOR):
            raise Refusal(ErasureCode.NOT_YOUR_DATA, "You may erase only yourself. GET /v1/me gives your id.")
        await self.directory.require_player(player)

    async def entrant(self, tournament_id: str, entrant: str) -> None:
        if entrant not in (await self.tournaments.current(tournament_id)).state.entrants:
            raise Refusal(ServiceCode.NOT_FOUND, "This tournament has no entrant with that id.")
        async with self.directory.changing() as connection:
            await erase_names(connection, [entrant])
            await erase_texts(connection, about=[entrant])

    async def dispute_text(self, match_id: str, seq: int) -> None:
        match = (await self.matches.current(match_id)).state
        docket = await self.dockets.find(docket_id(match_id))
        if not (docket and seq <= docket.seq and isinstance(docket.links[seq - 1].event, Filing)):
            raise Refusal(
                ServiceCode.NOT_FOUND, "No dispute, statement or ruling here has that `docket_seq`."
            )
        if await self.dispute_texts.of(match_id, [seq]):
            # Noted first, so that no removal can go unaudited.
            await self.notes.add(
                match_id, match.seq, "text_removed", OPERATOR, {"docket_seq": seq}, quota=None
            )
            await self.dispute_texts.erase(match_id, seq)
