"""The expert's chance of taking a round, from counts of what bots' plays have added to their totals."""

from collections.abc import Sequence

from kiltis_domain.games.fuksimatrikkeli import expert_table
from kiltis_domain.games.fuksimatrikkeli.view import FuksimatrikkeliState

CERTAIN = 255
# The counts tell nothing apart beyond these.
MOST_ADDED, MOST_CARDS, MOST_RIVALS = 30, 5, 3
_CLOSE_BEHIND = 2

Situation = tuple[str, int, int, str]
"""What a seat's play depends on: the stage of the match, its rivals, its cards, and how its total starts."""

ADDS_LESS = {key: bytes.fromhex(row) for key, row in expert_table.ADDS_LESS.items()}


def situations(view: FuksimatrikkeliState, starts: Sequence[int], *, lowest_wins: bool) -> list[Situation]:
    """`starts` are the seats' totals before anybody has played."""
    stage = "lowest" if lowest_wins else "closed" if view.closing else "first" if view.round == 1 else "later"
    rivals, best = min(len(starts) - 1, MOST_RIVALS), max(starts)
    return [
        (
            stage,
            rivals,
            min(player.hand_size, MOST_CARDS),
            "ahead" if start == best else "close" if start >= best - _CLOSE_BEHIND else "behind",
        )
        for player, start in zip(view.players, starts, strict=True)
    ]


class Odds:
    def __init__(
        self, view: FuksimatrikkeliState, seat: int, starts: Sequence[int], *, lowest_wins: bool
    ) -> None:
        found = situations(view, starts, lowest_wins=lowest_wins)
        self._rivals = [(starts[at], ADDS_LESS[each]) for at, each in enumerate(found) if at != seat]

    def of(self, total: int, *, lowest_wins: bool) -> tuple[float, float]:
        """The chance that the total wins alone, and that it wins or ties."""
        alone = unbeaten = 1.0
        for start, adds_less in self._rivals:
            gap = total - start
            less = 0 if gap < 0 else CERTAIN if gap > MOST_ADDED else adds_less[gap]
            no_more = 0 if gap < 0 else CERTAIN if gap >= MOST_ADDED else adds_less[gap + 1]
            alone *= (CERTAIN - no_more if lowest_wins else less) / CERTAIN
            unbeaten *= (CERTAIN - less if lowest_wins else no_more) / CERTAIN
        return alone, unbeaten
