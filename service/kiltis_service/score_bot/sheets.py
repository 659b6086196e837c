"""Whole tables played with real cards, scored and ranked by the rules of a match."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from kiltis_domain.event import Event
from kiltis_domain.games.fuksimatrikkeli.scoring import Scoring, compared, score
from kiltis_domain.games.insinooriksi.rules import final_scores
from kiltis_domain.games.insinooriksi.state import InsinooriksiState, Student
from kiltis_domain.match.events import Placing
from kiltis_domain.match.game import Score
from kiltis_domain.match.ranking import placings
from kiltis_domain.match.state import Seat

MOST_PLAYERS = 30
MOST_CREDITS = 1000


def rank_restaurants(groups: Sequence[Sequence[int]], scoring: Scoring) -> tuple[Placing, ...]:
    return _ranked(compared([score(sizes, scoring) for sizes in groups]))


def rank_students(students: Sequence[Student]) -> tuple[Placing, ...]:
    return _ranked(final_scores(_LastTurn(InsinooriksiState(0, tuple(students)))).scores)


def _ranked(scores: Sequence[Score]) -> tuple[Placing, ...]:
    return placings(scores, [Seat(seat) for seat in range(len(scores))])


@dataclass(frozen=True)
class _LastTurn:
    """A table with only the counting left, and no log to write it in."""

    state: InsinooriksiState

    def emit(self, event: Event) -> None:
        pass

    def draw(self, event_type: type[Event]) -> NoReturn:
        raise TypeError("counting the scores takes no chance")
