"""The routes of disputes."""

from typing import Annotated

from msgspec import Meta, Struct, field

from kiltis_domain.dispute.codes import DisputeCode
from kiltis_domain.dispute.commands import AddStatement, DocketCommand, OpenDispute, Rule
from kiltis_domain.dispute.decide import case_of
from kiltis_domain.dispute.docket import DisputeStatus
from kiltis_domain.dispute.events import DISPUTE_EVENTS
from kiltis_domain.event import SPECTATOR
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.voice import Language
from kiltis_domain.refusal import Refusal
from kiltis_infra.read_models.dispute_lists import ListedDispute
from kiltis_service.audit.routes import list_audit_entries
from kiltis_service.codes import ServiceCode
from kiltis_service.disputes import reader
from kiltis_service.disputes.hearing import hearing_of, own_tables
from kiltis_service.disputes.kind import docket_id
from kiltis_service.disputes.requests import (
    AdjustResult,
    NewDispute,
    NewRuling,
    NewStatement,
    VoidMatch,
    clean_text,
)
from kiltis_service.disputes.views import Dispute, DisputeWithEvidence
from kiltis_service.erasure import routes as erasure
from kiltis_service.http import event_feed
from kiltis_service.http.call import Call
from kiltis_service.http.event_feed import EventsQuery, ShownEvent, StreamQuery
from kiltis_service.http.paging import PageQuery, page_of_all, paged, read_time_cursor, time_cursor
from kiltis_service.http.reading import Query
from kiltis_service.http.replies import Reply
from kiltis_service.http.route import Access, route
from kiltis_service.ids import random_id
from kiltis_service.matches.reader import PointOfView
from kiltis_service.players.directory import OPERATOR

_DISPUTES = "/v1/matches/{match_id}/disputes"
_DISPUTE = _DISPUTES + "/{dispute_id}"
_LIMIT_CODES = (DisputeCode.DISPUTE_LIMIT_REACHED, ServiceCode.RATE_LIMITED)


class DisputeList(Struct, frozen=True):
    disputes: list[Dispute]
    next: str | None


class DisputeQueue(Struct, frozen=True):
    disputes: list[ListedDispute]
    next: str | None


class DocketEvent(ShownEvent, frozen=True):
    vocabulary = DISPUTE_EVENTS


class DocketEventList(Struct, frozen=True):
    events: list[DocketEvent]
    next: int | None


class DisputeQuery(Query, frozen=True, kw_only=True):
    lang: Language = "en"
    point_of_view: PointOfView | None = field(default=None, name="as")


class QueueQuery(PageQuery, frozen=True, kw_only=True):
    status: DisputeStatus | None = None
    tournament: Annotated[str, Meta(max_length=64)] | None = None


@route(
    "POST",
    _DISPUTES,
    Access.TOKEN,
    status=201,
    idempotent=True,
    codes=[DisputeCode.NOT_PARTICIPANT, DisputeCode.UNKNOWN_EVENT, MatchCode.NOT_STARTED, *_LIMIT_CODES],
)
async def open_dispute(call: Call, match_id: str, body: NewDispute) -> Dispute:
    """Dispute an event, during or after the match.

    For its players, its host and its referees. The match goes on meanwhile.
    """
    command = OpenDispute(random_id("c_"), body.seq, body.show_referees)
    return await _file(call, match_id, command, clean_text(body.reason, "reason"), body)


@route(
    "POST",
    _DISPUTE + "/statements",
    Access.TOKEN,
    status=201,
    idempotent=True,
    codes=[DisputeCode.NOT_PARTICIPANT, DisputeCode.UNKNOWN_DISPUTE, *_LIMIT_CODES],
)
async def add_statement(call: Call, match_id: str, dispute_id: str, body: NewStatement) -> Dispute:
    """Have your say in a dispute, before or after a ruling."""
    command = AddStatement(dispute_id, body.show_referees)
    return await _file(call, match_id, command, clean_text(body.text, "text"), (dispute_id, body))


@route(
    "POST",
    _DISPUTE + "/rulings",
    Access.TOKEN,
    status=201,
    idempotent=True,
    body_name="NewRuling",
    codes=[
        MatchCode.NOT_REFEREE,
        MatchCode.NOT_STARTED,
        DisputeCode.UNKNOWN_DISPUTE,
        DisputeCode.NO_RESULT_YET,
        DisputeCode.INVALID_RESULT,
        *_LIMIT_CODES,
    ],
)
async def rule_on_dispute(call: Call, match_id: str, dispute_id: str, body: NewRuling) -> Dispute:
    """Dismiss a dispute, adjust the result or void the match.

    For a referee who does not play at this table. A ruling supersedes the dispute's earlier ones. Of the
    rulings in force on a match, the latest that adjusts or voids gives its `official_result`.
    """
    if isinstance(body, AdjustResult):
        command = Rule(dispute_id, "adjust", tuple(each.placing() for each in body.result))
    else:
        command = Rule(dispute_id, "void" if isinstance(body, VoidMatch) else "dismiss")
    return await _file(call, match_id, command, clean_text(body.reason, "reason"), (dispute_id, body))


async def _file(call: Call, match_id: str, command: DocketCommand, text: str, content: object) -> Dispute:
    services, caller = call.services, call.signed_in
    services.limits.creations.spend(caller)
    before = await hearing_of(services, match_id, caller)
    dispute_id = await services.disputes.file(before, caller, command, text, call.request(content))
    hearing = await hearing_of(services, match_id, caller)
    (dispute,) = await reader.shown(services, hearing, [hearing.docket.cases[dispute_id]])
    return dispute


@route("GET", _DISPUTES, Access.ANYONE)
async def list_match_disputes(call: Call, match_id: str, query: PageQuery) -> DisputeList:
    """A match's disputes, oldest first, with their statements and rulings."""
    hearing = await hearing_of(call.services, match_id, call.caller)
    cases, cursor = page_of_all(list(hearing.docket.cases.values()), query, lambda case: case.id)
    return DisputeList(await reader.shown(call.services, hearing, cases), cursor)


@route("GET", _DISPUTE, Access.ANYONE, codes=[DisputeCode.UNKNOWN_DISPUTE, ServiceCode.VIEW_IS_SECRET])
async def get_dispute(call: Call, match_id: str, dispute_id: str, query: DisputeQuery) -> DisputeWithEvidence:
    """A dispute, with the evidence that you may see.

    That is the disputed event, the account of its round, the audit entries that bear on the round and, once
    the match has ended, the result of verifying its record.
    """
    hearing = await hearing_of(call.services, match_id, call.caller)
    case = case_of(hearing.docket, dispute_id)
    return await reader.with_evidence(call.services, hearing, case, query.point_of_view, query.lang)


@route("GET", "/v1/disputes", Access.TOKEN, codes=[MatchCode.NOT_REFEREE])
async def list_disputes(call: Call, query: QueueQuery) -> DisputeQueue:
    """The disputes that you may rule on, oldest first.

    The operator may list them all. A tournament's referee names the `tournament`.
    """
    services, caller = call.services, call.signed_in
    barred: list[str] = []
    if caller != OPERATOR:
        if not (query.tournament and await services.officials.referees(caller, query.tournament)):
            raise Refusal(MatchCode.NOT_REFEREE, "Give the id of a `tournament` that you host or referee.")
        barred = await own_tables(services, query.tournament, caller)
    after = read_time_cursor(query.after)
    rows = await services.disputes.lists.page(barred, query.tournament, query.status, after, query.limit + 1)
    return DisputeQueue(*paged(rows, query.limit, lambda row: time_cursor(row.opened_at, row.id)))


@route("GET", "/v1/matches/{match_id}/docket/events", Access.ANYONE)
async def list_docket_events(call: Call, match_id: str, query: EventsQuery) -> DocketEventList:
    """The events of a match's disputes and rulings: a hash chain of their own, beside the match's."""
    await call.services.matches.cache.any_version(match_id)
    log = await call.services.disputes.docket_log(match_id)
    links, cursor = event_feed.page_of(log, query) if log else ((), None)
    return DocketEventList([DocketEvent.of(link, SPECTATOR) for link in links], cursor)


@route(
    "GET",
    "/v1/matches/{match_id}/docket/stream",
    Access.ANYONE,
    produces={event_feed.EVENT_STREAM: DocketEvent},
    headers=event_feed.STREAM_HEADERS,
    codes=event_feed.STREAM_CODES,
)
async def stream_docket_events(call: Call, match_id: str, query: StreamQuery) -> Reply:
    """A match's disputes and rulings as they come, as server-sent events.

    It is 404 until the match's first dispute, and never ends by itself.
    """
    cache = call.services.disputes.cache
    return await event_feed.event_stream(call, cache, docket_id(match_id), query, lambda docket: SPECTATOR)


ROUTES = (
    list_audit_entries,
    open_dispute,
    list_match_disputes,
    get_dispute,
    add_statement,
    rule_on_dispute,
    list_disputes,
    list_docket_events,
    stream_docket_events,
    *erasure.ROUTES,
)
