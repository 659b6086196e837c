"""Standings, in exact arithmetic."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import lcm
from operator import truediv

from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.tournament.interval import PointsPerRound, points_per_round
from kiltis_domain.tournament.state import Result, Round, Tournament
from kiltis_domain.tournament.values import Placings

_Ratio = tuple[int, int]
_HALF = (1, 2)


class ExactFigures(Struct, frozen=True, gc=False):
    """The figures that the order rests on, as fractions such as `7/3`."""

    points: str
    opponent_points: str
    score_share: str


class Standing(Struct, frozen=True):
    """`points` has `penalty` taken off. The final adds to nothing but `final_rank`."""

    rank: int
    entrant: str
    points: Fraction
    penalty: Fraction
    played: int
    byes: int
    wins: int
    opponent_points: Fraction
    score_share: Fraction
    lot: int
    final_rank: int | None
    per_round: PointsPerRound | None


class RecordedStanding(Struct, frozen=True):
    """The figures of a Standing, as a tournament's record holds them."""

    rank: int
    entrant: str
    points: int | float
    played: int
    byes: int
    wins: int
    opponent_points: int | float
    score_share: int | float
    lot: int
    final_rank: int | None
    disqualified: bool
    exact: ExactFigures


class _Card(Struct):
    """What one entrant has gathered. `tried` has the points of the rounds that were theirs to win or lose."""

    earned: list[_Ratio] = []
    tried: list[float] = []
    shares: list[_Ratio] = []
    opponents: list[str] = []
    penalty_milli: int = 0
    played: int = 0
    byes: int = 0
    wins: int = 0


def standings(tournament: Tournament) -> list[Standing]:
    """Best first: finalists by the final, others by points and tie-breaks, and last the disqualified."""
    cards = {entrant: _Card() for entrant in tournament.entrants}
    for played in tournament.rounds:
        if not played.final:
            _mark_round(cards, played)
    for penalty in tournament.penalties.values():
        cards[penalty.entrant].penalty_milli += penalty.points_milli
    # Opponents count before their penalties: another's misconduct must not cost you a place.
    earned = {entrant: _sum(card.earned).as_integer_ratio() for entrant, card in cards.items()}
    final_ranks = _final_ranks(tournament)
    lines = [
        Standing(
            rank=0,
            entrant=entrant,
            points=_sum([earned[entrant], (-card.penalty_milli, 1000)]),
            penalty=Fraction(card.penalty_milli, 1000),
            played=card.played,
            byes=card.byes,
            wins=card.wins,
            opponent_points=_sum((earned[each] for each in card.opponents), over=len(card.opponents)),
            score_share=_sum(card.shares, over=len(card.shares)),
            lot=tournament.entrants[entrant].lot,
            final_rank=final_ranks.get(entrant),
            per_round=points_per_round(card.tried),
        )
        for entrant, card in _emptied(cards)
    ]
    return _ranked(tournament, lines)


def _emptied(cards: dict[str, _Card]) -> Iterator[tuple[str, _Card]]:
    """Freeing a large tournament's cards all at once would hold up every other thread."""
    return ((entrant, cards.pop(entrant)) for entrant in list(cards))


def figures_of(tournament: Tournament, line: Standing) -> RecordedStanding:
    return RecordedStanding(
        rank=line.rank,
        entrant=line.entrant,
        points=_number(line.points),
        played=line.played,
        byes=line.byes,
        wins=line.wins,
        opponent_points=_number(line.opponent_points),
        score_share=_number(line.score_share),
        lot=line.lot,
        final_rank=line.final_rank,
        disqualified=tournament.entrants[line.entrant].disqualified,
        exact=ExactFigures(str(line.points), str(line.opponent_points), str(line.score_share)),
    )


def _number(value: Fraction) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)


def passed_over(tournament: Tournament) -> tuple[str, ...]:
    """Who were cut from the started final, but by the rounds before it would now be in it."""
    final = tournament.rounds[-1] if tournament.rounds else None
    if not (final and final.final) or final.swapped:
        return ()
    before = standings(replace(tournament, rounds=tournament.rounds[:-1]))
    was_present = (final.entrants | final.below_cut) & tournament.entrants.keys()
    eligible = {each for each in was_present if not tournament.entrants[each].disqualified}
    lines, finalists = [line for line in before if line.entrant in eligible], final.entrants & eligible
    return tuple(line.entrant for line in lines[: len(finalists)] if line.entrant not in finalists)


def _mark_round(cards: dict[str, _Card], played: Round) -> None:
    for entrant in played.byes:
        cards[entrant].earned.append(_HALF)
        cards[entrant].byes += 1
    for table in played.tables:
        for entrant in table.result.absent if table.result else ():
            cards[entrant].tried.append(0)
        if table.result and table.result.placings:
            _mark_table(cards, table.result.placings, table.result)
        elif table.result:
            for entrant in set(table.entrants).difference(table.result.absent):
                cards[entrant].earned.append(_HALF)


def _mark_table(cards: dict[str, _Card], placings: Placings, result: Result) -> None:
    """A walkover's scores give no shares. But absence must spare nobody a bad share, so it counts as 0."""
    ranks, left = [each.rank for each in placings], (*result.absent, *result.resigned)
    finishers = [each for each in placings if each.entrant not in left]
    total = sum(max(each.score_milli, 0) for each in finishers)
    contested = len(finishers) > 1 and not result.walkover
    for own in placings:
        card = cards[own.entrant]
        card.opponents += [each.entrant for each in placings if each is not own]
        if own.entrant in result.absent or (contested and own.entrant in result.resigned):
            card.shares.append((0, 1))
        elif contested:
            card.shares.append((max(own.score_milli, 0), total) if total else (1, len(finishers)))
        if own.entrant not in result.absent:
            beaten, tied = sum(rank > own.rank for rank in ranks), ranks.count(own.rank) - 1
            card.earned.append((2 * beaten + tied, 2 * (len(ranks) - 1)))
            card.tried.append(truediv(*card.earned[-1]))
            card.played += 1
            card.wins += beaten > 0 and own.rank == min(ranks)


def _final_ranks(tournament: Tournament) -> dict[str, int]:
    """A void final leaves those who came level, and all its players above the rest."""
    if not (tournament.rounds and tournament.rounds[-1].final):
        return {}
    (table,) = tournament.rounds[-1].tables
    if table.result is None:
        return {}
    if table.result.placings:
        return {each.entrant: each.rank for each in table.result.placings}
    last = 1 + len(table.entrants) - len(table.result.absent)
    return dict.fromkeys(table.entrants, 1) | dict.fromkeys(table.result.absent, last)


def _ranked(tournament: Tournament, lines: list[Standing]) -> list[Standing]:
    measures = ("points", *tournament.settings.tie_breaks)
    merits = {
        line.entrant: (
            not tournament.entrants[line.entrant].disqualified,
            line.final_rank is not None,
            -(line.final_rank or 0),
            *(getattr(line, measure) for measure in measures),
        )
        for line in lines
    }
    ranked: list[Standing] = []
    for place, line in enumerate(sorted(lines, key=lambda line: merits[line.entrant], reverse=True), 1):
        level = ranked and merits[ranked[-1].entrant] == merits[line.entrant]
        ranked.append(replace(line, rank=ranked[-1].rank if level else place))
    return ranked


def _sum(ratios: Iterable[_Ratio], over: int = 1) -> Fraction:
    """The sum, divided by `over`. Reducing only once is much quicker than adding Fractions."""
    top, bottom = 0, 1
    for numerator, denominator in ratios:
        common = lcm(bottom, denominator)
        top, bottom = top * (common // bottom) + numerator * (common // denominator), common
    return Fraction(top, bottom * (over or 1))
