"""The routes of games and matches."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from kiltis_domain.event import Viewer
from kiltis_domain.games.registry import GAMES, MATCH_EVENTS, game_by_id
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import Command
from kiltis_domain.match.creation import NewMatch
from kiltis_domain.match.game import Game
from kiltis_domain.match.state import Status
from kiltis_domain.proof.signed import Receipt
from kiltis_infra.read_models.match_lists import MatchFilter
from kiltis_service.codes import ServiceCode
from kiltis_service.decks.service import DECK_CHOICE_CODES
from kiltis_service.http import event_feed
from kiltis_service.http.call import Call
from kiltis_service.http.event_feed import EventsQuery, ShownEvent, StreamQuery
from kiltis_service.http.paging import PageQuery, page_of_all, paged, read_time_cursor, time_cursor
from kiltis_service.http.reading import Query
from kiltis_service.http.replies import Reply
from kiltis_service.http.route import Access, route
from kiltis_service.matches.reader import PointOfView, event_viewer
from kiltis_service.matches.views import ListedMatch, Match

SETUP_CODES = (
    MatchCode.UNKNOWN_GAME,
    MatchCode.BAD_SEAT_COUNT,
    MatchCode.INVALID_OPTIONS,
    *DECK_CHOICE_CODES,
)
_COMMAND_CODES = [code for code in MatchCode if code not in (*SETUP_CODES, MatchCode.UNKNOWN_RULES)]


class GameOnOffer(Struct, frozen=True):
    """`options` is a JSON Schema of the options, and `default_options` what a match gets without any."""

    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    options: dict[str, Any]
    default_options: dict[str, Any]


class GameList(Struct, frozen=True):
    games: list[GameOnOffer]
    next: str | None


class MatchList(Struct, frozen=True):
    matches: list[ListedMatch]
    next: str | None


class MatchEvent(ShownEvent, frozen=True):
    vocabulary = MATCH_EVENTS


class MatchEventList(Struct, frozen=True):
    events: list[MatchEvent]
    next: int | None


class CommandReply(Struct, frozen=True):
    match: Match
    receipt: Receipt


class MatchesQuery(PageQuery, frozen=True, kw_only=True):
    status: Status | None = None
    game: Annotated[str, Meta(max_length=64)] | None = None
    player: (
        Annotated[str, Meta(max_length=64, description="Only matches where this player has a seat.")] | None
    ) = None


class MatchQuery(Query, frozen=True, kw_only=True):
    at: Annotated[int, Meta(ge=1, description="The match just after the event with this `seq`.")] | None = (
        None
    )
    point_of_view: PointOfView | None = field(default=None, name="as")


class MatchEventsQuery(EventsQuery, frozen=True, kw_only=True):
    point_of_view: PointOfView | None = field(default=None, name="as")


@route("GET", "/v1/games", Access.ANYONE)
async def list_games(call: Call, query: PageQuery) -> GameList:
    """The games, each with its seat range and options."""
    return GameList(*page_of_all([_on_offer(game) for game in GAMES.values()], query, lambda game: game.id))


def _on_offer(game: Game) -> GameOnOffer:
    schema = msgspec.json.schema(game.options_type)["$defs"][game.options_type.__name__]
    defaults = msgspec.to_builtins(game.options_type())
    return GameOnOffer(
        game.id, game.name, game.rules_version, game.min_seats, game.max_seats, schema, defaults
    )


@route(
    "POST",
    "/v1/matches",
    Access.TOKEN,
    status=201,
    idempotent=True,
    codes=[*SETUP_CODES, ServiceCode.RATE_LIMITED],
)
async def create_match(call: Call, body: NewMatch) -> Match:
    """Open a lobby.

    You are its host, and have no seat until you join. The last join starts the game.
    """
    matches, host = call.services.matches, call.signed_in
    call.services.limits.creations.spend(host)
    match = await matches.create(host, body, call.request(body))
    return await matches.reader.shown(match, Viewer(match.seat_of(host)))


@route("GET", "/v1/matches", Access.ANYONE, codes=[MatchCode.UNKNOWN_GAME])
async def list_matches(call: Call, query: MatchesQuery) -> MatchList:
    """Matches, newest first.

    An unlisted match shows only to its host and its players.
    """
    matches = call.services.matches
    game = game_by_id(query.game).id if query.game else None
    wanted = MatchFilter(call.caller, (query.status,) if query.status else (), game, query.player)
    rows = await matches.lists.page(wanted, read_time_cursor(query.after), query.limit + 1)
    page, cursor = paged(rows, query.limit, lambda row: time_cursor(row.created_at, row.id))
    return MatchList(await matches.reader.listed(page), cursor)


@route("GET", "/v1/matches/{match_id}", Access.ANYONE, codes=[ServiceCode.VIEW_IS_SECRET])
async def get_match(call: Call, match_id: str, query: MatchQuery) -> Match:
    """A match as you may see it, now or just after any event."""
    return await call.services.matches.reader.view(match_id, call.caller, query.at, query.point_of_view)


@route(
    "POST",
    "/v1/matches/{match_id}/commands",
    Access.TOKEN,
    idempotent=True,
    body_name="Command",
    codes=[
        *_COMMAND_CODES,
        ServiceCode.NOT_PLAYER,
        ServiceCode.TOO_MANY_INTERRUPTIONS,
        ServiceCode.RATE_LIMITED,
    ],
)
async def send_command(call: Call, match_id: str, body: Command) -> CommandReply:
    """Join, move, resign, add a bot, pause or abort.

    The reply comes once the command is durable. Keep its receipt: it is the server's signed word.
    """
    matches, caller = call.services.matches, call.signed_in
    done = await matches.send(match_id, caller, body, call.request(body))
    match = done.log.state
    shown = await matches.reader.shown(match, Viewer(match.seat_of(caller)), just_played=not done.repeat)
    return CommandReply(shown, matches.receipt(done.log, done.first_seq))


@route("GET", "/v1/matches/{match_id}/events", Access.ANYONE, codes=[ServiceCode.VIEW_IS_SECRET])
async def list_events(call: Call, match_id: str, query: MatchEventsQuery) -> MatchEventList:
    """A match's events, without what you may not know yet.

    Once the match has ended they show everything, unless `as` asks what one seat saw.
    """
    matches = call.services.matches
    log = await matches.cache.current(match_id)
    match, (links, cursor) = log.state, event_feed.page_of(log, query)
    borrowed = await matches.reader.borrowed_viewer(match, call.caller, query.point_of_view, "events")
    viewer = borrowed or event_viewer(match, call.caller)
    return MatchEventList([MatchEvent.of(link, viewer) for link in links], cursor)


@route(
    "GET",
    "/v1/matches/{match_id}/stream",
    Access.ANYONE,
    produces={event_feed.EVENT_STREAM: MatchEvent},
    headers=event_feed.STREAM_HEADERS,
    codes=event_feed.STREAM_CODES,
)
async def stream_events(call: Call, match_id: str, query: StreamQuery) -> Reply:
    """A match's events as they happen, as server-sent events.

    Each has its `seq` as `id` and the event as `data`. A comment is sent every 10 seconds, and the stream
    ends after `match_ended`. If it ends sooner, reconnect with `Last-Event-ID`.
    """
    return await event_feed.event_stream(
        call, call.services.matches.cache, match_id, query, lambda match: event_viewer(match, call.caller)
    )


ROUTES = (list_games, create_match, list_matches, get_match, send_command, list_events, stream_events)
