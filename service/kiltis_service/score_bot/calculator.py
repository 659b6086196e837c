"""Group sizes as people type them, and their score."""

import re

from kiltis_domain.games.fuksimatrikkeli.checking import SIZES
from kiltis_domain.games.fuksimatrikkeli.slip import GROUPS

MOST_GROUPS = SIZES["groups"][-1]
LARGEST_GROUP = GROUPS.most


class BadSizes(ValueError):
    """`word` is the one that is no group's size, or None if there are too many or no sizes."""

    def __init__(self, word: str | None) -> None:
        self.word = word and (word if len(word) <= 20 else word[:19] + "…")


def sizes_in(text: str) -> list[int]:
    """Sizes between spaces, commas, semicolons or plus signs."""
    words = [word for word in re.split(r"[\s,;+]+", text) if word]
    if not 1 <= len(words) <= MOST_GROUPS:
        raise BadSizes(None)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word) or int(word) > LARGEST_GROUP:
            raise BadSizes(word)
    return [int(word) for word in words]
