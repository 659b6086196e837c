"""A round and its tables as the API shows them."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.ranking import points
from kiltis_domain.match.slip import Written
from kiltis_domain.tournament import state
from kiltis_domain.tournament.seating import Repeat, SeatingQuality, repeats_in
from kiltis_domain.tournament.situation import has_no_referee, players_report
from kiltis_domain.tournament.standings import passed_over
from kiltis_domain.tournament.values import Mode, Placings

TableStatus = Literal["paired", "playing", "finished", "void"]
_ShownSlip = dict[str, int | float | tuple[int, ...]]


class EntrantResult(Struct, frozen=True, gc=False):
    """`slip` is what the score was counted from. The score of somebody absent means nothing."""

    entrant: str
    rank: int
    score: int | float
    tie_break: int | None
    slip: _ShownSlip | None


class ProposedResult(Struct, frozen=True, gc=False):
    """A player's report of their own table. Everyone in it is named by entrant."""

    id: int
    by: str
    status: state.ProposalStatus
    confirmed_by: str | None
    rejected_by: tuple[str, ...]
    result: Annotated[list[EntrantResult] | None, Meta(description="Null if everyone was absent.")]
    absent: tuple[str, ...]
    resigned: tuple[str, ...]


class RoundTable(Struct, frozen=True, gc=False):
    """`entrants` and `result` are in seat order. `source` is what gave the result, or voided it."""

    table: int
    entrants: tuple[str, ...]
    match: str | None
    status: TableStatus
    result: list[EntrantResult] | None
    source: state.Source | None
    version: Annotated[int, Meta(description="Rises when its players or its result change.")]
    absent: Annotated[tuple[str, ...], Meta(description="They rank last, and earn nothing.")]
    resigned: tuple[str, ...]
    players_report: Annotated[bool, Meta(description="Whether its players may use `propose_result`.")]
    no_referee: Annotated[bool, Meta(description="Whether every official plays here.")]
    flagged: Annotated[bool, Meta(description="Whether a player's rejection has yet to be settled.")]
    proposal: ProposedResult | None


class Round(Struct, frozen=True):
    """A `paired` round is a preview, and the fields from `outdated` to `explanation` speak only of that."""

    round: int
    status: Literal["paired", "playing", "finished"]
    final: bool
    mode: Mode
    started_at: datetime | None
    tables: list[RoundTable]
    byes: tuple[str, ...]
    outdated: bool
    outdated_by: Annotated[tuple[state.Staleness, ...], Meta(description="What has changed since pairing.")]
    repeats: Annotated[tuple[Repeat, ...], Meta(description="Those who would meet again.")]
    verdict: Annotated[
        SeatingQuality | None, Meta(description="Whether repeats can be avoided; null after a swap.")
    ]
    explanation: str | None
    moved: Annotated[tuple[str, ...], Meta(description="Who got a new place in the last mend, swap or move.")]
    passed_over: Annotated[
        tuple[str, ...],
        Meta(description="Who would be in this started final if it were cut now. Empty with `show=mine`."),
    ]
    ends_at: Annotated[datetime | None, Meta(description="Its time limit, while that clock runs.")]
    seconds_left: Annotated[float | None, Meta(description="What is left of its time limit, in a pause.")]


def round_view(
    tournament: state.Tournament, shown: state.Round, only: str | None, explanation: str | None
) -> Round:
    """With `only`, no more than concerns that entrant."""
    previewed = shown is tournament.preview
    tables = shown.tables if only is None else filter(None, [shown.table_of(only)])
    staleness = tournament.staleness if previewed else ()
    as_paired = previewed and not shown.swapped
    ends_at, paused_at = tournament.round_ends_at(shown), tournament.paused_at
    return Round(
        round=shown.number,
        status="paired" if previewed else "playing" if shown.playing else "finished",
        final=shown.final,
        mode=(shown.settings or tournament.settings).mode,
        started_at=shown.started_at,
        tables=[_table(tournament, table, previewed=previewed) for table in tables],
        byes=tuple(entrant for entrant in shown.byes if only in (None, entrant)),
        outdated=bool(staleness),
        outdated_by=staleness,
        repeats=repeats_in(shown.seating.tables, tournament.history) if previewed and only is None else (),
        verdict=shown.verdict if as_paired else None,
        explanation=explanation if as_paired else None,
        moved=tuple(entrant for entrant in shown.moved if only in (None, entrant)),
        passed_over=passed_over(tournament) if shown.final and not previewed and only is None else (),
        ends_at=None if paused_at else ends_at,
        seconds_left=max((ends_at - paused_at).total_seconds(), 0) if ends_at and paused_at else None,
    )


def table_status(table: state.Table, *, previewed: bool) -> TableStatus:
    if table.result:
        return "finished" if table.result.placings else "void"
    return "paired" if previewed else "playing"


def _table(tournament: state.Tournament, table: state.Table, *, previewed: bool) -> RoundTable:
    result, game = table.result, tournament.created.game
    return RoundTable(
        table=table.number,
        entrants=table.entrants,
        match=table.match,
        status=table_status(table, previewed=previewed),
        result=_results(game, result.placings) if result else None,
        source=result.source if result else None,
        version=table.version,
        absent=result.absent if result else (),
        resigned=result.resigned if result else (),
        players_report=players_report(tournament, table),
        no_referee=has_no_referee(tournament, table),
        flagged=bool(table.objectors),
        proposal=_proposal(game, table.proposal) if table.proposal else None,
    )


def _proposal(game: str, proposal: state.Proposal) -> ProposedResult:
    report = proposal.report
    return ProposedResult(
        id=proposal.id,
        by=proposal.by,
        status=proposal.status,
        confirmed_by=proposal.confirmed_by,
        rejected_by=proposal.rejected_by,
        result=_results(game, report.placings),
        absent=report.absent or (),
        resigned=report.resigned,
    )


def _results(game: str, placings: Placings | None) -> list[EntrantResult] | None:
    return [
        EntrantResult(
            each.entrant,
            each.rank,
            points(each.score_milli),
            each.tie_break,
            None if each.slip is UNSET else _as_typed(game, each.slip),
        )
        for each in placings or ()
    ] or None


def _as_typed(game: str, written: Written) -> _ShownSlip:
    slip = game_by_id(game).slip
    numbers = slip.numbers if slip else ()
    return {
        field: points(value) if field in numbers and isinstance(value, int) else value
        for field, value in written.items()
    }
