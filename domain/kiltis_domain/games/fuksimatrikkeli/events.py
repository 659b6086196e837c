"""What happens in Fuksimatrikkelipeli, each seen by those who would see it at a real table.

A `source` is the id of the effect card or the group that an effect came from.
"""

from typing import Literal

from msgspec import Struct

from kiltis_domain.event import Event, PublicEvent
from kiltis_domain.games.fuksimatrikkeli.deck import Attribute, CardEffect, EffectKind, Timing
from kiltis_domain.games.fuksimatrikkeli.scoring import Scoring
from kiltis_domain.match.events import CardsRevealed, Play

Origin = Literal["centre", "hand", "group"]
ClosingReason = Literal["option", "no_reshuffles_left", "too_few_cards", "no_fuksi", "vote"]


class _Part(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    pass


class DeckShuffled(Event, frozen=True):
    """The deck and any discards become a new deck. Nobody sees its `order`, which is top card first."""

    type_name = "deck_shuffled"
    public_fields = ("size", "reshuffle")
    by_chance = True
    size: int
    reshuffle: bool
    order: tuple[str, ...]


class DealtRestaurant(_Part, frozen=True):
    seat: int
    restaurant: str
    emphasis: tuple[Attribute, ...]


class RestaurantsDealt(PublicEvent, frozen=True):
    """Each seat gets a random restaurant, face up."""

    type_name = "restaurants_dealt"
    by_chance = True
    restaurants: tuple[DealtRestaurant, ...]


class CardsDrawn(Event, frozen=True):
    """The seat takes `count` cards from the top of the deck. Only that seat sees the `cards`."""

    type_name = "cards_drawn"
    public_fields = ("seat", "count", "reason", "source")
    seat: int
    count: int
    reason: Literal["deal", "refill", "effect"]
    source: str | None
    cards: tuple[str, ...]

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat,)


class CardTurned(PublicEvent, frozen=True):
    """The deck's top card goes face up to the centre. Turning stops at a fuksi."""

    type_name = "card_turned"
    card: str
    fuksi: bool


class RoundStarted(PublicEvent, frozen=True):
    """A round begins, played for the `centre` fuksi."""

    type_name = "round_started"
    round: int
    centre: str


class TotalPart(_Part, frozen=True):
    """An attribute with its `values` on each counted fuksi, or with no attribute, a bonus.

    `source` is the restaurant, effect card or group that makes it count.
    """

    source: str
    attribute: Attribute | None
    values: tuple[int, ...]
    points: int


class TotalCounted(PublicEvent, frozen=True):
    """A seat's `total` is the sum of its `parts`, over `fuksis`: those it played, then the centre's."""

    type_name = "total_counted"
    seat: int
    fuksis: tuple[str, ...]
    parts: tuple[TotalPart, ...]
    total: int


class GroupOffer(_Part, frozen=True):
    """The seat may use the group's effect up to `most` times."""

    seat: int
    group: str
    most: int


class RoundAwarded(PublicEvent, frozen=True):
    """The `leaders` had the best `total`. One alone is the `winner`; several tie, and nobody wins.

    `kept` fuksis go into restaurants. `lowest_wins` lists the sources that made the lowest total best.
    """

    type_name = "round_awarded"
    winner: int | None
    leaders: tuple[int, ...]
    total: int
    lowest_wins: tuple[str, ...]
    centre: str
    kept: tuple[Play, ...]
    discarded: tuple[str, ...]
    group_offer: GroupOffer | None


class ScoringEffectsSpent(PublicEvent, frozen=True):
    """This round's scoring effects are over. Those that were `cards` are discarded."""

    type_name = "scoring_effects_spent"
    cards: tuple[str, ...]


class EffectPlayed(PublicEvent, frozen=True):
    """An effect that `acts` next round waits on the table. An action is discarded and awaits its turn."""

    type_name = "effect_played"
    seat: int
    source: str
    origin: Origin
    effect: CardEffect
    acts: Timing


class GroupEffectChosen(PublicEvent, frozen=True):
    """The winner uses the centre fuksi's group effect `times` times, of `most` allowed."""

    type_name = "group_effect_chosen"
    seat: int
    group: str
    times: int
    most: int


class EffectFizzled(PublicEvent, frozen=True):
    """An action had nothing to act on."""

    type_name = "effect_fizzled"
    seat: int
    source: str
    kind: EffectKind


class CardsDiscarded(PublicEvent, frozen=True):
    """Seats discard at the same time: for the effect of `source`, or with none, down to seven cards."""

    type_name = "cards_discarded"
    discards: tuple[Play, ...]
    source: str | None


class CardStolen(Event, frozen=True):
    """The seat takes a random card from the hand of `target`. Only those two see which `card`."""

    type_name = "card_stolen"
    public_fields = ("seat", "target", "source")
    by_chance = True
    seat: int
    target: int
    source: str
    card: str

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat, self.target)


class HandPeeked(Event, frozen=True):
    """The seat looks at the hand of `target`. Only those two see its `cards`."""

    type_name = "hand_peeked"
    public_fields = ("seat", "target", "source")
    seat: int
    target: int
    source: str
    cards: tuple[str, ...]

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat, self.target)


class FuksiRecovered(PublicEvent, frozen=True):
    """The seat takes a fuksi from the discard pile into its hand."""

    type_name = "fuksi_recovered"
    seat: int
    source: str
    card: str


class FuksiPoached(PublicEvent, frozen=True):
    """The seat moves a fuksi from the restaurant of `target` into its own."""

    type_name = "fuksi_poached"
    seat: int
    target: int
    source: str
    card: str


class VotesCounted(PublicEvent, frozen=True):
    """The seats that voted each way on a low deck. A reshuffle takes more than half."""

    type_name = "votes_counted"
    reshuffle: tuple[int, ...]
    finish: tuple[int, ...]


class DeckClosed(PublicEvent, frozen=True):
    """The deck ran low and is not reshuffled. From here on, nobody draws at the end of a round."""

    type_name = "deck_closed"
    deck_size: int
    reason: ClosingReason


class GroupCount(_Part, frozen=True):
    group: str
    fuksis: int


class RestaurantScored(PublicEvent, frozen=True):
    """No fuksi can be turned up, so the seat's `groups` are scored, in thousandths."""

    type_name = "restaurant_scored"
    seat: int
    scoring: Scoring
    groups: tuple[GroupCount, ...]
    score_milli: int


EVENTS: tuple[type[Event], ...] = (
    DeckShuffled,
    RestaurantsDealt,
    CardsDrawn,
    CardTurned,
    RoundStarted,
    CardsRevealed,
    TotalCounted,
    RoundAwarded,
    ScoringEffectsSpent,
    EffectPlayed,
    GroupEffectChosen,
    EffectFizzled,
    CardsDiscarded,
    CardStolen,
    HandPeeked,
    FuksiRecovered,
    FuksiPoached,
    VotesCounted,
    DeckClosed,
    RestaurantScored,
)
