"""A paper table writes down the sizes of each restaurant's groups, or the total that it has worked out."""

from collections.abc import Mapping, Sequence
from typing import Any

from kiltis_domain.games.fuksimatrikkeli.options import FuksimatrikkeliOptions
from kiltis_domain.games.fuksimatrikkeli.scoring import compared, score
from kiltis_domain.match.game import Score
from kiltis_domain.match.slip import Slip, SlipField, SlipLabel

GROUPS = SlipField("groups", "wholes", SlipLabel("Group sizes", "Ryhmien koot"), 0, 1000, usual_most=15)
TOTAL = SlipField("total", "number", SlipLabel("Total", "Pisteet yhteensä"), 0, 100_000, usual_most=200)


def _count(lines: Sequence[Mapping[str, Any]], options: FuksimatrikkeliOptions) -> Sequence[Score]:
    """A total is rounded already, so a table that has one is compared in thousandths."""
    if all(GROUPS.id in line for line in lines):
        return compared([score(line[GROUPS.id], options.scoring) for line in lines])
    totals = (
        line[TOTAL.id] if TOTAL.id in line else score(line[GROUPS.id], options.scoring).milli
        for line in lines
    )
    return [Score(total, (total,)) for total in totals]


SLIP = Slip(ways=((GROUPS,), (TOTAL,)), count=_count, fill_in=lambda _view, _seat, total: {TOTAL.id: total})
