from datetime import UTC, datetime
from random import Random

import pytest
from msgspec.structs import replace

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.bots import next_bot_move
from kiltis_domain.match.decision import Decision
from kiltis_domain.offline import OfflineMatch


def move_of(strategy, match, seat):
    seats = tuple(replace(each, bot=strategy if each.seat == seat else None) for each in match.seats)
    return next_bot_move(Decision(replace(match, seats=seats), b"seed", datetime(2019, 9, 1, tzinfo=UTC)))


def with_other_secrets(match, seat, chance):
    """The same match to this seat: the others have other cards face down, in their hands and in the deck."""
    answers = dict.fromkeys(match.answers, ("something else",))
    state = match.state
    if hasattr(state, "deck"):
        unseen = [*state.deck, *(card for owner in state.opponents(seat) for card in owner.hand)]
        chance.shuffle(unseen)
        players = tuple(
            owner if owner.seat == seat else replace(owner, hand=tuple(unseen.pop() for _ in owner.hand))
            for owner in state.players
        )
        state = replace(state, players=players, deck=tuple(unseen))
    return replace(match, state=state, answers=answers)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_an_experts_move_depends_on_nothing_that_its_seat_cannot_see(game, seats):
    chance, played, altered = Random(1), OfflineMatch(game, [None] * seats, seed="secrets"), 0
    while not played.result:
        seat = played.match.unanswered[0].seat
        move, other = move_of("expert", played.match, seat), with_other_secrets(played.match, seat, chance)
        assert move_of("expert", other, seat) == move
        altered += other != played.match
        played.move(seat, move.choices)
    assert altered > 3


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_experts_play_every_size_of_table_to_the_end_and_alike_from_one_seed(game):
    for seats in range(game.min_seats, game.max_seats + 1):
        first, again = (OfflineMatch(game.id, ["expert"] * seats, seed="wappu") for _ in range(2))
        assert first.result
        assert first.events == again.events
