"""The one shape that a match, a docket and a tournament share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeAlias, TypeVar

from kiltis_domain.event import Event, Vocabulary
from kiltis_domain.notice import Announcement

State = TypeVar("State")
Command = TypeVar("Command")
Context = TypeVar("Context")
Steps: TypeAlias = Iterator[tuple[Event, State]]
"""Events, each with the state after it."""


@dataclass(frozen=True, kw_only=True)
class Decider(Generic[State, Command, Context]):
    """The rules of one kind of stream, as pure functions, and the events that they speak in."""

    initial: Callable[[str, Event, datetime, bytes | None], State]
    """From a stream's id, its first event, that event's time and any deck that the event pins."""

    decide: Callable[[State, Command, Context, bytes, datetime], list[Event]]
    """From a command, who sends it, the stream's seed and the time. It may raise Refusal instead."""

    evolve: Callable[[State, Event, datetime], State]
    """The state after one more event. It never refuses: the event has happened."""

    announce: Callable[[State | None, Event, State], list[Announcement]]
    """What the feed tells of an event, from the states before and after it. For most events, nothing."""

    vocabulary: Callable[[State | None], Vocabulary]
    """The events that may follow a state or, given None, begin a stream."""

    decide_lazily: Callable[[State, Command, Context, bytes, datetime], Steps[State]] | None = None
    """`decide` an event at a time, where one command can bring thousands, and has folded them already."""

    def steps(
        self, state: State, command: Command, context: Context, seed: bytes, at: datetime
    ) -> Steps[State]:
        """What a command brings. It may raise Refusal instead."""
        if self.decide_lazily:
            return self.decide_lazily(state, command, context, seed, at)
        return self._folding(state, self.decide(state, command, context, seed, at), at)

    def _folding(self, state: State, events: Iterable[Event], at: datetime) -> Steps[State]:
        for event in events:
            state = self.evolve(state, event, at)
            yield event, state

    def fold(self, state: State, events: Iterable[Event], at: datetime) -> State:
        for event in events:
            state = self.evolve(state, event, at)
        return state
