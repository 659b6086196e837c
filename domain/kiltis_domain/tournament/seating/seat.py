"""From a request to a seating."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from kiltis_domain.proof.chance import Draw
from kiltis_domain.tournament.seating.counting import counted, least_repeats, why_repeats_are_unavoidable
from kiltis_domain.tournament.seating.exhaustion import no_fresh_round_exists
from kiltis_domain.tournament.seating.lots import Lots
from kiltis_domain.tournament.seating.mending import mended
from kiltis_domain.tournament.seating.mixer import mixer_rounds
from kiltis_domain.tournament.seating.repeats import repeats_in
from kiltis_domain.tournament.seating.rotation import Rotation
from kiltis_domain.tournament.seating.split import Split, split_field
from kiltis_domain.tournament.seating.swiss import swiss_round
from kiltis_domain.tournament.seating.tally import Tally
from kiltis_domain.tournament.seating.values import (
    CannotSeat,
    RoundSeating,
    Seating,
    SeatingQuality,
    SeatingRequest,
)


def seat_round(request: SeatingRequest) -> Seating:
    """Seat the next round, or raise `CannotSeat`. This can compute for seconds: run it in a worker."""
    _check(request)
    split = split_field(len(request.field), request.table_size, request.least_seats)
    if request.keep:
        return mended(request, request.keep, split)
    number = len(request.history) + 1
    lots = Lots(Draw(request.seed, "seating-search", number))
    field = _in_order(request, Draw(request.seed, "seating-order", number))
    past = Tally(field, request.history)
    if request.format == "swiss":
        rounds = [swiss_round(past, split, request.points, lots)]
    else:
        earlier = [past.present_at(planned) for planned in request.plan]
        rounds = mixer_rounds(past, split, request.rounds_left, earlier, lots)
    now, *plan = (
        RoundSeating(
            tuple(tuple(field[player] for player in sorted(table)) for table in tables),
            tuple(field[player] for player in past.left_out(tables)),
        )
        for tables in rounds
    )
    seats, rotation = Draw(request.seed, "seating-seats", number), Rotation(request.history)
    tables = tuple(rotation.seated(seats.shuffled(table)) for table in now.tables)
    ahead, proved = past.repeats(rounds), least_repeats(past, split, len(rounds))
    if ahead and not proved and no_fresh_round_exists(past, split):
        proved = 1
    verdict: SeatingQuality = (
        "no_repeats" if not ahead else "unavoidable" if ahead == proved else "best_found"
    )
    return Seating(
        tables=tables,
        byes=now.byes,
        repeats=repeats_in(tables, request.history),
        plan=tuple(plan),
        repeats_ahead=ahead,
        proved_repeats=proved,
        verdict=verdict,
        explanation=_explanation(request, split, len(rounds), ahead, proved),
    )


def _check(request: SeatingRequest) -> None:
    if request.format not in ("swiss", "mixer"):
        raise CannotSeat(f"The format is swiss or mixer, not {request.format!r}.")
    if request.rounds_left < 1:
        raise CannotSeat("No round is left to seat.")
    if twice := [entrant for entrant, count in Counter(request.field).items() if count > 1]:
        raise CannotSeat(f"Entrant {twice[0]} is in the field more than once.")
    if request.points and len(request.points) != len(request.field):
        raise CannotSeat(f"There are points for {len(request.points)} of {len(request.field)} entrants.")


def _in_order(request: SeatingRequest, draw: Draw) -> Sequence[str]:
    """A mixer ignores the order given. Swiss keeps it, but for a lot among those level on points."""
    if request.format == "mixer":
        return sorted(request.field)
    points: Sequence[Fraction | int] = request.points or range(len(request.field))
    runs = groupby(zip(points, request.field, strict=True), key=lambda standing: standing[0])
    return [entrant for _, equals in runs for _, entrant in draw.shuffled(equals)]


def _explanation(request: SeatingRequest, split: Split, rounds: int, ahead: int, proved: int) -> str:
    span = "this round" if rounds == 1 else f"the next {rounds} rounds"
    if not ahead:
        return f"Nobody meets an earlier opponent in {span}."
    found = f"There {'is' if ahead == 1 else 'are'} {counted(ahead, 'repeated meeting')} in {span}."
    if not proved:
        return f"{found} The search found nothing better, but it is not proved that repeats are unavoidable."
    if ahead == proved:
        found += " No seating has fewer."
    else:
        fair = " that rotates the smaller tables as evenly" if split.small_seats else ""
        found += f" Every seating has at least {proved}, and the search found nothing better{fair}."
    everyone = set(request.field)
    if all(everyone == set(played.byes).union(*played.tables) for played in request.history):
        in_all = len(request.history) + rounds
        if why := why_repeats_are_unavoidable(len(everyone), request.table_size, in_all, request.least_seats):
            return f"{found} {why}"
    return found
