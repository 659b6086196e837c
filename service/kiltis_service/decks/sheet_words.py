"""The headings and the words that a deck's table may use, in English and in Finnish."""

from collections.abc import Mapping

from kiltis_domain.games.fuksimatrikkeli.deck import ATTRIBUTES, EFFECT_KINDS
from kiltis_infra.files.sheets import fold

# In the order that they are written.
COLUMNS: dict[str, tuple[str, ...]] = {
    "type": ("card type", "tyyppi", "korttityyppi"),
    "id": ("card id", "tunnus", "tunniste"),
    "name": ("card name", "nimi"),
    "group": ("ryhmä", "fuksiryhmä"),
    **dict.fromkeys(ATTRIBUTES, ()),
    "emphasis": ("painotus",),
    "effect": ("effect kind", "kind", "efekti", "vaikutus"),
    "amount": ("määrä",),
    "attribute": ("ominaisuus",),
    "when": ("milloin",),
}


class Words:
    def __init__(self, others: Mapping[str, tuple[str, ...]]) -> None:
        self._meanings = {fold(word): meaning for meaning in others for word in (meaning, *others[meaning])}

    def meaning(self, cell: str) -> str:
        """A cell that is none of the words stays as it is, for a fault to quote."""
        return self._meanings.get(fold(cell), cell)


ROW_TYPES = Words(
    {
        "deck": ("pakka",),
        "restaurants": ("restaurant", "ravintola"),
        "groups": ("group", "ryhmä", "fuksiryhmä"),
        "fuksis": ("fuksi", "freshman"),
        "effects": ("effect", "effect card", "efekti", "efektikortti"),
    }
)
ATTRIBUTE_WORDS = Words(dict.fromkeys(ATTRIBUTES, ()))
EFFECT_WORDS = Words(
    {**dict.fromkeys(EFFECT_KINDS, ()), "emphasise": ("emphasize",), "": ("none", "-", "–", "ei")}
)
TIMING_WORDS = Words({"now": ("nyt", "heti"), "next_round": ("ensi kierroksella", "seuraava kierros")})
