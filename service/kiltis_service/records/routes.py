"""The routes of replays and records."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.voice import Language
from kiltis_domain.refusal import Refusal
from kiltis_domain.replay.account import Replay
from kiltis_domain.verification.record import Record
from kiltis_infra.read_models.match_lists import MatchFilter
from kiltis_infra.read_models.table_lists import TableLists
from kiltis_service.codes import ServiceCode
from kiltis_service.http.call import Call
from kiltis_service.http.reading import Query, malformed
from kiltis_service.http.replies import Reply, StreamedReply
from kiltis_service.http.route import Access, route
from kiltis_service.matches.reader import PointOfView, event_viewer
from kiltis_service.records.codes import RecordCode
from kiltis_service.records.export import Selection, exported
from kiltis_service.records.service import Records

NDJSON = "application/x-ndjson"
EXPORTS_PER_CALLER = 4

# The driver cannot turn a time at the very edge of the calendar into UTC.
_EARLIEST, _LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)
_Id = Annotated[str, Meta(max_length=64)]


class ReplayQuery(Query, frozen=True, kw_only=True):
    lang: Language = "en"
    round: Annotated[int, Meta(ge=0, description="Only this round. Round 0 is the set-up.")] | None = None
    point_of_view: PointOfView | None = field(default=None, name="as")


class ExportQuery(Query, frozen=True, kw_only=True):
    game: _Id | None = None
    status: Literal["finished", "aborted"] | None = None
    player: Annotated[_Id, Meta(description="Only matches where this player has a seat.")] | None = None
    tournament: Annotated[_Id, Meta(description="Only this tournament's tables.")] | None = None
    since: Annotated[datetime, Meta(tz=True, description="Only matches created then or later.")] | None = None
    until: Annotated[datetime, Meta(tz=True, description="Only matches created before then.")] | None = None
    after: Annotated[_Id, Meta(description="Resume after the record with this `match`.")] | None = None
    limit: Annotated[int, Meta(ge=1, description="The most records to send. By default, all.")] | None = None


@route("GET", "/v1/matches/{match_id}/replay", Access.ANYONE, codes=[ServiceCode.VIEW_IS_SECRET])
async def get_replay(call: Call, match_id: str, query: ReplayQuery) -> Replay:
    """A match round by round, in words and as data, with the arithmetic spelled out.

    While the match runs it holds only what you may know. Once it has ended it shows everything, unless `as`
    asks what one seat knew at the time.
    """
    matches = call.services.matches
    log = await matches.cache.current(match_id)
    match = log.state
    borrowed = await matches.reader.borrowed_viewer(match, call.caller, query.point_of_view, "replay")
    replay = await _records(call).replay(log, match, borrowed or event_viewer(match, call.caller), query.lang)
    if query.round is None:
        return replay
    if query.round >= len(replay.rounds):
        detail = f"`round` is past the match's last round, which is {len(replay.rounds) - 1}."
        raise Refusal(ServiceCode.NOT_FOUND, detail)
    return replace(replay, rounds=(replay.rounds[query.round],))


@route("GET", "/v1/matches/{match_id}/record", Access.ANYONE, codes=[RecordCode.MATCH_NOT_ENDED])
async def get_record(call: Call, match_id: str) -> Record:
    """An ended match as one file, which `kiltis verify` checks and `kiltis replay` tells offline."""
    return await _records(call).record(await call.services.matches.cache.current(match_id))


@route(
    "GET",
    "/v1/records",
    Access.ANYONE,
    produces={NDJSON: Record},
    codes=[MatchCode.UNKNOWN_GAME, ServiceCode.NOT_FOUND, ServiceCode.TOO_MANY_STREAMS],
)
async def export_records(call: Call, query: ExportQuery) -> Reply:
    """The records of ended matches, newest first, streamed one to a line.

    An unlisted match is exported only to its host and its players, and with `tournament`, to that
    tournament's officials. If the export cannot be completed, the connection is cut; resume with `after`.
    """
    statuses = (query.status,) if query.status else ("finished", "aborted")
    game = game_by_id(query.game).id if query.game else None
    wanted = MatchFilter(call.caller, statuses, game, query.player)
    among = await _tables_of(call, query.tournament) if query.tournament else call.services.matches.lists
    selection = Selection(among, wanted, await _upper_bound(call, query), query.since, query.limit)
    headers = {"content-disposition": 'attachment; filename="kiltis-records.ndjson"'}
    close = call.services.limits.open_stream(f"exports of {call.caller or call.address}", EXPORTS_PER_CALLER)
    return StreamedReply(exported(call.services, selection), NDJSON, on_end=close, headers=headers)


async def _tables_of(call: Call, tournament_id: str) -> TableLists:
    tournament = (await call.services.tournaments.cache.current(tournament_id)).state
    tables = [table.match for table in tournament.tables if table.match]
    return TableLists(call.services.database, tables, officiating=call.caller in tournament.officials)


async def _upper_bound(call: Call, query: ExportQuery) -> tuple[datetime, str] | None:
    bounds = [(min(max(query.until, _EARLIEST), _LATEST), "")] if query.until else []
    if query.after is not None:
        try:
            last = await call.services.matches.cache.load(query.after)
        except Refusal:
            raise malformed("`after` must be the `match` of the last record that you received.") from None
        bounds.append((last.state.created_at, last.id))
    return min(bounds, default=None)


def _records(call: Call) -> Records:
    return Records(call.services, call.services.matches, call.services.decks)


ROUTES = (get_replay, get_record, export_records)
