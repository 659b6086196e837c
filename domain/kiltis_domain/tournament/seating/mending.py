"""Mending a seating after people have come or gone, so that as few as possible change table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from kiltis_domain.tournament.seating.counting import counted
from kiltis_domain.tournament.seating.repeats import repeats_in
from kiltis_domain.tournament.seating.split import Split
from kiltis_domain.tournament.seating.values import RoundSeating, Seating, SeatingRequest

_Tables = list[list[str]]


def mended(request: SeatingRequest, old: RoundSeating, split: Split) -> Seating:
    """Tables keep their numbers. The byes are as few as in `split`, and sizes differ by at most one."""
    present = set(request.field)
    if present == set(old.byes).union(*old.tables) and max(map(len, old.tables)) <= request.table_size:
        tables, byes = old.tables, old.byes
    else:
        staying = [[each for each in table if each in present][: request.table_size] for table in old.tables]
        tables, byes = _reseated(request, old, _to_keep(staying, split, request.table_size), split.byes)
    repeats = repeats_in(tables, request.history)
    found = f"This round has {counted(len(repeats), 'repeated meeting')}."
    return Seating(
        tables=tables,
        byes=byes,
        repeats=repeats,
        plan=request.plan,
        repeats_ahead=len(repeats),
        proved_repeats=0,
        verdict="best_found" if repeats else "no_repeats",
        explanation="Mended with as few moves as possible. "
        + (found if repeats else "Nobody meets an earlier opponent in this round."),
    )


def _to_keep(staying: _Tables, split: Split, table_size: int) -> _Tables:
    """The first so many tables. More than are needed may stay, if none is then over one seat short."""
    seated, smallest = sum(split.sizes), min(split.sizes[-1], max(table_size - 1, 2))
    counts = range(len(split.sizes), max(len(split.sizes), min(len(staying), seated // smallest)) + 1)

    def undisturbed(count: int) -> int:
        size, larger = divmod(seated, count)
        fullest = sorted(map(len, staying[:count]), reverse=True)
        return sum(min(people, size + (place < larger)) for place, people in enumerate(fullest))

    count = max(counts, key=undisturbed)
    return staying[:count] + [[] for _ in range(count - len(staying))]


def _reseated(
    request: SeatingRequest, old: RoundSeating, tables: _Tables, bye_count: int
) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...]]:
    at_tables = set[str]().union(*tables)
    had_byes = Counter(each for played in request.history for each in played.byes)
    # From the bottom of the field up, as a bye goes to the lowest who has had the fewest.
    waiting = [each for each in reversed(request.field) if each not in at_tables]
    waiting.sort(key=lambda each: (each not in old.byes, had_byes[each]))
    byes, waiting = waiting[:bye_count], waiting[bye_count:]
    size, larger = divmod(len(request.field) - bye_count, len(tables))
    fit = _Fit(request)
    while short := _short(tables, size, larger):
        # Those with no seat move in any case. After them, only a table that has too many gives anybody up.
        crowded = max(size + 1, min(size + 2, max(map(len, tables))))
        sources = [waiting] if waiting else [table for table in tables if len(table) >= crowded]
        movers = [(each, source) for source in sources for each in source]
        # Choosing among both movers and tables at once would take too long in a large field.
        options = (
            [(mover, short[0]) for mover in movers] if len(short) == 1 else [(movers[0], t) for t in short]
        )
        (mover, source), table = min(options, key=lambda option: fit.cost(option[0][0], option[1]))
        source.remove(mover)
        table.append(mover)
    return tuple(map(tuple, tables)), tuple(byes)


def _short(tables: _Tables, size: int, larger: int) -> _Tables:
    """The one table that must get somebody next, or else those of which any may."""
    if must := [table for table in tables if len(table) < size]:
        return must[:1]
    room = sum(len(table) > size for table in tables) < larger
    return [table for table in tables if len(table) == size] if room else []


class _Fit:
    """How badly somebody suits a table: first by repeated meetings, and in swiss then by points."""

    def __init__(self, request: SeatingRequest) -> None:
        points = request.points if request.format == "swiss" else ()
        self._points = defaultdict(float, zip(request.field, map(float, points), strict=False))
        self._met = _opponents(table for played in request.history for table in played.tables)

    def cost(self, entrant: str, table: Sequence[str]) -> tuple[int, float]:
        gap = max((abs(self._points[entrant] - self._points[each]) for each in table), default=0)
        return len(self._met[entrant].intersection(table)), gap


def _opponents(tables: Iterable[Sequence[str]]) -> defaultdict[str, set[str]]:
    met = defaultdict[str, set[str]](set)
    for table in tables:
        for entrant in table:
            met[entrant].update(table)
    return met
