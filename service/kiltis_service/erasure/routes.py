"""The routes of erasure."""

from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.dispute.events import Filing
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_infra.personal.decks import erase_decks_of
from kiltis_infra.personal.dispute_texts import erase_texts_of
from kiltis_infra.personal.people import erase_names, set_token_hash
from kiltis_infra.personal.tournament_texts import erase_texts
from kiltis_service.codes import ServiceCode
from kiltis_service.http.call import Call
from kiltis_service.http.reading import Query
from kiltis_service.http.route import Access, route
from kiltis_service.players.directory import OPERATOR
from kiltis_service.players.routes import Player


class ErasureCode(Code):
    NOT_YOUR_DATA = Ground.NOT_YOURS, "Only that person or the operator may erase this."


class ErasureQuery(Query, frozen=True, kw_only=True):
    revoke_token: Annotated[bool, Meta(description="Also close the account, for good.")] = False


class ErasedEntrant(Struct, frozen=True):
    id: str


class TextRemoval(Struct, frozen=True, forbid_unknown_fields=True):
    """`docket_seq` is that of a dispute, a statement or a ruling."""

    docket_seq: Annotated[int, Meta(ge=1, le=2**31 - 1)]


@route(
    "DELETE",
    "/v1/players/{player_id}/personal-data",
    Access.TOKEN,
    codes=[ErasureCode.NOT_YOUR_DATA, ServiceCode.RATE_LIMITED],
)
async def erase_player(call: Call, player_id: str, query: ErasureQuery) -> Player:
    """Remove a player's name and all that they have written. It cannot be undone.

    For the player or the operator. Their matches stay, under their id, and still verify. This takes about a
    second; once it answers, no node shows the name.
    """
    services, caller = call.services, call.signed_in
    if caller not in (player_id, OPERATOR):
        raise Refusal(ErasureCode.NOT_YOUR_DATA, "You may erase only yourself. GET /v1/me gives your id.")
    if not await services.directory.people.exists(player_id):
        raise Refusal(ServiceCode.NOT_FOUND, "There is no player with that id.")
    if caller != OPERATOR:
        services.limits.creations.spend(caller)
    async with services.directory.changing() as connection:
        await erase_names(connection, [player_id])
        await erase_texts_of(connection, player_id)
        await erase_decks_of(connection, player_id)
        await services.tournaments.erase_player(connection, player_id)
        if query.revoke_token:
            await set_token_hash(connection, player_id, None)
    return Player(player_id, None)


@route("DELETE", "/v1/tournaments/{tournament_id}/entrants/{entrant_id}/personal-data", Access.OPERATOR)
async def erase_entrant(call: Call, tournament_id: str, entrant_id: str) -> ErasedEntrant:
    """Remove an entrant's name and the reasons for their penalties. Their results stay.

    This is for someone who is on a list of entrants but has no account, as on paper.
    """
    services = call.services
    if entrant_id not in (await services.tournaments.cache.current(tournament_id)).state.entrants:
        raise Refusal(ServiceCode.NOT_FOUND, "This tournament has no entrant with that id.")
    async with services.directory.changing() as connection:
        await erase_names(connection, [entrant_id])
        await erase_texts(connection, about=[entrant_id])
    return ErasedEntrant(entrant_id)


@route("POST", "/v1/matches/{match_id}/docket/removals", Access.OPERATOR)
async def remove_dispute_text(call: Call, match_id: str, body: TextRemoval) -> TextRemoval:
    """Remove the words of one dispute, statement or ruling, as when they name someone who has been erased.

    Its event stays, and the removal is in the audit log.
    """
    services, seq = call.services, body.docket_seq
    match = (await services.matches.cache.current(match_id)).state
    docket = await services.disputes.docket_log(match_id)
    if not (docket and seq <= docket.seq and isinstance(docket.links[seq - 1].event, Filing)):
        raise Refusal(ServiceCode.NOT_FOUND, "No dispute, statement or ruling here has that `docket_seq`.")
    if await services.disputes.texts.of(match_id, [seq]):
        # Noted first, so that no removal can go unaudited.
        await services.notes.add(match_id, match.seq, "text_removed", OPERATOR, body, quota=None)
        await services.disputes.texts.erase(match_id, seq)
    return body


ROUTES = (erase_player, erase_entrant, remove_dispute_text)
