"""The greedy bot: the move that looks best this round, from its own view and the printed cards."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from kiltis_domain.games.fuksimatrikkeli.cards import Cards
from kiltis_domain.games.fuksimatrikkeli.deck import FUKSI_POINTS
from kiltis_domain.games.fuksimatrikkeli.refill import FINISH, RESHUFFLE
from kiltis_domain.games.fuksimatrikkeli.scoring import Scoring, group_milli
from kiltis_domain.games.fuksimatrikkeli.view import FuksimatrikkeliState, Restaurateur
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.proof.chance import Draw

# A restaurant counts half of a fuksi's points on average, and about four cards in five are fuksis.
_POINTS_PER_UNSEEN_CARD = FUKSI_POINTS / 2 * 0.8
# What a card is worth in hand, as a share of what it would score if won now.
_WORTH_OF_KEEPING = 0.5
_WORTH_OF_AN_EFFECT_CARD = 3


class Greedy:
    def __init__(self, cards: Cards, scoring: Scoring, view: FuksimatrikkeliState, seat: int) -> None:
        self._cards = cards
        self._scoring: Scoring = scoring
        self._view = view
        self._me = view.players[seat]
        self._held = cards.group_sizes(self._me.won)
        self._rivals = [player for player in view.players if player.seat != seat]

    def answer(self, ask: Ask, draw: Draw) -> Choices:
        match ask.kind:
            case "play":
                return max(
                    (play for play in self._plays(ask.options) if len(play) >= ask.min), key=self._promise
                )
            case "discard":
                return tuple(sorted(ask.options, key=self._strength)[: ask.min])
            case "group_effect":
                offer = self._view.group_offer
                return (ask.options[-1] if offer and self._helps(offer.group) else ask.options[0],)
            case "target":
                # Shuffled, so that among equals it does not always pick on the lowest seat.
                return (
                    max(draw.shuffled(ask.options), key=lambda seat: self._view.players[int(seat)].hand_size),
                )
            case "card":
                return (max(ask.options, key=lambda fuksi: (self._gain([fuksi]), self._strength(fuksi))),)
            case _:  # a vote
                leads = all(self._score(self._me.won) >= self._score(rival.won) for rival in self._rivals)
                return (FINISH if leads else RESHUFFLE,)

    def _plays(self, hand: Choices) -> Iterator[Choices]:
        """The strongest few fuksis, with or without this round's boosts; or the weakest card alone."""
        effects = self._cards.effects
        fuksis = sorted(self._cards.fuksis_among(hand), key=self._strength, reverse=True)
        helpful = [card for card in hand if card in effects and self._helps(card)]
        boosts = [card for card in helpful if effects[card].when == "now"]
        others = [card for card in helpful if card not in boosts]
        for count in range(len(fuksis) + 1):
            yield (*fuksis[:count], *others)
            if boosts:
                yield (*fuksis[:count], *others, *boosts)
        yield from ((card, *others) for card in hand if card not in others and card not in fuksis[:-1])

    def _promise(self, play: Choices) -> float:
        """The score that a play can expect to win, less what its cards were worth in hand."""
        view, effects = self._view, self._cards.effects
        fuksis = self._cards.fuksis_among(play)
        now = [card for card in play if card in effects and effects[card].when == "now"]
        sources = (*now, *(waiting.source for waiting in view.waiting_effects))
        direction = -1 if any(effects[source].kind == "lowest_wins" for source in sources) else 1
        mine = self._total(self._me, fuksis, now)
        odds = prod(self._odds_against(rival, mine, direction) for rival in self._rivals)
        kept_worth = _WORTH_OF_KEEPING * (self._gain(fuksis) + len(now) * 1000) if view.deck_size else 0
        return odds * self._gain([*fuksis, view.centre[-1]]) - kept_worth

    def _odds_against(self, rival: Restaurateur, mine: int, direction: int) -> float:
        expected = self._total(rival, (), ()) + _POINTS_PER_UNSEEN_CARD * (rival.hand_size + 1) / 2
        lead = direction * (mine - expected) / (1 + rival.hand_size)
        return (1 + lead / (1 + abs(lead))) / 2

    def _total(self, player: Restaurateur, fuksis: Sequence[str], played: Sequence[str]) -> int:
        waited = (waiting.source for waiting in self._view.waiting_effects if waiting.seat == player.seat)
        effects = [self._cards.effects[source] for source in (*waited, *played)]
        counted = (*player.emphasis, *(effect.attribute for effect in effects if effect.attribute))
        cards = [self._cards.fuksis[fuksi] for fuksi in (*fuksis, self._view.centre[-1])]
        bonus = sum(effect.amount or 0 for effect in effects)
        return bonus + sum(card.points(attribute) for card in cards for attribute in counted)

    def _helps(self, source: str) -> bool:
        effect = self._cards.effects[source]
        return effect.kind != "lowest_wins" and (effect.amount or 0) >= 0

    def _strength(self, card: str) -> int:
        if fuksi := self._cards.fuksis.get(card):
            return sum(fuksi.points(attribute) for attribute in self._me.emphasis)
        return _WORTH_OF_AN_EFFECT_CARD if self._helps(card) else 0

    def _gain(self, fuksis: Iterable[str]) -> int:
        return sum(
            group_milli(self._held[group] + more, self._scoring)
            - group_milli(self._held[group], self._scoring)
            for group, more in self._cards.group_sizes(fuksis).items()
        )

    def _score(self, fuksis: Iterable[str]) -> int:
        return sum(group_milli(size, self._scoring) for size in self._cards.group_sizes(fuksis).values())
