"""Pig, a toy. Each round, everybody secretly picks how many dice to throw. A 1 spoils the throw."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from kiltis_domain.event import Event, PublicEvent, Viewer
from kiltis_domain.match.game import Game, Outcome, Score, Setup, Step, Table
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.match.voice import Voice
from kiltis_domain.proof.chance import Draw


class PigOptions(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: Annotated[int, Meta(ge=1, le=10)] = 3


class RoundStarted(PublicEvent, frozen=True):
    type_name = "round_started"
    round: int


class DiceThrown(PublicEvent, frozen=True):
    type_name = "dice_thrown"
    by_chance = True
    seat: int
    dice: tuple[int, ...]
    gain: int


class PigState(Struct, frozen=True):
    round: int
    scores: tuple[int, ...]


class PigRules:
    def __init__(self, setup: Setup) -> None:
        self.seats, self.rounds = setup.seats, setup.options.rounds

    def initial(self) -> PigState:
        return PigState(0, (0,) * self.seats)

    def evolve(self, state: PigState, event: Event) -> PigState:
        match event:
            case RoundStarted():
                return PigState(event.round, state.scores)
            case DiceThrown():
                scores = list(state.scores)
                scores[event.seat] += event.gain
                return PigState(state.round, tuple(scores))
        return state

    def start(self, table: Table[PigState]) -> Step:
        table.emit(RoundStarted(table.state.round + 1))
        return tuple(Ask(seat, "dare", ("1", "2", "3")) for seat in range(self.seats))

    def resolve(self, table: Table[PigState], answers: Mapping[int, Choices]) -> Step:
        for seat, (count,) in answers.items():
            draw = table.draw(DiceThrown)
            dice = tuple(draw.die() for _ in range(int(count)))
            table.emit(DiceThrown(seat, dice, gain=0 if 1 in dice else sum(dice)))
        if table.state.round < self.rounds:
            return self.start(table)
        return Outcome(tuple(Score(1000 * score, merit=(score,)) for score in table.state.scores))

    def default_choices(self, ask: Ask) -> Choices:
        return ("1",)

    def view(self, state: PigState, viewer: Viewer) -> PigState:
        return state

    def greedy(self, view: PigState, ask: Ask, draw: Draw) -> Choices:
        return ("3",)

    def running_scores(self, state: PigState) -> tuple[int, ...]:
        return tuple(1000 * score for score in state.scores)


def tell(event_type: str, data: dict[str, Any], voice: Voice) -> str | None:
    if event_type == "round_started":
        return voice.say(en=f"Round {data['round']} begins.", fi=f"Kierros {data['round']} alkaa.")
    if event_type == "dice_thrown":
        who, dice, gain = voice.seat(data["seat"]), voice.listed(map(str, data["dice"])), data["gain"]
        return voice.say(
            en=f"{who} throws {dice}: {gain} points.", fi=f"{who} heittää {dice}: {gain} pistettä."
        )
    return None


def dice_in_words(count: str, voice: Voice) -> str:
    return (
        voice.say(en="1 die", fi="1 noppa")
        if count == "1"
        else voice.say(en=f"{count} dice", fi=f"{count} noppaa")
    )


GAME = Game(
    id="pig",
    name="Pig",
    rules_version=1,
    min_seats=2,
    max_seats=6,
    options_type=PigOptions,
    view_type=PigState,
    events=(RoundStarted, DiceThrown),
    round_opener=RoundStarted,
    rules=PigRules,
    tell=tell,
    prompt_kinds={"dare": dice_in_words},
)
