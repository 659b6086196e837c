"""The rules of Insinööriksi, in the order of docs/rules/insinooriksi.md."""

from collections.abc import Mapping
from typing import Literal

from kiltis_domain.games.insinooriksi import events
from kiltis_domain.games.insinooriksi.state import InsinooriksiState, Student
from kiltis_domain.match.events import CardsRevealed, Play
from kiltis_domain.match.game import Outcome, Score, Step, Table
from kiltis_domain.match.prompt import Ask, Choices

WORK, HOME, DRONK = "work", "home", "dronk"
TURNS = 10
STARTING_MOTIVATION = 3
MAX_MOTIVATION = 5
HIGHEST_SETBACK_ROLL = 3
DRONK_MOTIVATION = 2
HOME_MOTIVATION = 1

Turn = Table[InsinooriksiState]


def set_up(seats: int) -> InsinooriksiState:
    return InsinooriksiState(0, tuple(Student(seat, STARTING_MOTIVATION, 0) for seat in range(seats)))


def playable(student: Student) -> Choices:
    return (WORK, HOME, DRONK) if student.motivation else (HOME, DRONK)


def next_turn(table: Turn) -> Step:
    if table.state.turn == TURNS:
        return final_scores(table)
    table.emit(events.TurnStarted(table.state.turn + 1))
    return tuple(Ask(student.seat, "play", playable(student)) for student in table.state.players)


def resolve_turn(table: Turn, answers: Mapping[int, Choices]) -> Step:
    table.emit(CardsRevealed(tuple(Play(seat, played) for seat, played in answers.items())))
    workers, drinkers, homebodies = (
        [seat for seat, played in answers.items() if card in played] for card in (WORK, DRONK, HOME)
    )
    # Ruling I4: work, dronk, home, each in seat order.
    for seat in workers:
        work(table, seat, len(workers))
    if drinkers:
        gain_motivation(table, dronk_winner(table, drinkers), DRONK_MOTIVATION, "dronk")
    for seat in homebodies:
        gain_motivation(table, seat, HOME_MOTIVATION, "home")
    return next_turn(table)


def credits_for(motivation: int, workers: int) -> int:
    # Ruling I2: halves round up.
    return max(1, (2 * motivation + workers) // (2 * workers))


def work(table: Turn, seat: int, workers: int) -> None:
    motivation = table.state.players[seat].motivation
    table.emit(events.Worked(seat, motivation, workers, credits_for(motivation, workers)))
    if roll(table, seat, "work") <= HIGHEST_SETBACK_ROLL:
        # Ruling I3: a credit goes only when there is no motivation to take.
        has_motivation = table.state.players[seat].motivation > 0
        table.emit(events.SetbackSuffered(seat, "motivation" if has_motivation else "credit"))


def dronk_winner(table: Turn, contenders: list[int]) -> int:
    while len(contenders) > 1:
        rolls = {seat: roll(table, seat, "dronk") for seat in contenders}
        contenders = [seat for seat in contenders if rolls[seat] == max(rolls.values())]
    return contenders[0]


def gain_motivation(table: Turn, seat: int, amount: int, reason: Literal["dronk", "home"]) -> None:
    kept = min(amount, MAX_MOTIVATION - table.state.players[seat].motivation)
    table.emit(events.MotivationGained(seat, reason, motivation=kept, credits=amount - kept))


def roll(table: Turn, seat: int, reason: Literal["work", "dronk"]) -> int:
    value = table.draw(events.DiceRolled).die()
    table.emit(events.DiceRolled(seat, value, reason))
    return value


def final_scores(table: Turn) -> Outcome:
    students = table.state.players
    for student in students:
        table.emit(events.ScoreCounted(student.seat, student.credits, student.motivation, student.score))
    return Outcome(tuple(map(score_of, students)))


def score_of(student: Student) -> Score:
    return Score(1000 * student.score, merit=(student.score, student.motivation))
