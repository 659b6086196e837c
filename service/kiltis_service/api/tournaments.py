"""Creating a tournament, entering it and running it."""

from hashlib import sha256
from typing import Annotated, Literal

from litestar import Controller, Response, get, post
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import Meta

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.tournament import commands
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.creation import NewTournament
from kiltis_domain.tournament.state import Status
from kiltis_infra.files.sheets import MAX_FILE_BYTES
from kiltis_infra.read_models.tournament_lists import TournamentFilter
from kiltis_service.api.matches import SETUP_CODES
from kiltis_service.codes import ServiceCode
from kiltis_service.http.guards import requires_full, requires_play
from kiltis_service.http.request import Anyone, SignedIn
from kiltis_service.http.responses import CSV, JSON, WORKBOOKS, MinimalReply, PublicResponse, StructResponse
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.paging import PageQuery, Query
from kiltis_service.tournaments.entrants import (
    Entrants,
    ImportCode,
    ImportedEntrants,
    ImportQuery,
    InviteList,
    InvitesQuery,
)
from kiltis_service.tournaments.reader import TournamentReader
from kiltis_service.tournaments.service import Tournaments
from kiltis_service.tournaments.views import Tournament, TournamentList, TournamentReply

_IMPORT_CODES = (
    *ImportCode,
    TournamentCode.NOT_TOURNAMENT_HOST,
    TournamentCode.TOURNAMENT_FINISHED,
    TournamentCode.TOURNAMENT_FULL,
    ServiceCode.RATE_LIMITED,
)


class TournamentsQuery(PageQuery, frozen=True, kw_only=True):
    status: Status | None = None
    game: commands.Id | None = None
    player: Annotated[commands.Id, Meta(description="Only where they hold a place or an office.")] | None = (
        None
    )


class TournamentQuery(Query, frozen=True, kw_only=True):
    show: Annotated[
        Literal["all", "mine"], Meta(description="`mine` gives only your own tables and those at them.")
    ] = "all"


class TournamentController(Controller):
    path = "/v1/tournaments"
    tags = ("tournaments",)

    @post(
        guards=[requires_play],
        opt=Spec(
            idempotent=True, codes=[*SETUP_CODES, TournamentCode.INVALID_SETTINGS, ServiceCode.RATE_LIMITED]
        ),
    )
    async def create_tournament(
        self, request: SignedIn, tournaments: Injected[Tournaments], data: JSONBody[NewTournament]
    ) -> Tournament:
        """Open a tournament.

        You are its host. To play in it as well, send `enter`.
        """
        return await tournaments.create(request.user, data, request.idempotency_key(data))

    @get(opt=Spec(codes=[MatchCode.UNKNOWN_GAME]))
    async def list_tournaments(
        self,
        request: Anyone,
        tournament_reader: Injected[TournamentReader],
        params: Injected[TournamentsQuery],
    ) -> TournamentList:
        """Tournaments, newest first.

        An unlisted one shows only to its own people, when they ask with their own id as `player`.
        """
        game = params.game and game_by_id(params.game).id
        return await tournament_reader.page(
            TournamentFilter(request.account, params.status, game, params.player), params
        )

    @get("/{tournament_id:str}", opt=Spec(public="tagged", produces={JSON: Tournament}))
    async def get_tournament(
        self,
        request: Anyone,
        tournament_reader: Injected[TournamentReader],
        tournament_id: FromPath[str],
        params: Injected[TournamentQuery],
    ) -> Response[bytes]:
        """A tournament with its entrants, rounds and results, and your own part in it."""
        log = await tournament_reader.log(tournament_id)
        if params.show == "all":
            return PublicResponse(*await tournament_reader.shared.view(log, request.account))
        own = await tournament_reader.view(log.state, request.account, only_own=True)
        return StructResponse(own)

    @post(
        "/{tournament_id:str}/commands",
        status_code=200,
        guards=[requires_play],
        opt=Spec(
            idempotent=True,
            long=True,
            body_name="TournamentCommand",
            codes=[*TournamentCode, MatchCode.NOT_PLAYER, ServiceCode.RATE_LIMITED],
        ),
    )
    async def send_tournament_command(
        self,
        request: SignedIn,
        tournaments: Injected[Tournaments],
        tournament_id: FromPath[str],
        params: Injected[TournamentQuery],
        data: JSONBody[commands.Command],
    ) -> TournamentReply | MinimalReply:
        """Enter, claim a place, pair and start a round, report a result, finish, and the rest.

        The reply comes once the command is durable and the tournament's matches have followed it. All
        but seeing to your own place needs the scope `full`.
        """
        order = tournament_id, request.user, request.token_scope, data, request.idempotency_key(data)
        if request.prefers_minimal:
            return MinimalReply(await tournaments.send_for_receipt(*order))
        return await tournaments.send(*order, only_own=params.show == "mine")

    @post(
        "/{tournament_id:str}/entrants/import",
        status_code=200,
        guards=[requires_full],
        request_max_body_size=MAX_FILE_BYTES,
        opt=Spec(idempotent=True, accepts={CSV: str, **WORKBOOKS}, codes=_IMPORT_CODES),
    )
    async def import_entrants(
        self,
        request: SignedIn,
        entrants: Injected[Entrants],
        tournament_id: FromPath[str],
        params: Injected[ImportQuery],
        body: RawBody,
    ) -> ImportedEntrants:
        """Enter the people in a CSV, xlsx, ods or xls file. For a host.

        Only the names are kept. Nameless, queued, cancelled and unconfirmed rows are left out, and duplicates
        are entered, each with a warning. A dry run lists the rows, for `take` and `drop`. If a row to enter
        has a fault, nobody is entered.
        """
        key = (
            None
            if params.dry_run
            else request.idempotency_key(["import", params.identity, sha256(body).hexdigest()])
        )
        return await entrants.import_file(tournament_id, request.user, body, params, key)

    @get(
        "/{tournament_id:str}/invites",
        guards=[requires_full],
        opt=Spec(codes=[TournamentCode.NOT_TOURNAMENT_HOST]),
    )
    async def list_invites(
        self,
        request: SignedIn,
        entrants: Injected[Entrants],
        tournament_id: FromPath[str],
        params: Injected[InvitesQuery],
    ) -> InviteList:
        """Every unclaimed place with its invite code. With no `limit`, all are in one page. For a host."""
        return await entrants.invites(tournament_id, request.user, params)
