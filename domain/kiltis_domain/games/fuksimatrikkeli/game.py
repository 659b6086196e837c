"""Fuksimatrikkelipeli, fitted to the match core."""

from kiltis_domain.games.fuksimatrikkeli import events, rules
from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck, built_in_mechanics
from kiltis_domain.games.fuksimatrikkeli.cards import cards_of
from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.evolve import evolve
from kiltis_domain.games.fuksimatrikkeli.expert import Expert
from kiltis_domain.games.fuksimatrikkeli.greedy import Greedy
from kiltis_domain.games.fuksimatrikkeli.luck import LUCK
from kiltis_domain.games.fuksimatrikkeli.options import FuksimatrikkeliOptions
from kiltis_domain.games.fuksimatrikkeli.scoring import score
from kiltis_domain.games.fuksimatrikkeli.slip import SLIP
from kiltis_domain.games.fuksimatrikkeli.state import Owner, State
from kiltis_domain.games.fuksimatrikkeli.steps import Answers, GuildRoom
from kiltis_domain.games.fuksimatrikkeli.telling import tell
from kiltis_domain.games.fuksimatrikkeli.telling_options import PROMPT_KINDS
from kiltis_domain.games.fuksimatrikkeli.view import FuksimatrikkeliState, view
from kiltis_domain.match.game import Game, Setup, Step, Table
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.proof.chance import Draw
from kiltis_domain.refusal import Refusal


class _Rules:
    evolve = staticmethod(evolve)
    view = staticmethod(view)

    def __init__(self, setup: Setup) -> None:
        if setup.deck is None:
            raise Refusal(DeckCode.INVALID_DECK, "Fuksimatrikkelipeli needs a deck, and none was given.")
        self._cards = cards_of(setup.deck)
        self._options: FuksimatrikkeliOptions = setup.options
        self._seats = setup.seats
        rules.require_enough_cards(self._cards, setup.seats)

    def initial(self) -> State:
        return State(tuple(Owner(seat) for seat in range(self._seats)), deck=self._cards.ids)

    def start(self, table: Table[State]) -> Step:
        room = GuildRoom(table, self._cards, self._options)
        rules.set_up(room)
        return rules.play_on(room, {})

    def resolve(self, table: Table[State], answers: Answers) -> Step:
        return rules.play_on(GuildRoom(table, self._cards, self._options), answers)

    def default_choices(self, ask: Ask) -> Choices:
        return ask.options[: ask.min]  # Ruling F7

    def greedy(self, view: FuksimatrikkeliState, ask: Ask, draw: Draw) -> Choices:
        return Greedy(self._cards, self._options.scoring, view, ask.seat).answer(ask, draw)

    def expert(self, view: FuksimatrikkeliState, ask: Ask, draw: Draw) -> Choices:
        return Expert(self._cards, self._options, view, ask.seat).answer(ask, draw)

    def running_scores(self, state: State) -> tuple[int, ...]:
        sizes = (self._cards.group_sizes(owner.won).values() for owner in state.players)
        return tuple(score(each, self._options.scoring).milli for each in sizes)


GAME = Game(
    id="fuksimatrikkeli",
    name="Fuksimatrikkelipeli",
    rules_version=1,
    min_seats=rules.MIN_SEATS,
    max_seats=rules.MAX_SEATS,
    options_type=FuksimatrikkeliOptions,
    view_type=FuksimatrikkeliState,
    events=events.EVENTS,
    round_opener=events.RoundStarted,
    rules=_Rules,
    tell=tell,
    prompt_kinds=PROMPT_KINDS,
    default_deck=built_in_mechanics,
    default_card_names=lambda: built_in_deck().names(),
    translated_card_names=lambda language: built_in_deck(language).names(),
    slip=SLIP,
    luck=LUCK,
)
