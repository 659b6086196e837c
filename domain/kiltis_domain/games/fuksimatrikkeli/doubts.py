"""What is probably a slip in a deck that breaks no rule."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from statistics import median

from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.games.fuksimatrikkeli.faults import quoted
from kiltis_domain.games.fuksimatrikkeli.remarks import DeckRemark
from kiltis_domain.remark import FileRemark

_MUCH_LARGER = 3
# Comparing takes time in the square of the length, or worse.
_COMPARED_LENGTH = 30


def doubts_about(deck: Deck) -> Iterator[FileRemark]:
    cards = (*deck.restaurants, *deck.fuksis, *deck.effects)
    if unnamed := tuple(card.id for card in cards if card.name == card.id):
        yield DeckRemark.CARDS_UNNAMED(count=len(unnamed), ids=unnamed[:3])
    yield from _group_doubts(deck)


def meant_by(typed: str, known: Sequence[str]) -> str | None:
    """Which of `known` was probably meant. Names that differ only by a number are different on purpose."""
    rivals = {_compared(each): each for each in known if not _numbered_alike(typed, each)}
    close = get_close_matches(_compared(typed), rivals, n=1, cutoff=0.75)
    return rivals[close[0]] if close else None


def _compared(name: str) -> str:
    return name.casefold()[:_COMPARED_LENGTH]


def _numbered_alike(one: str, other: str) -> bool:
    return one != other and re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other)


def _group_doubts(deck: Deck) -> Iterator[FileRemark]:
    sizes = Counter(fuksi.group for fuksi in deck.fuksis)
    for group in deck.groups:
        name, size = quoted(group.name), sizes[group.id]
        if not size:
            yield DeckRemark.GROUP_EMPTY(group=name)
            continue
        least = 2 if size == 1 else _MUCH_LARGER * size
        larger = {each.name: sizes[each.id] for each in deck.groups if sizes[each.id] >= least}
        if other := meant_by(group.name, list(larger)):
            yield DeckRemark.GROUP_MISSPELT(
                group=name, size=size, other=quoted(other), other_size=larger[other]
            )
        elif size == 1 and median(sizes.values()) >= _MUCH_LARGER:
            (fuksi,) = (each for each in deck.fuksis if each.group == group.id)
            yield DeckRemark.GROUP_OF_ONE(group=name, fuksi=quoted(fuksi.name))
