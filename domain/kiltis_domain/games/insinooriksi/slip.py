"""A paper table writes down each student's credits and motivation."""

from collections.abc import Mapping, Sequence

from kiltis_domain.games.insinooriksi.rules import MAX_MOTIVATION, score_of
from kiltis_domain.games.insinooriksi.state import InsinooriksiState, Student
from kiltis_domain.match.game import Score
from kiltis_domain.match.slip import Slip, SlipField, SlipLabel, Written

CREDITS = SlipField("credits", "whole", SlipLabel("Credits", "Opintopisteet"), 0, 1000, usual_most=40)
MOTIVATION = SlipField(
    "motivation", "whole", SlipLabel("Motivation", "Motivaatio"), 0, MAX_MOTIVATION, MAX_MOTIVATION
)


def _count(lines: Sequence[Mapping[str, int]], options: object) -> list[Score]:
    return [score_of(Student(seat, **line)) for seat, line in enumerate(lines)]


def _fill_in(view: InsinooriksiState, seat: int, score_milli: int) -> Written:
    return {CREDITS.id: view.players[seat].credits, MOTIVATION.id: view.players[seat].motivation}


SLIP = Slip(ways=((CREDITS, MOTIVATION),), count=_count, fill_in=_fill_in, tie_break=MOTIVATION.id)
