"""Following a tournament: its standings, progress, events and audit log."""

from contextlib import aclosing
from typing import Annotated, Literal

import msgspec
from litestar import Controller, Response, get
from litestar.params import FromPath
from msgspec import Meta, Struct

from kiltis_domain.event import SPECTATOR
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.files.sheets import SEPARATORS
from kiltis_service.api.event_streams import EventsQuery, EventStreams, StreamQuery, page_of, stream_spec
from kiltis_service.api.server_sent import Chunks, ServerSent
from kiltis_service.codes import ServiceCode
from kiltis_service.http.request import Anyone
from kiltis_service.http.responses import CSV, EVENT_STREAM, JSON, PublicResponse, StructResponse, as_download
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.pacing import MANY, in_thread_if, paced
from kiltis_service.packed import Packed
from kiltis_service.paging import Cursor, Limit, PageQuery, Query
from kiltis_service.shown_events import TournamentEvent
from kiltis_service.tournaments.audit import TournamentAudit
from kiltis_service.tournaments.finding import EntrantList, EntrantsQuery
from kiltis_service.tournaments.own_parts import OwnPart, OwnPartChange, OwnParts
from kiltis_service.tournaments.progress import TournamentProgress
from kiltis_service.tournaments.reader import TournamentReader
from kiltis_service.tournaments.standings import Standings, standings_csv


class TournamentEventList(Struct, frozen=True):
    events: list[TournamentEvent]
    next: int | None


class StandingsQuery(Query, frozen=True, kw_only=True):
    format: Literal["json", "csv"] = "json"
    separator: Annotated[
        Literal["comma", "semicolon"],
        Meta(description="`semicolon` comes with decimal commas, as in Finland."),
    ] = "comma"
    after: Cursor | None = None
    limit: Limit | None = None


class TournamentReportController(Controller):
    path = "/v1/tournaments/{tournament_id:str}"
    tags = ("tournaments",)

    @get("/mine")
    async def get_own_part(
        self,
        request: Anyone,
        tournament_reader: Injected[TournamentReader],
        own_parts: Injected[OwnParts],
        tournament_id: FromPath[str],
    ) -> OwnPart:
        """Your tables, your standing, and what your table waits for. It stays small in any tournament."""
        return await own_parts.of(await tournament_reader.log(tournament_id), request.account)

    @get(
        "/mine/stream",
        opt=Spec(produces={EVENT_STREAM: OwnPartChange}, endless=True, codes=[ServiceCode.TOO_MANY_STREAMS]),
    )
    async def stream_own_part(
        self,
        request: Anyone,
        tournament_reader: Injected[TournamentReader],
        own_parts: Injected[OwnParts],
        server_sent: Injected[ServerSent],
        tournament_id: FromPath[str],
    ) -> Response[bytes]:
        """Your own part as it changes, as server-sent events.

        The first has all of it, so to resume, just connect again. Other tables' doings bring only your new
        `standing`. A comment is sent every 10 seconds.
        """
        changes = own_parts.changes(await tournament_reader.log(tournament_id), request.account)

        async def frames() -> Chunks:
            async with aclosing(changes):
                async for each in changes:
                    yield b"id: %d\ndata: %b\n\n" % (each.seq, msgspec.json.encode(each)) if each else b""

        return server_sent.respond(request, frames())

    @get("/entrants", opt=Spec(public="tagged"))
    async def list_entrants(
        self,
        tournament_reader: Injected[TournamentReader],
        tournament_id: FromPath[str],
        params: Injected[EntrantsQuery],
    ) -> EntrantList:
        """The entrants in the order of entry, or those with a `name` or `number`."""
        return await tournament_reader.entrants(tournament_id, params)

    @get("/standings", opt=Spec(public="tagged", produces={JSON: Standings, CSV: str}))
    async def get_standings(
        self,
        tournament_reader: Injected[TournamentReader],
        tournament_id: FromPath[str],
        params: Injected[StandingsQuery],
    ) -> Response[bytes]:
        """The standings, with every tie-break. With no `limit`, everyone is in one page."""
        if params.format == "json" and params.after is None and params.limit is None:
            return PublicResponse(await tournament_reader.packed_standings(tournament_id))
        standings = await tournament_reader.standings(tournament_id, params.after, params.limit)
        if params.format == "json":
            return StructResponse(standings)
        sheet = await in_thread_if(
            len(standings.standings) > MANY, standings_csv, standings, SEPARATORS[params.separator]
        )
        return PublicResponse(Packed(sheet), media_type=CSV, headers=as_download("standings.csv"))

    @get("/progress", opt=Spec(public="untagged", produces={JSON: TournamentProgress}))
    async def get_progress(
        self, tournament_reader: Injected[TournamentReader], tournament_id: FromPath[str]
    ) -> Response[bytes]:
        """The tables still in play, whom each waits for and until when, and the tables with open disputes.

        Moves are not events of the tournament, so poll this.
        """
        return PublicResponse(*await tournament_reader.packed_progress(tournament_id))

    @get("/events", opt=Spec(public="tagged"))
    async def list_tournament_events(
        self,
        tournament_reader: Injected[TournamentReader],
        tournament_id: FromPath[str],
        params: Injected[EventsQuery],
    ) -> TournamentEventList:
        """A tournament's events. They hold ids, and never names, reasons or invite codes."""
        links, cursor = page_of(await tournament_reader.log(tournament_id), params)
        return TournamentEventList(
            [TournamentEvent.of(link, SPECTATOR) async for link in paced(links)], cursor
        )

    @get("/stream", opt=stream_spec(TournamentEvent))
    async def stream_tournament_events(
        self,
        request: Anyone,
        tournament_events: Injected[EventStreams[Tournament]],
        tournament_id: FromPath[str],
        params: Injected[StreamQuery],
    ) -> Response[bytes]:
        """A tournament's events as they happen, as server-sent events.

        Each has its `seq` as `id` and the event as `data`. The stream stays open after `tournament_finished`,
        because corrections may follow.
        """
        return await tournament_events.open(request, tournament_id, params)

    @get("/audit", opt=Spec(public="tagged"))
    async def get_tournament_audit(
        self,
        tournament_reader: Injected[TournamentReader],
        tournament_id: FromPath[str],
        params: Injected[PageQuery],
    ) -> TournamentAudit:
        """Every accepted command with its actor and reason, and refused commands, in order."""
        return await tournament_reader.audit(tournament_id, params)
