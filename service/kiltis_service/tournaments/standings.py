"""Standings as the API and a spreadsheet show them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from kiltis_domain.match.events import Strategy
from kiltis_domain.match.ranking import points, rounded
from kiltis_domain.tournament import standings as exact
from kiltis_domain.tournament.interval import PointsPerRound
from kiltis_domain.tournament.standings import ExactFigures, figures_of
from kiltis_domain.tournament.state import EntrantStatus, Tournament
from kiltis_domain.tournament.values import TIE_BREAKS, TieBreak
from kiltis_infra.files.sheets import Cell, write_csv

_CSV_DECIMALS = 4
_PER_ROUND = ("mean", "low", "high", "rounds")
RANKED = Meta(description="False while the order is only the lot and the byes.")


class PenaltyInForce(Struct, frozen=True):
    """`reason` is null if erased."""

    id: int
    points: int | float
    reason: str | None
    by: str


class Standing(Struct, frozen=True):
    rank: int
    entrant: str
    name: str | None
    bot: Strategy | None
    status: EntrantStatus
    disqualified: Annotated[bool, Meta(description="Ranks below everybody who is not.")]
    points: Annotated[int | float, Meta(description="With penalties taken off. The final adds none.")]
    played: Annotated[int, Meta(description="Tables with a result, absences aside.")]
    byes: int
    wins: Annotated[int, Meta(description="First places, shared ones too, ahead of somebody.")]
    opponent_points: Annotated[int | float, Meta(description="Opponents' average, before penalties.")]
    score_share: Annotated[int | float, Meta(description="The average share of the table's total score.")]
    lot: int
    final_rank: int | None
    penalties: list[PenaltyInForce]
    exact: ExactFigures
    per_round: Annotated[PointsPerRound | None, Meta(description="Null until a round counts toward it.")]


class Standings(Struct, frozen=True):
    """Everyone, best first, as of event `seq`. `tie_breaks` apply in their order; the higher wins each."""

    standings: list[Standing]
    next: str | None
    seq: int
    tie_breaks: tuple[TieBreak, ...]
    ranked: Annotated[bool, RANKED] = True


def shown_standings(
    tournament: Tournament,
    lines: Sequence[exact.Standing],
    names: Mapping[str, str],
    reasons: Mapping[int, str],
) -> list[Standing]:
    penalties = defaultdict(list)
    for each in tournament.penalties.values():
        shown = PenaltyInForce(each.id, points(each.points_milli), reasons.get(each.id), each.by)
        penalties[each.entrant].append(shown)
    return [
        Standing(
            **asdict(figures_of(tournament, line)),
            name=names.get(line.entrant),
            bot=tournament.entrants[line.entrant].bot,
            status=tournament.status_of(tournament.entrants[line.entrant]),
            penalties=penalties[line.entrant],
            per_round=line.per_round,
        )
        for line in lines
    ]


def standings_csv(standings: Standings, separator: Literal[",", ";"]) -> bytes:
    tie_breaks = dict.fromkeys((*standings.tie_breaks, *TIE_BREAKS))
    columns = ("rank", "name", "points", *tie_breaks, "played", "byes", "final_rank", "status")
    rows: list[list[Cell]] = [[*columns, "penalty", "entrant", *(f"per_round_{each}" for each in _PER_ROUND)]]
    for line in standings.standings:
        shown = asdict(line) | ({"status": "disqualified"} if line.disqualified else {})
        cells = [*(shown[column] for column in columns), sum(each.points for each in line.penalties)]
        rows.append(
            [*(float(rounded(c, _CSV_DECIMALS)) if isinstance(c, float) else c for c in cells), line.entrant]
            + [getattr(line.per_round, each, None) for each in _PER_ROUND]
        )
    return write_csv(rows, separator=separator)
