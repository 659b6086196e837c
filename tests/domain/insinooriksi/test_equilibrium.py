from fractions import Fraction
from pathlib import Path

import pytest

from kiltis_domain.games.insinooriksi import equilibrium_table
from kiltis_domain.games.insinooriksi.equilibrium import ENDED, Position, mix, payoffs, position_of, value
from kiltis_domain.games.insinooriksi.transitions import hand, transitions
from tests.support.insinooriksi import given
from tests.tuning import equilibrium as command


def test_the_command_writes_the_committed_table():
    assert command.source() == Path(equilibrium_table.__file__).read_text()


def test_no_card_of_either_seat_does_better_than_the_mix():
    for row, leads in command.reachable().items():
        for position in (Position(*row, lead) for lead in leads):
            chances, mine, worth = payoffs(position), mix(position), value(position)
            assert min(mine.values()) >= 0
            assert abs(sum(mine.values()) - 1) < 1e-12
            replies = (sum(mine[a] * chances[a, b] for a in mine) for b in hand(position.theirs))
            assert abs(min(replies) - worth) < 1e-8
            opposite = Position(position.turn, position.theirs, position.mine, -position.lead)
            assert abs(worth + value(opposite) - 1) < 1e-8


@pytest.mark.parametrize(
    ("mine", "theirs", "lead", "chance"),
    [(0, 5, 6, 1), (0, 5, 5, 0), (5, 0, -5, 1), (5, 0, -6, 0), (3, 3, 0, 0.5)],
)
def test_after_the_last_turn_motivation_breaks_a_tie(mine, theirs, lead, chance):
    assert value(Position(ENDED, mine, theirs, lead)) == chance


def test_a_position_is_from_one_seats_side():
    state = given((5, 2), (1, 6), turn=10).state
    assert position_of(state, 0) == Position(10, 5, 1, -4)
    assert position_of(state, 1, ended=True) == Position(ENDED, 1, 5, 4)


def test_a_position_that_no_play_reaches_is_refused():
    with pytest.raises(ValueError, match="No match"):
        value(Position(1, 3, 3, -1))


def test_the_dice_are_averaged():
    half = Fraction(1, 2)
    assert set(transitions(4, 0, "dronk", "dronk")) == {(5, 0, 1, half), (4, 2, 0, half)}
    assert set(transitions(1, 5, "work", "home")) == {(0, 5, 0, half), (0, 5, -1, half)}
