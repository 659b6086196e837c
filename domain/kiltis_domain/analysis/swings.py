"""The chance of winning at a table of two, and what moved it in each round."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from kiltis_domain.analysis import telling
from kiltis_domain.match.best_play import BestPlay
from kiltis_domain.match.events import MoveMade, Mover, PromptOpened
from kiltis_domain.match.state import Match
from kiltis_domain.match.voice import Voice
from kiltis_domain.replay.rounds import Moment

SEATS = (0, 1)
_DECIMALS = 9
_LEAST_COST = 1e-7  # anything less is rounding in the solution


class WeighedChoice(Struct, frozen=True):
    """The move at event `seq`. `cost` is the chance of winning that it gave up against the rival's best play.

    An `option` that is part of the seat's own `best_mix` costs nothing, whatever it met.
    """

    round: int
    seat: int
    seq: int
    by: Mover
    option: str
    cost: float
    best_mix: dict[str, float]
    text: str

    @property
    def in_absence(self) -> bool:
        return self.by in ("timeout", "stand_in")


class Swing(Struct, frozen=True):
    """For each seat, `choice` and `dice` add up to the change in its chance of winning during a round."""

    choice: tuple[float, ...]
    dice: tuple[float, ...]


class SwingTotals(Struct, frozen=True):
    """What moved a seat's chance of winning over the whole match. All but `dice` are parts of `choice`.

    `own_choices` and `rival_choices` are the costs of moves that were chosen. `absence` is that of timeouts
    and stand-ins, and of giving up a seat. `guesses` is the rest: how the options happened to meet.
    """

    dice: float
    guesses: float
    own_choices: float
    rival_choices: float
    absence: float


class WeighedRound(NamedTuple):
    """Seat 0's chance as it began and ended, and the parts of the change due to dice and to leaving."""

    before: float
    after: float | None
    dice: float = 0
    forfeit: float = 0
    choices: tuple[WeighedChoice, ...] = ()

    @property
    def swing(self) -> Swing | None:
        if self.after is None:
            return None
        choice = self.after - self.before - self.dice
        return Swing((_tidy(choice), _tidy(-choice)), (_tidy(self.dice), _tidy(-self.dice)))


def weighed_rounds(
    rounds: Sequence[Sequence[Moment]], best: BestPlay[Any], voice: Voice
) -> list[WeighedRound]:
    """One for each round after the set-up. A match that was called off has no `after` in its last."""
    openings = [moments[0][1] for moments in rounds[1:]]
    return [
        _weighed(number, moments, openings[number] if number < len(openings) else None, best, voice)
        for number, moments in enumerate(rounds[1:], 1)
    ]


def both_chances(first: float | None) -> tuple[float, ...] | None:
    return None if first is None else (_tidy(first), _tidy(1 - first))


def totals(rounds: Sequence[WeighedRound], seat: int) -> SwingTotals:
    sign = -1 if seat else 1
    change = sign * sum(each.after - each.before for each in rounds if each.after is not None)
    dice, absence = sign * sum(each.dice for each in rounds), sign * sum(each.forfeit for each in rounds)
    own = rival = 0.0
    for choice in (choice for each in rounds for choice in each.choices):
        if choice.in_absence:
            absence += -choice.cost if choice.seat == seat else choice.cost
        elif choice.seat == seat:
            own -= choice.cost
        else:
            rival += choice.cost
    return SwingTotals(*map(_tidy, (dice, change - dice - own - rival - absence, own, rival, absence)))


def _weighed(
    number: int, moments: Sequence[Moment], next_opening: Match | None, best: BestPlay[Any], voice: Voice
) -> WeighedRound:
    (_, opening), (_, closing) = moments[0], moments[-1]
    before = _chance(opening, best)
    after = _chance(next_opening, best) if next_opening else _result(closing)
    if after is None:
        return WeighedRound(before, None)
    if any(seat.stand_in for seat in closing.seats):
        # A seat that is given up ranks last, so no card or die matters any more.
        return WeighedRound(before, after, forfeit=after - before)
    moves = {
        link.event.seat: (link.seq, link.event) for link, _ in moments if isinstance(link.event, MoveMade)
    }
    kind = next(link.event.asks[0].kind for link, _ in moments if isinstance(link.event, PromptOpened))
    choices = tuple(_choice(number, *moves[seat], kind, opening, best, voice) for seat in SEATS)
    revealed = _tidy(best.payoffs(opening.state, 0)[choices[0].option, choices[1].option])
    # A seat that is away at the end loses even what it won on the table.
    on_the_table = after if next_opening else best.final_chance(closing.state, 0)
    return WeighedRound(before, after, on_the_table - revealed, after - on_the_table, choices)


def _chance(match: Match, best: BestPlay[Any]) -> float:
    first, second = (seat.stand_in is None for seat in match.seats)
    return _tidy(best.chance(match.state, 0)) if first and second else (1 + first - second) / 2


def _result(match: Match) -> float | None:
    if not (match.ended and match.ended.result):
        return None
    first, second = (placing.rank for placing in match.ended.result)
    return 0.5 if first == second else float(first < second)


def _choice(
    number: int, seq: int, move: MoveMade, kind: str, opening: Match, best: BestPlay[Any], voice: Voice
) -> WeighedChoice:
    state, seat, (option,) = opening.state, move.seat, move.choices
    mix, payoffs = dict(best.mix(state, seat)), best.payoffs(state, seat)
    chance, rival_mix = best.chance(state, seat), best.mix(state, 1 - seat)
    # The rival may have other best plays. To one with no chance left, any option is as good as its mix.
    as_good = [reply for reply in rival_mix if all(payoffs[own, reply] < chance + _LEAST_COST for own in mix)]
    against_mix = sum(share * payoffs[option, reply] for reply, share in rival_mix.items())
    loss = chance - min([against_mix, *(payoffs[option, reply] for reply in as_good)])
    cost = _tidy(loss) if loss >= _LEAST_COST else 0.0
    text = telling.choice(option, move.by, cost, mix, opening.game.prompt_kinds[kind], voice)
    return WeighedChoice(number, seat, seq, move.by, option, cost, mix, text)


def _tidy(chance: float) -> float:
    return round(chance, _DECIMALS) + 0.0  # The sum is never -0.0.
