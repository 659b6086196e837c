"""A decision in the making: events are folded in as they are emitted, and play runs until it must wait."""

from datetime import datetime, timedelta
from typing import Any

from kiltis_domain.event import Event
from kiltis_domain.match import events
from kiltis_domain.match.attendance import ending_for_absence
from kiltis_domain.match.evolve import evolve
from kiltis_domain.match.game import Outcome, Score, Step
from kiltis_domain.match.prompt import Ask
from kiltis_domain.match.ranking import placings
from kiltis_domain.match.state import Match
from kiltis_domain.proof import chance


class Decision:
    def __init__(self, match: Match, seed: bytes, now: datetime) -> None:
        self.match = match
        self.steps: list[tuple[Event, Match]] = []
        """Each event, with the match after it."""
        self.now = now
        self._seed = seed

    @property
    def state(self) -> Any:
        return self.match.state

    def emit(self, event: Event) -> None:
        self.match = evolve(self.match, event, self.now)
        self.steps.append((event, self.match))

    def draw(self, event_type: type[Event]) -> chance.Draw:
        if not event_type.by_chance:
            raise TypeError(f"{event_type.__name__} is not marked by_chance, so its draws would repeat")
        purpose = event_type.type_name
        return chance.Draw(self.chance_key(), purpose, self.match.draws.get(purpose, 0))

    def chance_key(self) -> bytes:
        if practice_key := self.match.created.practice_key:
            return bytes.fromhex(practice_key)
        entropy = (bytes.fromhex(seat.entropy_hash or "") for seat in self.match.seats)
        return chance.match_key(self._seed, entropy)

    def play_on(self) -> None:
        """Do all that follows without anybody's choice: the start, stand-ins' moves and resolution."""
        while self.play_a_step():
            pass

    def play_a_step(self) -> bool:
        """False if there is none to take."""
        match = self.match
        if match.ended:
            return False
        if reason := ending_for_absence(match):
            self.end(reason, self._as_it_stands() if reason == "walkover" else None)
        elif match.pause:
            return False
        elif not match.started:
            if any(seat.free for seat in match.seats):
                return False
            self.emit(events.MatchStarted())
            self._take(match.rules.start(self))
        elif not match.unanswered:
            self._take(match.rules.resolve(self, dict(sorted(match.answers.items()))))
        elif absent := [ask for ask in match.unanswered if not match.seats[ask.seat].present]:
            self.move_by_default(absent[0], "stand_in")
        else:
            return False
        return True

    def move_by_default(self, ask: Ask, by: events.Mover) -> None:
        choices = self.match.rules.default_choices(ask)
        self.emit(events.MoveMade(ask.seat, self.match.prompt_id, by, choices))

    def open_prompt(self, prompt_id: int, asks: tuple[Ask, ...], deadline: datetime | None) -> None:
        self.emit(events.PromptOpened(prompt_id, tuple(ask.seat for ask in asks), deadline, asks))

    def end(self, reason: events.EndReason, outcome: Outcome | None = None) -> None:
        result = placings(outcome.scores, self.match.seats) if outcome else None
        self.emit(events.MatchEnded(reason, result, outcome.scoring if outcome else None, self._seed.hex()))

    def _as_it_stands(self) -> Outcome:
        return Outcome(tuple(Score(milli, ()) for milli in self.match.rules.running_scores(self.state)))

    def _take(self, step: Step) -> None:
        if isinstance(step, Outcome):
            self.end("played", step)
        else:
            seconds = self.match.created.move_seconds
            deadline = self.now + timedelta(seconds=seconds) if seconds else None
            self.open_prompt(self.match.prompt_id + 1, step, deadline)
