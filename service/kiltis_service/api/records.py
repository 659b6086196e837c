"""Replays, analyses, records and the audit log."""

from collections.abc import Callable
from typing import Annotated

from litestar import Controller, Response, get
from litestar.params import FromPath
from msgspec import Meta, field

from kiltis_domain.analysis.report import Analysis
from kiltis_domain.match.codes import EndingCode, MatchCode
from kiltis_domain.match.voice import Language
from kiltis_domain.replay.account import Replay
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.stream_records import DocketRecord, TournamentRecord
from kiltis_service.audit.reader import AuditLog, AuditQuery, AuditReader
from kiltis_service.codes import ServiceCode
from kiltis_service.http.request import Anyone
from kiltis_service.http.responses import JSON, JSON_LINES, StreamedResponse, as_download
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.limits import Limits
from kiltis_service.matches.reader import PointOfView
from kiltis_service.paging import Query
from kiltis_service.records.dockets import DocketRecords
from kiltis_service.records.export import ExportQuery, Exports
from kiltis_service.records.service import Records
from kiltis_service.tournaments.record import TournamentRecords

EXPORTS_PER_CALLER = 4


class ReplayQuery(Query, frozen=True, kw_only=True):
    lang: Language = "en"
    round: Annotated[int, Meta(ge=0, description="Only this round. Round 0 is the set-up.")] | None = None
    point_of_view: PointOfView | None = field(default=None, name="as")


class AnalysisQuery(Query, frozen=True, kw_only=True):
    lang: Language = "en"


def _open_export(request: Anyone, limits: Limits) -> Callable[[], None]:
    return limits.open_stream(f"exports of {request.account or request.address}", EXPORTS_PER_CALLER)


class RecordController(Controller):
    path = "/v1"
    tags = ("evidence",)

    @get("/matches/{match_id:str}/replay", opt=Spec(codes=[ServiceCode.VIEW_IS_SECRET]))
    async def get_replay(
        self,
        request: Anyone,
        records: Injected[Records],
        match_id: FromPath[str],
        params: Injected[ReplayQuery],
    ) -> Replay:
        """A match round by round, in words and as data, with the arithmetic spelled out.

        While the match runs it holds only what you may know. Once it has ended it shows everything, unless
        `as` asks what one seat knew at the time.
        """
        return await records.replay(match_id, request.user, params.point_of_view, params.lang, params.round)

    @get("/matches/{match_id:str}/analysis", opt=Spec(public="tagged", codes=[EndingCode.MATCH_NOT_ENDED]))
    async def get_analysis(
        self, records: Injected[Records], match_id: FromPath[str], params: Injected[AnalysisQuery]
    ) -> Analysis:
        """Was it luck? Each seat's luck in an ended match, and how unusual that is.

        For two-seat Insinööriksi it also has the chance of winning turn by turn, each swing split into choice
        and dice, and the costliest choices. It is of the match as played, so no ruling changes it.
        """
        return await records.analysis(match_id, params.lang)

    @get("/matches/{match_id:str}/record", opt=Spec(public="tagged", codes=[EndingCode.MATCH_NOT_ENDED]))
    async def get_record(self, records: Injected[Records], match_id: FromPath[str]) -> Record:
        """An ended match as one file, which `kiltis verify` checks and `kiltis replay` tells offline."""
        return await records.record_of(match_id)

    @get("/matches/{match_id:str}/docket/record", opt=Spec(public="tagged"))
    async def get_docket_record(
        self, docket_records: Injected[DocketRecords], match_id: FromPath[str]
    ) -> DocketRecord:
        """A match's disputes and rulings as they stand, as one file that `kiltis verify` checks.

        It holds no words, only their hashes. Before the match's first dispute there is none.
        """
        return await docket_records.record_of(match_id)

    @get(
        "/tournaments/{tournament_id:str}/record",
        opt=Spec(produces={JSON: TournamentRecord}, codes=[ServiceCode.TOO_MANY_STREAMS]),
    )
    async def get_tournament_record(
        self,
        request: Anyone,
        tournament_records: Injected[TournamentRecords],
        limits: Injected[Limits],
        tournament_id: FromPath[str],
    ) -> Response[bytes]:
        """A tournament as it stands, with its ended matches and their rulings, for `kiltis verify`.

        It shows a mixer's plan for the later rounds. If it cannot be completed, the connection is cut.
        """
        close = _open_export(request, limits)
        try:
            chunks = await tournament_records.chunks(tournament_id)
        except BaseException:
            close()
            raise
        return StreamedResponse(
            chunks, JSON, on_end=close, headers=as_download(f"kiltis-{tournament_id}.json")
        )

    @get(
        "/records",
        opt=Spec(
            produces={JSON_LINES: Record},
            codes=[MatchCode.UNKNOWN_GAME, ServiceCode.NOT_FOUND, ServiceCode.TOO_MANY_STREAMS],
        ),
    )
    async def export_records(
        self,
        request: Anyone,
        exports: Injected[Exports],
        limits: Injected[Limits],
        params: Injected[ExportQuery],
    ) -> Response[bytes]:
        """The records of ended matches, newest first, streamed one to a line.

        An unlisted match is exported only to its host and its players, and with `tournament`, to that
        tournament's officials. If the export cannot be completed, the connection is cut; resume with `after`.
        """
        lines = await exports.lines(request.account, params)
        close = _open_export(request, limits)
        return StreamedResponse(lines, JSON_LINES, on_end=close, headers=as_download("kiltis-records.ndjson"))

    @get("/matches/{match_id:str}/audit", opt=Spec(codes=[ServiceCode.VIEW_IS_SECRET]))
    async def list_audit_entries(
        self,
        request: Anyone,
        audit_reader: Injected[AuditReader],
        match_id: FromPath[str],
        params: Injected[AuditQuery],
    ) -> AuditLog:
        """Who did what and when: commands accepted and refused, the operator's looks, disputes and rulings.

        Oldest first. Until the match has ended a refusal shows only to its author, and to the operator, whose
        reading is itself logged as a look. A cursor is good for the caller who got it.
        """
        return await audit_reader.page(match_id, request.user, params)
