"""Whole tables played with real cards, scored and ranked by the rules of a match."""

from collections.abc import Sequence

from kiltis_domain.games.fuksimatrikkeli.scoring import Scoring, compared, score
from kiltis_domain.games.insinooriksi.rules import score_of
from kiltis_domain.games.insinooriksi.state import Student
from kiltis_domain.match.events import Placing
from kiltis_domain.match.game import Score
from kiltis_domain.match.ranking import placings
from kiltis_domain.match.state import Seat

MOST_PLAYERS = 30


def rank_restaurants(groups: Sequence[Sequence[int]], scoring: Scoring) -> tuple[Placing, ...]:
    return _ranked(compared([score(sizes, scoring) for sizes in groups]))


def rank_students(students: Sequence[Student]) -> tuple[Placing, ...]:
    return _ranked([score_of(student) for student in students])


def _ranked(scores: Sequence[Score]) -> tuple[Placing, ...]:
    return placings(scores, [Seat(seat) for seat in range(len(scores))])
