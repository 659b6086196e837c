"""Games and matches."""

from typing import Annotated, Any

import msgspec
from litestar import Controller, Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct, field

from kiltis_domain.games.registry import GAMES, game_by_id
from kiltis_domain.match import state
from kiltis_domain.match.codes import EndingCode, InvitationCode, MatchCode
from kiltis_domain.match.commands import Command
from kiltis_domain.match.creation import NewMatch
from kiltis_domain.match.game import Game
from kiltis_infra.read_models.match_lists import MatchFilter
from kiltis_service.api.event_streams import EventsQuery, EventStreams, StreamQuery, page_of, stream_spec
from kiltis_service.codes import ServiceCode
from kiltis_service.decks.service import DECK_CHOICE_CODES
from kiltis_service.http.guards import requires_play
from kiltis_service.http.request import Anyone, SignedIn
from kiltis_service.http.responses import MinimalReply
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.matches.reader import MatchReader, PointOfView, event_viewer
from kiltis_service.matches.service import Matches
from kiltis_service.matches.views import CommandReply, Match, MatchList
from kiltis_service.pacing import paced
from kiltis_service.paging import PageQuery, Query, page_of_all
from kiltis_service.shown_events import MatchEvent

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


class MatchEventList(Struct, frozen=True):
    events: list[MatchEvent]
    next: int | None


class MatchesQuery(PageQuery, frozen=True, kw_only=True):
    status: state.Status | None = None
    game: Annotated[str, Meta(max_length=64)] | None = None
    player: (
        Annotated[str, Meta(max_length=64, description="Only matches where this player has a seat.")] | None
    ) = None
    person: (
        Annotated[
            str,
            Meta(max_length=64, description="Only matches that this player hosts, sits at or is invited to."),
        ]
        | None
    ) = None
    tournament: Annotated[str, Meta(max_length=64, description="Only this tournament's tables.")] | None = (
        None
    )


class MatchQuery(Query, frozen=True, kw_only=True):
    at: Annotated[int, Meta(ge=1, description="The match just after the event with this `seq`.")] | None = (
        None
    )
    point_of_view: PointOfView | None = field(default=None, name="as")


class MatchEventsQuery(EventsQuery, frozen=True, kw_only=True):
    point_of_view: PointOfView | None = field(default=None, name="as")


class GameController(Controller):
    path = "/v1/games"
    tags = ("matches",)

    @get()
    async def list_games(self, params: Injected[PageQuery]) -> GameList:
        """The games, each with its seat range and options."""
        return GameList(
            *page_of_all([_on_offer(game) for game in GAMES.values()], params, lambda game: game.id)
        )


def _on_offer(game: Game) -> GameOnOffer:
    (reference,), nested = msgspec.json.schema_components([game.options_type])
    schema = nested.pop(reference["$ref"].rpartition("/")[2]) | ({"$defs": nested} if nested else {})
    defaults = msgspec.to_builtins(game.options_type())
    return GameOnOffer(
        game.id, game.name, game.rules_version, game.min_seats, game.max_seats, schema, defaults
    )


class MatchController(Controller):
    path = "/v1/matches"
    tags = ("matches",)

    @post(
        guards=[requires_play],
        opt=Spec(busy=True, idempotent=True, codes=[*SETUP_CODES, *InvitationCode, ServiceCode.RATE_LIMITED]),
    )
    async def create_match(
        self, request: SignedIn, matches: Injected[Matches], data: JSONBody[NewMatch]
    ) -> Match:
        """Open a lobby.

        You are its host, and have no seat until you join. The last join starts the game.
        """
        return await matches.create(request.user, data, request.idempotency_key(data))

    @get(opt=Spec(codes=[MatchCode.UNKNOWN_GAME, ServiceCode.NOT_FOUND]))
    async def list_matches(
        self, request: Anyone, match_reader: Injected[MatchReader], params: Injected[MatchesQuery]
    ) -> MatchList:
        """Matches, newest first.

        An unlisted match shows only to its host and its players, and to whoever names its `tournament`.
        """
        statuses = (params.status,) if params.status else ()
        game = params.game and game_by_id(params.game).id
        wanted = MatchFilter(request.account, statuses, game, params.player, person=params.person)
        return await match_reader.page(wanted, params.tournament, params)

    @get("/{match_id:str}", opt=Spec(codes=[ServiceCode.VIEW_IS_SECRET]))
    async def get_match(
        self,
        request: Anyone,
        match_reader: Injected[MatchReader],
        match_id: FromPath[str],
        params: Injected[MatchQuery],
    ) -> Match:
        """A match as you may see it, now or just after any event."""
        return await match_reader.view(match_id, request.user, params.at, params.point_of_view)

    @post(
        "/{match_id:str}/commands",
        status_code=200,
        guards=[requires_play],
        opt=Spec(
            busy=True, idempotent=True, body_name="Command", codes=[*_COMMAND_CODES, ServiceCode.RATE_LIMITED]
        ),
    )
    async def send_command(
        self, request: SignedIn, matches: Injected[Matches], match_id: FromPath[str], data: JSONBody[Command]
    ) -> CommandReply | MinimalReply:
        """Join, decline, move, resign, add a bot, unseat, pause or abort.

        The reply comes once the command is durable. Keep its receipt: it is the server's signed word.
        """
        order = match_id, request.user, request.token_scope, data, request.idempotency_key(data)
        if request.prefers_minimal:
            return MinimalReply(await matches.send_for_receipt(*order))
        return await matches.send(*order)

    @post(
        "/{match_id:str}/rematch",
        status_code=200,
        guards=[requires_play],
        opt=Spec(idempotent=True, codes=[*EndingCode, MatchCode.NOT_SEATED, ServiceCode.RATE_LIMITED]),
    )
    async def ask_for_rematch(
        self, request: SignedIn, matches: Injected[Matches], match_id: FromPath[str]
    ) -> Match:
        """Play again: a lobby with the same settings and bots, and a seat kept for each player.

        Everybody of the ended table who asks gets the same one, and then joins it. The first to ask is its
        host. If it ends without starting, the next to ask makes another.
        """
        return await matches.rematch(match_id, request.user, request.idempotency_key("rematch"))

    @get("/{match_id:str}/events", opt=Spec(codes=[ServiceCode.VIEW_IS_SECRET]))
    async def list_events(
        self,
        request: Anyone,
        match_reader: Injected[MatchReader],
        match_id: FromPath[str],
        params: Injected[MatchEventsQuery],
    ) -> MatchEventList:
        """A match's events, without what you may not know yet.

        Once the match has ended they show everything, unless `as` asks what one seat saw.
        """
        log = await match_reader.cache.current(match_id)
        match, (links, cursor) = log.state, page_of(log, params)
        viewer = await match_reader.viewer(match, request.user, params.point_of_view, "events")
        return MatchEventList([MatchEvent.of(link, viewer) async for link in paced(links)], cursor)

    @get("/{match_id:str}/stream", opt=stream_spec(MatchEvent) | Spec(busy=True))
    async def stream_events(
        self,
        request: Anyone,
        match_events: Injected[EventStreams[state.Match]],
        match_id: FromPath[str],
        params: Injected[StreamQuery],
    ) -> Response[bytes]:
        """A match's events as they happen, as server-sent events.

        Each has its `seq` as `id` and the event as `data`. A comment is sent every 10 seconds, and the stream
        ends after `match_ended`. If it ends sooner, reconnect with `Last-Event-ID`.
        """
        return await match_events.open(
            request, match_id, params, lambda match: event_viewer(match, request.user)
        )
