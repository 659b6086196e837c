"""Who sits with whom in a round. Pure: the same request always gives the same seating."""

from kiltis_domain.tournament.seating.counting import why_repeats_are_unavoidable
from kiltis_domain.tournament.seating.repeats import repeats_in
from kiltis_domain.tournament.seating.seat import seat_round
from kiltis_domain.tournament.seating.values import (
    CannotSeat,
    Format,
    Repeat,
    RoundSeating,
    Seating,
    SeatingQuality,
    SeatingRequest,
)

__all__ = [
    "CannotSeat",
    "Format",
    "Repeat",
    "RoundSeating",
    "Seating",
    "SeatingQuality",
    "SeatingRequest",
    "repeats_in",
    "seat_round",
    "why_repeats_are_unavoidable",
]
