"""Removing names and words."""

from typing import Annotated

from litestar import Controller, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct

from kiltis_service.codes import ServiceCode
from kiltis_service.erasure.service import Erasure, ErasureCode, ErasurePreview
from kiltis_service.http.guards import requires_full, requires_operator
from kiltis_service.http.request import SignedIn
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.paging import Query
from kiltis_service.players.accounts import Player


class ErasureQuery(Query, frozen=True, kw_only=True):
    revoke_token: Annotated[
        bool, Meta(description="Also close the account for good, and leave every table.")
    ] = False
    keep_deck_names: Annotated[bool, Meta(description="Leave the names in the decks that they uploaded.")] = (
        False
    )


class ErasedEntrant(Struct, frozen=True):
    id: str


class TextRemoval(Struct, frozen=True, forbid_unknown_fields=True):
    """`docket_seq` is that of a dispute, a statement or a ruling."""

    docket_seq: Annotated[int, Meta(ge=1, le=2**31 - 1)]


class ErasureController(Controller):
    path = "/v1"
    tags = ("evidence",)

    @get(
        "/players/{player_id:str}/personal-data",
        guards=[requires_full],
        opt=Spec(codes=[ErasureCode.NOT_YOUR_DATA]),
    )
    async def preview_erasure(
        self, request: SignedIn, erasure: Injected[Erasure], player_id: FromPath[str]
    ) -> ErasurePreview:
        """What erasing a player would do to the decks and tables that others use. It changes nothing."""
        return await erasure.preview(player_id, request.user)

    @delete(
        "/players/{player_id:str}/personal-data",
        status_code=200,
        guards=[requires_full],
        opt=Spec(codes=[ErasureCode.NOT_YOUR_DATA, ServiceCode.RATE_LIMITED]),
    )
    async def erase_player(
        self,
        request: SignedIn,
        erasure: Injected[Erasure],
        player_id: FromPath[str],
        params: Injected[ErasureQuery],
    ) -> Player:
        """Remove a player's name and all that they have written. It cannot be undone.

        For the player or the operator. Their webhooks end, and the decks that only they uploaded lose their
        names. Their matches stay, under their id, and still verify. With `revoke_token` they resign those
        that are running. This takes about a second; once it answers, no node shows the name.
        """
        await erasure.player(
            player_id, request.user, revoke_token=params.revoke_token, keep_deck_names=params.keep_deck_names
        )
        return Player(player_id, None)

    @delete(
        "/tournaments/{tournament_id:str}/entrants/{entrant_id:str}/personal-data",
        status_code=200,
        guards=[requires_operator],
    )
    async def erase_entrant(
        self, erasure: Injected[Erasure], tournament_id: FromPath[str], entrant_id: FromPath[str]
    ) -> ErasedEntrant:
        """Remove an entrant's name and the reasons for their penalties. Their results stay.

        This is for someone who is on a list of entrants but has no account, as on paper.
        """
        await erasure.entrant(tournament_id, entrant_id)
        return ErasedEntrant(entrant_id)

    @post("/matches/{match_id:str}/docket/removals", status_code=200, guards=[requires_operator])
    async def remove_dispute_text(
        self, erasure: Injected[Erasure], match_id: FromPath[str], data: JSONBody[TextRemoval]
    ) -> TextRemoval:
        """Remove the words of one dispute, statement or ruling, as when they name someone who has been
        erased.

        Its event stays, and the removal is in the audit log.
        """
        await erasure.dispute_text(match_id, data.docket_seq)
        return data
