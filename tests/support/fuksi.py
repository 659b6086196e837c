"""Fuksimatrikkelipeli for tests: a table laid out by hand, and generated decks."""

import random
from itertools import combinations

from msgspec.structs import replace

from kiltis_domain.event import Viewer
from kiltis_domain.games.fuksimatrikkeli.deck import (
    ATTRIBUTES,
    EFFECT_KINDS,
    SCORING_KINDS,
    CardEffect,
    Deck,
    EffectCard,
    Fuksi,
    FuksiGroup,
    Restaurant,
)
from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.games.fuksimatrikkeli.options import FuksimatrikkeliOptions
from kiltis_domain.games.fuksimatrikkeli.state import Owner, State
from kiltis_domain.match.game import Outcome, Setup
from kiltis_domain.proof.chance import Draw

RESTAURANTS = tuple(
    Restaurant(id=f"r{number}", name=f"Restaurant {number}", emphasis=pair)
    for number, pair in enumerate(combinations(ATTRIBUTES, 2), 1)
)

EFFECTS = {
    "plus2": CardEffect("bonus", 2, when="now"),
    "plus2-next": CardEffect("bonus", 2, when="next_round"),
    "minus3": CardEffect("bonus", -3, when="now"),
    "first-again": CardEffect("emphasise", attribute="tapahtumateho", when="now"),
    "last-again": CardEffect("emphasise", attribute="aritmemetiikka", when="now"),
    "lowest": CardEffect("lowest_wins", when="now"),
    "lowest-next": CardEffect("lowest_wins", when="next_round"),
    "draw2": CardEffect("draw", 2),
    "draw9": CardEffect("draw", 9),
    "discard2": CardEffect("discard", 2),
    **{kind: CardEffect(kind) for kind in ("steal", "peek", "recover", "poach")},
}
GROUPS = {"plain": None, "other": None, "drawers": CardEffect("draw", 1), "boosters": CardEffect("bonus", 1)}
SPARES = " ".join(f"0009_{number}" for number in range(31))


def fuksi(card):
    """A fuksi's id spells it out: `1242`, with `-group` unless it is plain and `_n` to tell twins apart."""
    points, _, group = card.partition("_")[0].partition("-")
    return Fuksi(id=card, group=group or "plain", **dict(zip(ATTRIBUTES, map(int, points), strict=True)))


class Given:
    """A round about to be played. Piles are ids with spaces between. Seats total the first two digits."""

    def __init__(self, *hands, centre="0009", deck=SPARES, won=(), discards="", **options):
        won = [*won, *[""] * len(hands)]
        ids = sorted({*" ".join([*hands, centre, deck, *won, discards, SPARES]).split()})
        cards = Deck(
            restaurants=RESTAURANTS,
            groups=tuple(FuksiGroup(id=group, effect=effect) for group, effect in GROUPS.items()),
            fuksis=tuple(fuksi(card) for card in ids if card[0].isdigit()),
            effects=tuple(
                EffectCard(id=card, effect=EFFECTS[card.partition("_")[0]])
                for card in ids
                if card[0].isalpha()
            ),
        )
        self.rules = FUKSIMATRIKKELI.rules(
            Setup(1, len(hands), FuksimatrikkeliOptions(**options), cards.mechanics())
        )
        self.state = State(
            players=tuple(
                Owner(seat, "r1", ATTRIBUTES[:2], hand=tuple(hand.split()), won=tuple(won[seat].split()))
                for seat, hand in enumerate(hands)
            ),
            deck=tuple(deck.split()),
            round=1,
            stage="playing",
            centre=tuple(centre.split()),
            centre_fuksi=centre.split()[-1],
            discards=tuple(discards.split()),
            arrivals=tuple(" ".join(won).split()),
        )
        self.events = []
        self.step = self.rules.resolve(self, {})

    def emit(self, event):
        self.events.append(event)
        self.state = self.rules.evolve(self.state, event)

    def draw(self, event_type):
        return Draw(b"key", event_type.type_name, len(self.events))

    def answer(self, *choices):
        """One answer for each seat that is asked, in seat order. `events` become those that follow."""
        answers = {ask.seat: tuple(chosen.split()) for ask, chosen in zip(self.step, choices, strict=True)}
        for ask in self.step:
            ask.check(answers[ask.seat])
        self.events = []
        self.step = self.rules.resolve(self, answers)
        return self

    def all(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    def one(self, event_type):
        (event,) = self.all(event_type)
        return event

    def view(self, seat):
        return self.rules.view(self.state, Viewer(seat))

    def hand(self, seat):
        return " ".join(self.state.players[seat].hand)

    def won(self, seat):
        return " ".join(self.state.players[seat].won)

    @property
    def asked(self):
        return [(ask.seat, ask.kind, " ".join(ask.options), ask.min, ask.max) for ask in self.step]

    @property
    def over(self):
        return isinstance(self.step, Outcome)


def generated_deck(seed, seats):
    """Anything from the smallest deck that seats them to one that is mostly effects."""
    chance = random.Random(seed)

    def effect(on_card):
        kind = chance.choice(EFFECT_KINDS)
        amounts = {"bonus": (-5, 5), "draw": (1, 10), "discard": (1, 4)}
        return CardEffect(
            kind,
            amount=chance.randint(*amounts[kind]) if kind in amounts else None,
            attribute=chance.choice(ATTRIBUTES) if kind == "emphasise" else None,
            when=chance.choice(["now", "next_round"]) if on_card and kind in SCORING_KINDS else None,
        )

    groups = tuple(
        FuksiGroup(id=f"g{n}", name=f"Group {n}", effect=effect(False) if chance.random() < 0.85 else None)
        for n in range(chance.randint(1, 8))
    )

    def generated_fuksi(n):
        points = chance.choices(ATTRIBUTES, k=9)
        digits = "".join(str(points.count(attribute)) for attribute in ATTRIBUTES)
        return replace(fuksi(digits), id=f"f{n}", name=f"Fuksi {n}", group=chance.choice(groups).id)

    return Deck(
        name=f"Generated {seed}",
        restaurants=RESTAURANTS[: chance.randint(seats, 6)],
        groups=groups,
        fuksis=tuple(map(generated_fuksi, range(5 * seats + chance.choice([1, 2, 10, 30])))),
        effects=tuple(
            EffectCard(id=f"e{n}", name=f"Effect {n}", effect=effect(True))
            for n in range(chance.choice([0, 5, 20, 40]))
        ),
    )
