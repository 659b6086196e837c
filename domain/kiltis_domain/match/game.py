"""What a game supplies to the match core."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import fields

from kiltis_domain.event import Event, Viewer, Vocabulary
from kiltis_domain.match.best_play import BestPlay
from kiltis_domain.match.events import CORE_EVENTS
from kiltis_domain.match.luck import LuckMeasure
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.match.slip import Slip
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.proof.chance import Draw

DEFAULT_DECK = "default"
"""The option `deck` of a match that is played with its game's own deck."""

State = TypeVar("State")
State_co = TypeVar("State_co", covariant=True)
View = TypeVar("View", bound=Struct)


class Score(Struct, frozen=True):
    """A seat's final score in thousandths. The higher `merit` ranks first, and equal merit ties."""

    milli: int
    merit: tuple[int, ...]


class Outcome(Struct, frozen=True):
    scores: tuple[Score, ...]
    scoring: str | None = None


Step = tuple[Ask, ...] | Outcome
"""Where the rules stop: at a question for one or more seats, or at the end."""


class Table(Protocol[State_co]):
    """The match as the rules see it while they resolve."""

    @property
    def state(self) -> State_co:
        """The game's state, with everything emitted so far folded in."""

    def emit(self, event: Event) -> None: ...

    def draw(self, event_type: type[Event]) -> Draw:
        """The chance behind the next event of this type, which must be marked `by_chance`."""


class Rules(Protocol[State, View]):
    """A game with its seat count, options and deck fixed.

    It may also have `expert`, a stronger bot that is called as `greedy` is. If not, experts play as `greedy`.
    """

    def initial(self) -> State: ...

    def evolve(self, state: State, event: Event) -> State: ...

    def start(self, table: Table[State]) -> Step: ...

    def resolve(self, table: Table[State], answers: Mapping[int, Choices]) -> Step:
        """Play on, once every seat that was asked has answered. `answers` is in seat order."""

    def default_choices(self, ask: Ask) -> Choices:
        """The move of a seat that ran out of time or has a stand-in."""

    def view(self, state: State, viewer: Viewer) -> View: ...

    def greedy(self, view: View, ask: Ask, draw: Draw) -> Choices:
        """The greedy bot's move, from no more than its seat can see."""

    def running_scores(self, state: State) -> tuple[int, ...]:
        """Each seat's score in thousandths, were the game to end now."""


class Setup(Struct, frozen=True):
    rules_version: int
    seats: int
    options: Any
    deck: bytes | None


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's entry in the registry.

    `rules` serves every version up to `rules_version`, and raises a Refusal for a set-up that cannot be
    played. A game with a `default_deck` has an option `deck`, and gets that deck's mechanics in its Setup.
    `default_card_names` names that deck's cards by id, and `translated_card_names` may do so in a language.
    `tell` puts an event into words from the data that the listener may see, or gives None for silence.
    `prompt_kinds` has each kind of prompt that the rules ask, with what puts one of its options into words.
    `slip` is what its paper tables write down. With none, they give a score and a tie-break.
    `luck` and, at two seats, `best_play` are for the analysis of an ended match, and may be left out.
    """

    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    options_type: type[Struct]
    view_type: type[Struct]
    events: tuple[type[Event], ...]
    round_opener: type[Event]
    rules: Callable[[Setup], Rules[Any, Any]]
    tell: Callable[[str, dict[str, Any], Voice], str | None]
    prompt_kinds: Mapping[str, Callable[[str, Voice], str]]
    default_deck: Callable[[], bytes] | None = None
    default_card_names: Callable[[], Mapping[str, str]] = dict
    translated_card_names: Callable[[Language], Mapping[str, str]] = lambda _: {}
    slip: Slip[Score] | None = None
    luck: LuckMeasure[Any] | None = None
    best_play: BestPlay[Any] | None = None
    vocabulary: Vocabulary = field(init=False, repr=False, compare=False)
    """Each game has its own, so two games may use one name for different events."""

    def __post_init__(self) -> None:
        """A faulty game fails here, before any event of it can be stored."""
        object.__setattr__(self, "vocabulary", Vocabulary([*CORE_EVENTS.types, *self.events]))
        if needed := [option.name for option in fields(self.options_type) if option.required]:
            raise TypeError(f"Every option of {self.id} needs a default. Give one to: {', '.join(needed)}.")

    def card_names(self, language: Language = "en") -> Mapping[str, str]:
        """The names in the game's own deck, by id. One with no translation stays as it is."""
        return {**self.default_card_names(), **self.translated_card_names(language)}
