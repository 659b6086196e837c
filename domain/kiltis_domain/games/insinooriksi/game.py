"""Insinööriksi, fitted to the match core."""

from msgspec import Struct

from kiltis_domain.event import Viewer
from kiltis_domain.games.insinooriksi import events, rules, state
from kiltis_domain.games.insinooriksi.best_play import BEST_PLAY
from kiltis_domain.games.insinooriksi.expert import expert
from kiltis_domain.games.insinooriksi.greedy import greedy
from kiltis_domain.games.insinooriksi.luck import LUCK
from kiltis_domain.games.insinooriksi.slip import SLIP
from kiltis_domain.games.insinooriksi.state import InsinooriksiState
from kiltis_domain.games.insinooriksi.telling import card_in_words, tell
from kiltis_domain.match.game import Game, Setup
from kiltis_domain.match.prompt import Ask, Choices


class InsinooriksiOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """Insinööriksi has no options."""


class _Rules:
    evolve = staticmethod(state.evolve)
    start = staticmethod(rules.next_turn)
    resolve = staticmethod(rules.resolve_turn)
    greedy = staticmethod(greedy)
    expert = staticmethod(expert)

    def __init__(self, setup: Setup) -> None:
        self._seats = setup.seats

    def initial(self) -> InsinooriksiState:
        return rules.set_up(self._seats)

    def default_choices(self, ask: Ask) -> Choices:
        return (rules.HOME,)  # Ruling I5

    def view(self, state: InsinooriksiState, viewer: Viewer) -> InsinooriksiState:
        return state

    def running_scores(self, state: InsinooriksiState) -> tuple[int, ...]:
        return tuple(1000 * student.score for student in state.players)


GAME = Game(
    id="insinooriksi",
    name="Insinööriksi",
    rules_version=1,
    min_seats=2,
    max_seats=12,  # Ruling I1
    options_type=InsinooriksiOptions,
    view_type=InsinooriksiState,
    events=events.EVENTS,
    round_opener=events.TurnStarted,
    rules=_Rules,
    tell=tell,
    prompt_kinds={"play": card_in_words},
    slip=SLIP,
    luck=LUCK,
    best_play=BEST_PLAY,
)
