"""The built-in deck with other effects, as a guild might edit it."""

import random

from msgspec.structs import replace

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck
from kiltis_domain.games.fuksimatrikkeli.deck import ATTRIBUTES, EFFECT_KINDS, CardEffect, EffectCard


def edited(group_effects=None, card_effects=None):
    """The mechanics. `group_effects` repeat over the groups, and None leaves that part of the deck alone."""
    deck = built_in_deck()
    if group_effects is not None:
        groups = (
            replace(group, effect=group_effects[n % len(group_effects)])
            for n, group in enumerate(deck.groups)
        )
        deck = replace(deck, groups=tuple(groups))
    if card_effects is not None:
        cards = (EffectCard(id=f"e{n}", effect=effect) for n, effect in enumerate(card_effects))
        deck = replace(deck, effects=tuple(cards))
    return deck.mechanics()


def edited_by_lot(seed):
    chance = random.Random(seed)
    amounts = {"bonus": (-3, 1, 2, 3, 5, 10, 20, 50), "draw": (1, 1, 2, 3, 5), "discard": (1, 1, 2, 3)}

    def effect():
        kind = chance.choice([*EFFECT_KINDS, "bonus", "bonus", "draw", None, None, None])
        amount = chance.choice(amounts[kind]) if kind in amounts else None
        return kind and CardEffect(kind, amount, chance.choice(ATTRIBUTES) if kind == "emphasise" else None)

    return edited([effect() for _ in range(chance.choice([1, 1, 2, 4, 8]))], chance.choice([None, None, []]))


EDITED_DECKS = {
    "no effects": edited([None], []),
    "no effect cards": edited(card_effects=[]),
    "every group gives a bonus of 20": edited([CardEffect("bonus", amount=20)]),
    "every group draws 3": edited([CardEffect("draw", amount=3)]),
    "one group gives a bonus of 100": edited([CardEffect("bonus", amount=100), *[None] * 7]),
}
