"""The built-in deck with other effects, as a guild might edit it."""

from msgspec.structs import replace

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck
from kiltis_domain.games.fuksimatrikkeli.deck import CardEffect, EffectCard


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


EDITED_DECKS = {
    "no effects": edited([None], []),
    "no effect cards": edited(card_effects=[]),
    "every group gives a bonus of 20": edited([CardEffect("bonus", amount=20)]),
    "every group draws 3": edited([CardEffect("draw", amount=3)]),
    "one group gives a bonus of 100": edited([CardEffect("bonus", amount=100), *[None] * 7]),
}
