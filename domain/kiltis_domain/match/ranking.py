"""From scores to ranks, and between scores as people write them and as events hold them."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from kiltis_domain.match.events import Placing
from kiltis_domain.match.game import Score
from kiltis_domain.match.state import Seat


def placings(scores: Sequence[Score], seats: Sequence[Seat]) -> tuple[Placing, ...]:
    """Equals share a rank (1, 1, 3). Seats that a stand-in plays share last place, whatever they scored."""
    merits = [(1, *scores[seat.seat].merit) if seat.present else (0,) for seat in seats]
    return tuple(
        Placing(seat, 1 + sum(other > merit for other in merits), scores[seat].milli)
        for seat, merit in enumerate(merits)
    )


def points(thousandths: int) -> int | float:
    """Thousandths as the API shows them: 17, or 37.725."""
    return thousandths / 1000 if thousandths % 1000 else thousandths // 1000


def milli(number: float) -> int:
    """A score or a penalty as events hold it: in thousandths."""
    return int(rounded(number, 3).scaleb(3))


def rounded(number: float, decimals: int) -> Decimal:
    """Halves round up in size, by the digits as they were typed: 1.0005 is not that in binary."""
    return Decimal(str(number)).quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
