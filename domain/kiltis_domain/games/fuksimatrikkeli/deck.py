"""A deck is data (ruling F1): its cards with their names, and its mechanics without them."""

from typing import Literal, TypeVar, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kiltis_domain.proof.hashing import digest

Attribute = Literal["tapahtumateho", "hinausmomentti", "pohina", "aritmemetiikka"]
ScoringKind = Literal["bonus", "emphasise", "lowest_wins"]
ActionKind = Literal["draw", "discard", "steal", "peek", "recover", "poach"]
EffectKind = Literal[ScoringKind, ActionKind]
Timing = Literal["now", "next_round"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ATTRIBUTE_NAMES = dict(
    zip(ATTRIBUTES, ("tapahtumateho", "hinausmomentti", "pöhinä", "aritmemetiikka"), strict=True)
)
SCORING_KINDS: tuple[ScoringKind, ...] = get_args(ScoringKind)
EFFECT_KINDS: tuple[EffectKind, ...] = get_args(EffectKind)
FUKSI_POINTS = 9


class CardEffect(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`amount` goes with bonus, draw and discard, `attribute` with emphasise, `when` with a scoring card."""

    kind: EffectKind
    amount: int | None = None
    attribute: Attribute | None = None
    when: Timing | None = None

    @property
    def scores(self) -> bool:
        return self.kind in SCORING_KINDS


class _Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    id: str
    name: str = ""


class Restaurant(_Entry, frozen=True, kw_only=True):
    """Its owner totals the two attributes of `emphasis`."""

    emphasis: tuple[Attribute, ...]


class FuksiGroup(_Entry, frozen=True, kw_only=True):
    """Whoever wins a centre fuksi of this group may use its `effect`."""

    effect: CardEffect | None


class Fuksi(_Entry, frozen=True, kw_only=True):
    """A freshman, with exactly 9 points over the four attributes."""

    group: str
    tapahtumateho: int
    hinausmomentti: int
    pohina: int
    aritmemetiikka: int

    def points(self, attribute: Attribute) -> int:
        value: int = getattr(self, attribute)
        return value


class EffectCard(_Entry, frozen=True, kw_only=True):
    """A card that changes the course of play."""

    effect: CardEffect


Entry = TypeVar("Entry", bound=_Entry)


class Deck(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """Every id in a deck is different, whatever it names."""

    name: str = ""
    restaurants: tuple[Restaurant, ...]
    groups: tuple[FuksiGroup, ...]
    fuksis: tuple[Fuksi, ...]
    effects: tuple[EffectCard, ...]

    def names(self) -> dict[str, str]:
        entries = (*self.restaurants, *self.groups, *self.fuksis, *self.effects)
        return {entry.id: entry.name for entry in entries if entry.name}

    def content_id(self) -> str:
        """The deck's address: a hash of all that it says, in whatever order it was listed."""
        return digest("deck-id", self._canonical(named=True)).hex()[:32]

    def mechanics(self) -> bytes:
        """All that play depends on, and no names. A match pins the hash of these bytes."""
        return self._canonical(named=False)

    def _canonical(self, *, named: bool) -> bytes:
        def listed(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
            by_id = sorted(entries, key=lambda entry: entry.id)
            return tuple(entry if named else replace(entry, name="") for entry in by_id)

        deck = Deck(
            name=self.name if named else "",
            restaurants=listed(self.restaurants),
            groups=listed(self.groups),
            fuksis=listed(self.fuksis),
            effects=listed(self.effects),
        )
        return msgspec.json.encode(deck, order="sorted")
