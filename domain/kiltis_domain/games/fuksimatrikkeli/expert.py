"""The expert bot. It weighs every play that its hand allows: what it may win now, and what it keeps.

Worth is counted in average fuksis, whatever the scoring. tests/tuning/fuksimatrikkeli.py learns the weights,
and counts on every worth being linear in them.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations

from kiltis_domain.games.fuksimatrikkeli.cards import Cards
from kiltis_domain.games.fuksimatrikkeli.contest import group_offer
from kiltis_domain.games.fuksimatrikkeli.greedy import Greedy
from kiltis_domain.games.fuksimatrikkeli.odds import MOST_CARDS, Odds
from kiltis_domain.games.fuksimatrikkeli.options import FuksimatrikkeliOptions
from kiltis_domain.games.fuksimatrikkeli.refill import FINISH
from kiltis_domain.games.fuksimatrikkeli.scoring import group_milli
from kiltis_domain.games.fuksimatrikkeli.state import Owner
from kiltis_domain.games.fuksimatrikkeli.view import FuksimatrikkeliState
from kiltis_domain.games.fuksimatrikkeli.weights import SURE_POINTS, sureness, weights_for
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.proof.chance import Draw

# A round's winner takes about this many fuksis, which tells how large groups will grow.
_WON_IN_A_ROUND = 2.5
# With this many rounds to come, there is time to use whatever is kept.
_ENOUGH_ROUNDS = 4
# A long match, for what a lead can grow to.
_MANY_ROUNDS = 20
# The built-in deck's usual bonus, and the size beyond which an effect's own weight counts no more.
_USUAL_BONUS, _MOST_OF_AN_EFFECT = 3, 2

_KEEPING = [f"keep {count} cards" for count in range(MOST_CARDS + 1)]

Weighed = tuple[float, Choices]


class Expert(Greedy):
    """It picks targets, takes helpful group effects and votes as the greedy bot does."""

    def __init__(
        self,
        cards: Cards,
        options: FuksimatrikkeliOptions,
        view: FuksimatrikkeliState,
        seat: int,
        weights: Mapping[str, float] | None = None,
    ) -> None:
        super().__init__(cards, options.scoring, view, seat)
        seats = len(view.players)
        self._weights = weights_for(cards, seats) if weights is None else weights
        self.rounds_to_come = _rounds_to_come(options, view)
        self._soon = min(1, self.rounds_to_come)
        self._later = min(1, self.rounds_to_come / _ENOUGH_ROUNDS)
        self._growth = _WON_IN_A_ROUND * self.rounds_to_come / seats / len(cards.groups)
        self._average_fuksi = self._one_more(len(self._me.won) / len(cards.groups))

    def answer(self, ask: Ask, draw: Draw) -> Choices:
        if weighed := self.weighed(ask):
            return max(weighed, key=lambda each: each[0])[1]
        if ask.kind == "discard":
            return tuple(sorted(ask.options, key=self._worth_in_hand)[: ask.min])
        if ask.kind == "card":
            poaching = self._view.pending_actions[0].effect.kind == "poach"
            return (self._to_poach(ask.options) if poaching else max(ask.options, key=self._worth_in_hand),)
        return super().answer(ask, draw)

    def weighed(self, ask: Ask) -> list[Weighed]:
        """Each answer with its worth, for the questions that the weights decide."""
        if ask.kind == "play":
            return [each for each in self._weighed_plays(ask.options) if len(each[1]) >= ask.min]
        offer = self._view.group_offer
        if ask.kind == "group_effect" and offer and self._cards.effects[offer.group].kind == "lowest_wins":
            spare = self._me.hand_size - sum(rival.hand_size for rival in self._rivals) / len(self._rivals)
            worth = self._weights["call lowest"] + self._weights["call lowest, a spare card"] * spare
            return [(0 * worth, ("0",)), (self._soon * worth, ("1",))]
        return []

    def starts(self) -> list[int]:
        return [self._total(player, (), ()) for player in self._view.players]

    def lowest_wins(self, played: Choices = ()) -> bool:
        sources = (*played, *(waiting.source for waiting in self._view.waiting_effects))
        return any(self._cards.effects[source].kind == "lowest_wins" for source in sources)

    def _weighed_plays(self, hand: Choices) -> Iterator[Weighed]:
        effects, weights = self._cards.effects, self._weights
        odds = Odds(self._view, self._me.seat, self.starts(), lowest_wins=self.lowest_wins())
        prize, for_bringing = self._prize(), weights["win a played fuksi"]
        boosts = [card for card in hand if card in effects and effects[card].when == "now"]
        # Each other card's worth as a fuksi, its points, and the worth of playing its effect.
        traits = {
            card: (0.0, 0, self._effect("play", card))
            if card in effects
            else (self._fuksi(card), self._strength(card), 0.0)
            for card in hand
            if card not in boosts
        }
        for boost in (each for count in range(len(boosts) + 1) for each in combinations(boosts, count)):
            lowest, start = self.lowest_wins(boost), self._total(self._me, (), boost)
            # A play is its cards, its total, and the sum of their traits. Each card doubles the plays.
            plays = [(boost, start, 0.0, 0, -sum(self._effect("keep", card) for card in boost))]
            for card, (its_worth, its_points, its_effect) in traits.items():
                adds = self._total(self._me, (card,), boost) - start if boost and its_worth else its_points
                plays += [
                    (
                        (*cards, card),
                        total + adds,
                        worth + its_worth,
                        points + its_points,
                        effect + its_effect,
                    )
                    for cards, total, worth, points, effect in plays
                ]
            _, _, all_worth, all_points, _ = plays[-1]
            chances = {total: odds.of(total, lowest_wins=lowest) for total in {play[1] for play in plays}}
            for cards, total, worth, points, effect in plays:
                alone, unbeaten = chances[total]
                kept = self._kept(len(hand) - len(cards), all_worth - worth, all_points - points)
                yield alone * prize + unbeaten * worth * for_bringing + effect + kept, cards

    def _prize(self) -> float:
        """What winning the round brings, besides the fuksis that were played."""
        *waiting, centre = self._view.centre
        prize = self._weights["win"] + self._weights["win the centre fuksi"] * self._fuksi(centre)
        prize = prize + self._weights["win early"] * min(1, self.rounds_to_come / _MANY_ROUNDS)
        offer = group_offer(self._cards, Owner(self._me.seat, won=self._me.won), centre)
        if offer and self._helps(offer.group):
            waiting += [offer.group] * offer.most
        sure = min(1, sum(sureness(self._cards.effects[source]) for source in waiting)) ** 2
        prize = prize + self._weights["win the next round too"] * (sure * self._soon)
        return prize + sum(self._effect("win", source) for source in waiting)

    def _kept(self, cards: int, worth: float, points: int) -> float:
        weights, punch = self._weights, min(1, points / SURE_POINTS)
        soon = weights[_KEEPING[min(cards, MOST_CARDS)]] + weights["keep points"] * punch
        soon = soon + (weights["keep a fuksi"] + weights["keep a fuksi with points"] * punch) * worth
        later = weights["keep a card long"] * cards + weights["keep points long"] * (points / SURE_POINTS)
        return self._soon * soon + self._later * later

    def _worth_in_hand(self, card: str) -> tuple[float, int]:
        if card in self._cards.effects:
            use = "keep" if self._cards.effects[card].when == "now" else "win"
            worth = self._kept(1, 0, 0) + self._effect(use, card)
        else:
            worth = self._kept(1, self._fuksi(card), self._strength(card))
        return worth, self._strength(card)

    def _effect(self, use: str, source: str) -> float:
        """The worth of winning an effect, of playing its card now, or of keeping a card that acts at once."""
        effect = self._cards.effects[source]
        kind = "bonus" if effect.kind == "emphasise" and use == "play" else effect.kind
        amount = 1 if effect.amount is None else effect.amount / (_USUAL_BONUS if effect.scores else 1)
        # Only a poach is any use after the last round.
        in_time = 1 if kind == "poach" else self._soon
        size = max(-_MOST_OF_AN_EFFECT, min(_MOST_OF_AN_EFFECT, amount))
        return self._weights[f"{use} {kind}"] * (size * in_time)

    def _fuksi(self, card: str) -> float:
        return self._one_more(self._held[self._cards.fuksis[card].group]) / self._average_fuksi

    def _one_more(self, held: float) -> float:
        """What one more fuksi adds to a group, at the size that it will have by the end."""
        size, part = divmod(held + self._growth, 1)
        less, same, more = (group_milli(int(size) + step, self._scoring) for step in range(3))
        return (1 - part) * (same - less) + part * (more - same)

    def _to_poach(self, fuksis: Choices) -> str:
        """By what it adds here and what it takes from its owner, the best rival above all."""
        best = max(self._rivals, key=lambda rival: self._score(rival.won))
        worth: dict[str, float] = {}
        for rival in self._rivals:
            harm = 1 if rival is best else 1 / len(self._view.players)
            by_group = {
                group: self._one_more(self._held[group]) + harm * self._one_more(size - 1)
                for group, size in self._cards.group_sizes(rival.won).items()
            }
            worth |= {fuksi: by_group[self._cards.fuksis[fuksi].group] for fuksi in rival.won}
        return max(fuksis, key=worth.__getitem__)


def _rounds_to_come(options: FuksimatrikkeliOptions, view: FuksimatrikkeliState) -> float:
    """A round takes a card for the centre, and one for each seat until the deck is too low for that."""
    if view.closing:
        return view.deck_size
    seats = len(view.players)
    again = options.deck_end != FINISH and view.reshuffles < options.max_reshuffles
    rounds, left = divmod(view.deck_size + again * len(view.discards), seats + 1)
    return rounds + left
