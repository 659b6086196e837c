"""The headings and the words that a deck's table may use, in English and in Finnish."""

from collections.abc import Mapping

from kiltis_domain.games.fuksimatrikkeli.deck import ATTRIBUTES, EFFECT_KINDS
from kiltis_domain.match.voice import Language
from kiltis_infra.files.sheets import fold

# What a Finnish table is written with. Reading takes either language.
FINNISH = {
    "type": "tyyppi",
    "id": "tunnus",
    "name": "nimi",
    "group": "ryhmä",
    "pohina": "pöhinä",
    "emphasis": "painotus",
    "effect": "efekti",
    "amount": "määrä",
    "attribute": "ominaisuus",
    "when": "milloin",
    "deck": "pakka",
    "restaurant": "ravintola",
    "emphasise": "painota",
    "lowest_wins": "pienin voittaa",
    "draw": "nosta",
    "discard": "poista",
    "steal": "varasta",
    "peek": "kurkista",
    "recover": "palauta",
    "poach": "kaappaa",
    "now": "heti",
    "next_round": "ensi kierroksella",
}


def in_language(word: str, language: Language) -> str:
    return FINNISH.get(word, word) if language == "fi" else word


def _with_finnish(others: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    return {
        meaning: (*words, *(FINNISH[word] for word in (meaning, *words) if word in FINNISH))
        for meaning, words in others.items()
    }


# In the order that they are written.
COLUMNS = _with_finnish(
    {
        "type": ("card type", "korttityyppi"),
        "id": ("card id", "tunniste"),
        "name": ("card name",),
        "group": ("fuksiryhmä",),
        **dict.fromkeys(ATTRIBUTES, ()),
        "emphasis": (),
        "effect": ("effect kind", "kind", "vaikutus"),
        **dict.fromkeys(("amount", "attribute", "when"), ()),
    }
)


class Words:
    def __init__(self, others: Mapping[str, tuple[str, ...]]) -> None:
        known = _with_finnish(others)
        self._meanings = {fold(word): meaning for meaning in known for word in (meaning, *known[meaning])}

    def meaning(self, cell: str) -> str:
        """A cell that is none of the words stays as it is, for a fault to quote."""
        return self._meanings.get(fold(cell), cell)


ROW_TYPES = Words(
    {
        "deck": (),
        "restaurants": ("restaurant",),
        "groups": ("group", "fuksiryhmä"),
        "fuksis": ("fuksi", "freshman"),
        "effects": ("effect", "effect card", "efektikortti"),
    }
)
ATTRIBUTE_WORDS = Words(dict.fromkeys(ATTRIBUTES, ()))
EFFECT_WORDS = Words(
    {**dict.fromkeys(EFFECT_KINDS, ()), "emphasise": ("emphasize",), "": ("none", "-", "–", "ei")}
)
TIMING_WORDS = Words({"now": ("nyt",), "next_round": ("seuraava kierros",)})
