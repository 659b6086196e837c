"""Mixer: plan all the remaining rounds at once, so that people keep meeting new opponents."""

from collections.abc import Iterator

from kiltis_domain.tournament.seating.board import ANY_REPEAT, Board
from kiltis_domain.tournament.seating.casting import cast
from kiltis_domain.tournament.seating.counting import most_fresh_rounds
from kiltis_domain.tournament.seating.designs import design
from kiltis_domain.tournament.seating.drafts import draft
from kiltis_domain.tournament.seating.lots import Lots
from kiltis_domain.tournament.seating.orbits import symmetric_design
from kiltis_domain.tournament.seating.search import allowance, improve, least_cost
from kiltis_domain.tournament.seating.split import Round, Split
from kiltis_domain.tournament.seating.tally import Tally, at_small_tables

# Rounds further off than this are planned as they come into view.
_HORIZON = 64
_SYMMETRY_WORK = 3_000_000
# Beyond this, setting the symmetries up would use all of that work.
_MOST_PLAYERS_FOR_SYMMETRY = 300
_MOST_ROUNDS_TO_ORDER = 40


def mixer_rounds(past: Tally, split: Split, rounds: int, earlier: list[Round], lots: Lots) -> list[Round]:
    """Each outline gets a short search, and the best of them a long one. The earlier plan wins a tie."""
    rounds = min(rounds, _HORIZON)
    planner = _Planner(past, split, rounds, lots)
    short = allowance(past.players) // 10
    if 0 < len(earlier) < rounds:
        planner.try_extending(earlier, short)
    if earlier and not planner.is_done:
        planner.try_out(earlier, short)
    if not _keeps(planner.best, earlier) or planner.has_repeats:
        outlines = planner.outlines()
        while not planner.is_done and (outline := next(outlines, None)) is not None:
            planner.try_out(outline, short)
        if not planner.is_done:
            planner.try_out(planner.best, planner.work)
    if split.byes or rounds > _MOST_ROUNDS_TO_ORDER:
        return planner.best
    kept = planner.best[: len(earlier)] if _keeps(planner.best, earlier) else []
    return kept + _best_first(_after(past, kept), planner.best[len(kept) :])


class _Planner:
    def __init__(self, past: Tally, split: Split, rounds: int, lots: Lots) -> None:
        self._past, self._split, self._rounds, self._lots = past, split, rounds, lots
        self._floor = least_cost(past, split, rounds)
        self._cost = 0
        self.best: list[Round] = []
        self.work = allowance(past.players)

    @property
    def is_done(self) -> bool:
        return bool(self.best) and self._cost <= self._floor

    @property
    def has_repeats(self) -> bool:
        return self._cost >= ANY_REPEAT

    def try_out(self, outline: list[Round], work: int) -> None:
        board = Board(self._past, draft(self._past, self._split, outline, self._rounds, self._lots))
        cost, rounds = improve(board, self._floor, work, self._lots)
        self.work -= work
        if not self.best or cost < self._cost:
            self._cost, self.best = cost, rounds

    def try_extending(self, earlier: list[Round], work: int) -> None:
        """Search the added rounds alone. A search of them all would disturb the earlier ones for nothing."""
        kept = draft(self._past, self._split, earlier, len(earlier), self._lots)
        added = _Planner(_after(self._past, kept), self._split, self._rounds - len(kept), self._lots)
        added.try_out([], work)
        self.work -= work
        self.try_out(kept + added.best, 0)

    def outlines(self) -> Iterator[list[Round]]:
        """The cheapest to make come first. A design fits a history of one round at most."""
        past, size = self._past, self._split.sizes[0]
        tables = -(-past.players // size)
        wanted = self._rounds + len(past.rounds)
        # A design has a part for everyone, so it has no place for byes, but for the odd one out of pairs.
        designable = len(past.rounds) <= 1 and (size == 2 or (tables >= size and not self._split.byes))
        built = design(tables, size, wanted) if designable else []
        if len(built) > 1:
            yield self._cast(built)
        yield []
        if (
            designable
            and self.has_repeats
            and len(built) < min(wanted, (tables * size - 1) // (size - 1))
            and past.players <= _MOST_PLAYERS_FOR_SYMMETRY
        ):
            self.work -= _SYMMETRY_WORK // 2
            found = symmetric_design(tables, size, wanted, _SYMMETRY_WORK)
            if len(found) > max(1, len(built)):
                yield self._cast(found)

    def _cast(self, built: list[Round]) -> list[Round]:
        outline = cast(built, self._past.players, self._past.rounds, self._lots)
        if len(built) >= most_fresh_rounds(self._split):
            # Nearly everyone has met by now. Going round again with new parts spreads the repeats evenly.
            while len(outline) < self._rounds:
                outline += cast(built, self._past.players, [], self._lots)
        return outline


def _keeps(rounds: list[Round], earlier: list[Round]) -> bool:
    """Whether there is an earlier plan, and these rounds are it, cut or extended."""
    return bool(earlier) and all(
        sorted(map(sorted, tables)) == sorted(map(sorted, theirs))
        for tables, theirs in zip(rounds, earlier, strict=False)
    )


def _after(past: Tally, rounds: list[Round]) -> Tally:
    tally = past.copy()
    for tables in rounds:
        tally.add(tables)
    return tally


def _best_first(past: Tally, rounds: list[Round]) -> list[Round]:
    """Put repeats and second turns at a smaller table late: an evening often ends early."""
    tally, waiting, ordered = past.copy(), rounds[:], []
    while waiting:
        costs = [
            (tally.repeats([tables]), sum(tally.small[player] for player in at_small_tables(tables)))
            for tables in waiting
        ]
        ordered.append(waiting.pop(costs.index(min(costs))))
        tally.add(ordered[-1])
    return ordered
