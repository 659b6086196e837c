"""Disputes, and the docket that they are kept in."""

from litestar import Controller, Response, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct, field

from kiltis_domain.dispute.codes import DisputeCode
from kiltis_domain.dispute.commands import AddStatement, OpenDispute
from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.event import SPECTATOR
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.voice import Language
from kiltis_domain.refusal import Code
from kiltis_service.api.event_streams import EventsQuery, EventStreams, StreamQuery, page_of, stream_spec
from kiltis_service.codes import ServiceCode
from kiltis_service.disputes.queue import DisputeQueue, DisputeQueues, QueueQuery
from kiltis_service.disputes.reader import DisputeReader
from kiltis_service.disputes.requests import NewDispute, NewRuling, NewStatement, rule_of
from kiltis_service.disputes.service import Disputes
from kiltis_service.disputes.views import Dispute, DisputeList, DisputeWithEvidence
from kiltis_service.http.guards import requires_full, requires_play, requires_token
from kiltis_service.http.request import Anyone, SignedIn
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.ids import random_id
from kiltis_service.matches.reader import PointOfView
from kiltis_service.paging import PageQuery, Query
from kiltis_service.shown_events import DocketEvent

_DISPUTES = "/matches/{match_id:str}/disputes"
_DISPUTE = _DISPUTES + "/{dispute_id:str}"
_RULING_CODES = (
    MatchCode.NOT_REFEREE,
    MatchCode.NOT_STARTED,
    DisputeCode.UNKNOWN_DISPUTE,
    DisputeCode.NO_RESULT_YET,
    DisputeCode.INVALID_RESULT,
)


class DocketEventList(Struct, frozen=True):
    events: list[DocketEvent]
    next: int | None


class DisputeQuery(Query, frozen=True, kw_only=True):
    lang: Language = "en"
    point_of_view: PointOfView | None = field(default=None, name="as")


def _filing(*codes: Code) -> Spec:
    return Spec(idempotent=True, codes=[*codes, DisputeCode.DISPUTE_LIMIT_REACHED, ServiceCode.RATE_LIMITED])


class DisputeController(Controller):
    path = "/v1"
    tags = ("evidence",)

    @post(
        _DISPUTES,
        guards=[requires_play],
        opt=_filing(DisputeCode.NOT_PARTICIPANT, DisputeCode.UNKNOWN_EVENT, MatchCode.NOT_STARTED),
    )
    async def open_dispute(
        self,
        request: SignedIn,
        disputes: Injected[Disputes],
        match_id: FromPath[str],
        data: JSONBody[NewDispute],
    ) -> Dispute:
        """Dispute an event, during or after the match.

        For its players, its host and its referees. The match goes on meanwhile.
        """
        command = OpenDispute(random_id("c_"), data.seq, data.show_referees)
        return await disputes.file(
            match_id, request.user, request.token_scope, command, data.reason, request.idempotency_key(data)
        )

    @get(_DISPUTES)
    async def list_match_disputes(
        self,
        request: Anyone,
        dispute_reader: Injected[DisputeReader],
        match_id: FromPath[str],
        params: Injected[PageQuery],
    ) -> DisputeList:
        """A match's disputes, oldest first, with their statements and rulings."""
        return await dispute_reader.page(match_id, request.user, request.token_scope, params)

    @get(_DISPUTE, opt=Spec(codes=[DisputeCode.UNKNOWN_DISPUTE, ServiceCode.VIEW_IS_SECRET]))
    async def get_dispute(
        self,
        request: Anyone,
        dispute_reader: Injected[DisputeReader],
        match_id: FromPath[str],
        dispute_id: FromPath[str],
        params: Injected[DisputeQuery],
    ) -> DisputeWithEvidence:
        """A dispute, with the evidence that you may see.

        That is the disputed event, the account of its round, the audit entries that bear on the round and,
        once the match has ended, the result of verifying its record.
        """
        return await dispute_reader.with_evidence(
            match_id, request.user, request.token_scope, dispute_id, params.point_of_view, params.lang
        )

    @post(
        _DISPUTE + "/statements",
        guards=[requires_play],
        opt=_filing(DisputeCode.NOT_PARTICIPANT, DisputeCode.UNKNOWN_DISPUTE),
    )
    async def add_statement(
        self,
        request: SignedIn,
        disputes: Injected[Disputes],
        match_id: FromPath[str],
        dispute_id: FromPath[str],
        data: JSONBody[NewStatement],
    ) -> Dispute:
        """Have your say in a dispute, before or after a ruling."""
        command = AddStatement(dispute_id, data.show_referees)
        key = request.idempotency_key((dispute_id, data))
        return await disputes.file(match_id, request.user, request.token_scope, command, data.text, key)

    @post(
        _DISPUTE + "/rulings",
        guards=[requires_full],
        opt=_filing(*_RULING_CODES) | {"body_name": "NewRuling"},
    )
    async def rule_on_dispute(
        self,
        request: SignedIn,
        disputes: Injected[Disputes],
        match_id: FromPath[str],
        dispute_id: FromPath[str],
        data: JSONBody[NewRuling],
    ) -> Dispute:
        """Dismiss a dispute, adjust the result or void the match.

        For a referee who does not play at this table. A ruling supersedes the dispute's earlier ones. Of the
        rulings in force on a match, the latest that adjusts or voids gives its `official_result`.
        """
        key = request.idempotency_key((dispute_id, data))
        return await disputes.file(
            match_id, request.user, request.token_scope, rule_of(dispute_id, data), data.reason, key
        )

    @get("/disputes", guards=[requires_token], opt=Spec(codes=[MatchCode.NOT_REFEREE]))
    async def list_disputes(
        self, request: Anyone, dispute_queues: Injected[DisputeQueues], params: Injected[QueueQuery]
    ) -> DisputeQueue:
        """The disputes that you may rule on, oldest first.

        The operator may list them all. A tournament's referee names the `tournament`.
        """
        return await dispute_queues.page(request.credential.holder.owner, params)

    @get("/matches/{match_id:str}/docket/events")
    async def list_docket_events(
        self, dispute_reader: Injected[DisputeReader], match_id: FromPath[str], params: Injected[EventsQuery]
    ) -> DocketEventList:
        """The events of a match's disputes and rulings: a hash chain of their own, beside the match's."""
        log = await dispute_reader.docket_log(match_id)
        links, cursor = page_of(log, params) if log else ((), None)
        return DocketEventList([DocketEvent.of(link, SPECTATOR) for link in links], cursor)

    @get("/matches/{match_id:str}/docket/stream", opt=stream_spec(DocketEvent))
    async def stream_docket_events(
        self,
        request: Anyone,
        docket_events: Injected[EventStreams[Docket]],
        dispute_reader: Injected[DisputeReader],
        match_id: FromPath[str],
        params: Injected[StreamQuery],
    ) -> Response[bytes]:
        """A match's disputes and rulings as they come, as server-sent events.

        It can be opened before the match's first dispute, and never ends by itself.
        """
        await dispute_reader.docket_log(match_id)
        return docket_events.follow(request, docket_id(match_id), params)
