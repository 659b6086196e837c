"""The routes of tournaments."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from kiltis_domain.event import SPECTATOR
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.tournament import commands
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.creation import NewTournament
from kiltis_domain.tournament.events import TOURNAMENT_EVENTS
from kiltis_domain.tournament.state import Status
from kiltis_infra.files.sheets import SEPARATORS
from kiltis_infra.read_models.tournament_lists import TournamentFilter
from kiltis_service.codes import ServiceCode
from kiltis_service.http import event_feed
from kiltis_service.http.call import Call
from kiltis_service.http.event_feed import EventsQuery, ShownEvent, StreamQuery
from kiltis_service.http.paging import (
    Cursor,
    Limit,
    PageQuery,
    page_of_all,
    paged,
    read_time_cursor,
    time_cursor,
)
from kiltis_service.http.reading import Query
from kiltis_service.http.replies import JSON, Reply
from kiltis_service.http.route import Access, route
from kiltis_service.matches.routes import SETUP_CODES
from kiltis_service.tournaments.audit import TournamentAudit, audit_page
from kiltis_service.tournaments.entry_routes import import_entrants, list_invites
from kiltis_service.tournaments.progress import TournamentProgress
from kiltis_service.tournaments.standings import Standings, standings_csv
from kiltis_service.tournaments.views import ListedTournament, Tournament


class TournamentList(Struct, frozen=True):
    tournaments: list[ListedTournament]
    next: str | None


class TournamentReply(Struct, frozen=True):
    tournament: Tournament


class TournamentEvent(ShownEvent, frozen=True):
    vocabulary = TOURNAMENT_EVENTS


class TournamentEventList(Struct, frozen=True):
    events: list[TournamentEvent]
    next: int | None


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


class StandingsQuery(Query, frozen=True, kw_only=True):
    format: Literal["json", "csv"] = "json"
    separator: Annotated[
        Literal["comma", "semicolon"],
        Meta(description="`semicolon` comes with decimal commas, as in Finland."),
    ] = "comma"
    after: Cursor | None = None
    limit: Limit | None = None


@route(
    "POST",
    "/v1/tournaments",
    Access.TOKEN,
    status=201,
    idempotent=True,
    codes=[*SETUP_CODES, TournamentCode.INVALID_SETTINGS, ServiceCode.RATE_LIMITED],
)
async def create_tournament(call: Call, body: NewTournament) -> Tournament:
    """Open a tournament.

    You are its host. To play in it as well, send `enter`.
    """
    tournaments, host = call.services.tournaments, call.signed_in
    call.services.limits.creations.spend(host)
    log = await tournaments.create(host, body, call.request(body))
    return await tournaments.reader.view(log.state, host, only_own=False)


@route("GET", "/v1/tournaments", Access.ANYONE, codes=[MatchCode.UNKNOWN_GAME])
async def list_tournaments(call: Call, query: TournamentsQuery) -> TournamentList:
    """Tournaments, newest first.

    An unlisted one shows only to its own people, when they ask with their own id as `player`.
    """
    tournaments = call.services.tournaments
    game = game_by_id(query.game).id if query.game else None
    wanted = TournamentFilter(call.caller, query.status, game, query.player)
    rows = await tournaments.lists.page(wanted, read_time_cursor(query.after), query.limit + 1)
    page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.created_at, row.id))
    return TournamentList(await tournaments.reader.listed(page), cursor)


@route("GET", "/v1/tournaments/{tournament_id}", Access.ANYONE)
async def get_tournament(call: Call, tournament_id: str, query: TournamentQuery) -> Tournament:
    """A tournament with its entrants, rounds and results, and your own part in it."""
    tournaments = call.services.tournaments
    log = await tournaments.up_to_date(tournament_id)
    return await tournaments.reader.view(log.state, call.caller, only_own=query.show == "mine")


@route(
    "POST",
    "/v1/tournaments/{tournament_id}/commands",
    Access.TOKEN,
    idempotent=True,
    body_name="TournamentCommand",
    codes=[*TournamentCode, ServiceCode.NOT_PLAYER, ServiceCode.RATE_LIMITED],
)
async def send_tournament_command(
    call: Call, tournament_id: str, query: TournamentQuery, body: commands.Command
) -> TournamentReply:
    """Enter, claim a place, pair and start a round, report a result, finish, and the rest.

    The reply comes once the command is durable and the tournament's matches have followed it.
    """
    tournaments, caller = call.services.tournaments, call.signed_in
    log = await tournaments.send(tournament_id, caller, body, call.request(body))
    return TournamentReply(await tournaments.reader.view(log.state, caller, only_own=query.show == "mine"))


@route(
    "GET",
    "/v1/tournaments/{tournament_id}/standings",
    Access.ANYONE,
    produces={JSON: Standings, "text/csv": str},
)
async def get_standings(call: Call, tournament_id: str, query: StandingsQuery) -> Reply:
    """The standings, with every tie-break. With no `limit`, everyone is in one page."""
    tournaments = call.services.tournaments
    whole = await tournaments.reader.standings(await tournaments.up_to_date(tournament_id))
    page = PageQuery(after=query.after, limit=query.limit or len(whole.standings))
    lines, cursor = page_of_all(whole.standings, page, lambda line: line.entrant)
    standings = replace(whole, standings=lines, next=cursor)
    if query.format == "json":
        return Reply(msgspec.json.encode(standings))
    return Reply(
        standings_csv(standings, SEPARATORS[query.separator]),
        "text/csv; charset=utf-8",
        headers={"content-disposition": 'attachment; filename="standings.csv"'},
    )


@route("GET", "/v1/tournaments/{tournament_id}/progress", Access.ANYONE)
async def get_progress(call: Call, tournament_id: str) -> TournamentProgress:
    """The tables still in play, whom each waits for and until when, and the tables with open disputes.

    Moves are not events of the tournament, so poll this.
    """
    tournaments = call.services.tournaments
    return await tournaments.reader.progress((await tournaments.up_to_date(tournament_id)).state)


@route("GET", "/v1/tournaments/{tournament_id}/events", Access.ANYONE)
async def list_tournament_events(call: Call, tournament_id: str, query: EventsQuery) -> TournamentEventList:
    """A tournament's events. They hold ids, and never names, reasons or invite codes."""
    links, cursor = event_feed.page_of(await call.services.tournaments.up_to_date(tournament_id), query)
    return TournamentEventList([TournamentEvent.of(link, SPECTATOR) for link in links], cursor)


@route(
    "GET",
    "/v1/tournaments/{tournament_id}/stream",
    Access.ANYONE,
    produces={event_feed.EVENT_STREAM: TournamentEvent},
    headers=event_feed.STREAM_HEADERS,
    codes=event_feed.STREAM_CODES,
)
async def stream_tournament_events(call: Call, tournament_id: str, query: StreamQuery) -> Reply:
    """A tournament's events as they happen, as server-sent events.

    Each has its `seq` as `id` and the event as `data`. The stream stays open after `tournament_finished`,
    because corrections may follow.
    """
    cache = call.services.tournaments.cache
    return await event_feed.event_stream(call, cache, tournament_id, query, lambda _: SPECTATOR)


@route("GET", "/v1/tournaments/{tournament_id}/audit", Access.ANYONE)
async def get_tournament_audit(call: Call, tournament_id: str, query: PageQuery) -> TournamentAudit:
    """Every accepted command with its actor and reason, and refused commands, in order."""
    tournaments = call.services.tournaments
    log = await tournaments.up_to_date(tournament_id)
    return await audit_page(log, call.services.notes, tournaments.texts, query)


ROUTES = (
    create_tournament,
    list_tournaments,
    get_tournament,
    send_tournament_command,
    import_entrants,
    list_invites,
    get_standings,
    get_progress,
    list_tournament_events,
    stream_tournament_events,
    get_tournament_audit,
)
