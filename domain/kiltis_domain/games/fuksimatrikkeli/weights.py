"""The expert's weights for one table. A round's worth depends on the rivals, and on what groups give."""

from functools import lru_cache
from statistics import fmean

from kiltis_domain.games.fuksimatrikkeli import expert_table
from kiltis_domain.games.fuksimatrikkeli.cards import Cards
from kiltis_domain.games.fuksimatrikkeli.deck import CardEffect

SURE_POINTS = 16
"""Points that win nearly any round, so that more are no surer."""

# Beyond this, more cards add little: a hand holds seven.
_PLENTY_OF_CARDS = 3


def traits(cards: Cards, seats: int) -> tuple[float, ...]:
    """A constant; a part that fades as rivals grow in number; and the cards and the points that a round's
    winner gets from the average group, alone and with that part."""
    effects = [cards.effects.get(fuksi.group) for fuksi in cards.fuksis.values()]
    few = 1 / (seats - 1) - 0.45
    more_cards = fmean(_cards_gained(effect) ** 0.5 if effect else 0 for effect in effects)
    more_points = fmean(sureness(effect) if effect else 0 for effect in effects)
    return 1, few, more_cards, more_points, few * more_cards, few * more_points


@lru_cache(maxsize=128)
def weights_for(cards: Cards, seats: int) -> dict[str, float]:
    these = traits(cards, seats)
    return {
        name: sum(part * trait for part, trait in zip(row, these, strict=True))
        for name, row in expert_table.WEIGHTS.items()
    }


def sureness(effect: CardEffect) -> float:
    """How far a bonus goes toward winning a round by itself, from 0 to 1."""
    return max(0, min(1, (effect.amount or 0) / SURE_POINTS)) if effect.scores else 0


def _cards_gained(effect: CardEffect) -> int:
    if effect.kind in ("draw", "discard"):
        return min(effect.amount or 0, _PLENTY_OF_CARDS)
    return {"steal": 2, "recover": 1}.get(effect.kind, 0)
