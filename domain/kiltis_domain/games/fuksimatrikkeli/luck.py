"""Luck with the cards, in card points: what each is worth to one restaurant. See docs/analysis.md."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kiltis_domain.games.fuksimatrikkeli import events
from kiltis_domain.games.fuksimatrikkeli.cards import Cards, cards_of
from kiltis_domain.games.fuksimatrikkeli.deck import FUKSI_POINTS, Attribute, CardEffect
from kiltis_domain.games.fuksimatrikkeli.refill import MOST_IN_HAND
from kiltis_domain.games.fuksimatrikkeli.state import State
from kiltis_domain.match.luck import Gamble, Happening, LuckMeasure
from kiltis_domain.match.voice import Voice

Worths = Mapping[str, int]

_SOURCES = {
    "restaurant": ("Restaurant", "Ravintola"),
    "deal": ("Starting hand", "Aloituskäsi"),
    "draw": ("Cards drawn", "Nostetut kortit"),
    "steal": ("Stolen cards", "Varastetut kortit"),
    "centre": ("Centre fuksis", "Keskelle käännetyt fuksit"),
}


def worths_to(emphasis: Sequence[Attribute], cards: Cards) -> Worths:
    """Each card's worth in the hand of a restaurant with this emphasis."""
    return {
        card: sum(map(cards.fuksis[card].points, emphasis))
        if card in cards.fuksis
        else _effect_worth(cards.effects[card])
        for card in cards.ids
    }


def _effect_worth(effect: CardEffect) -> int:
    match effect.kind:
        case "bonus":
            return max(0, min(effect.amount or 0, 2 * FUKSI_POINTS))
        case "emphasise":
            return FUKSI_POINTS // 2  # about one attribute of two fuksis
        case "draw":
            return FUKSI_POINTS * min(effect.amount or 0, MOST_IN_HAND)
        case "steal" | "recover" | "poach":
            return FUKSI_POINTS
    return 0


class _Tally:
    """The worths of the cards that are still to come. Their order is secret, so any may be the next."""

    def __init__(self, worths: Worths, pile: Iterable[str]) -> None:
        self.worths = worths
        self._left = Counter(worths[card] for card in pile if card in worths)

    def odds(self, sign: int = 1) -> dict[int, int]:
        return {sign * worth: ways for worth, ways in self._left.items() if ways}

    def remove(self, card: str) -> None:
        if card in self.worths:
            self._left[self.worths[card]] -= 1


class _Watcher:
    """Follows the deck for each seat, so that no draw has to count it again."""

    def __init__(self, cards: Cards, dealt: Sequence[events.DealtRestaurant], deck: Sequence[str]) -> None:
        self._cards = cards
        self._in_hand = [worths_to(each.emphasis, cards) for each in dealt]
        # The centre counts for everybody, so its worth is a seat's lead over the others' average.
        self._rivals = len(dealt) - 1
        to_all = {fuksi: sum(worths[fuksi] for worths in self._in_hand) for fuksi in cards.fuksis}
        self._in_centre = [
            {fuksi: len(dealt) * worths[fuksi] - total for fuksi, total in to_all.items()}
            for worths in self._in_hand
        ]
        self._count(deck)

    def gambles(self, number: int, before: State, event: object) -> Iterator[Gamble]:
        match event:
            case events.DeckShuffled(order=order):
                self._count(order)
            case events.CardsDrawn(seat=seat, cards=cards, reason=reason):
                tally, source = self._draws[seat], "deal" if reason == "deal" else "draw"
                for card in cards:
                    yield Gamble(number, seat, source, tally.odds(), tally.worths[card])
                    self._remove(card)
            case events.CardTurned(card=card, fuksi=fuksi):
                waiting = (self._cards.effects[each.source].kind for each in before.waiting_effects)
                sign = -1 if "lowest_wins" in waiting else 1
                for seat, tally in enumerate(self._centres if fuksi else ()):
                    odds, got = tally.odds(sign), sign * tally.worths[card]
                    yield Gamble(number, seat, "centre", odds, got, self._rivals)
                self._remove(card)
            case events.CardStolen(seat=thief, target=target, card=card):
                for seat, sign in ((thief, 1), (target, -1)):
                    tally = _Tally(self._in_hand[seat], before.players[target].hand)
                    yield Gamble(number, seat, "steal", tally.odds(sign), sign * tally.worths[card])

    def _count(self, deck: Sequence[str]) -> None:
        self._draws = [_Tally(worths, deck) for worths in self._in_hand]
        self._centres = [_Tally(worths, deck) for worths in self._in_centre]

    def _remove(self, card: str) -> None:
        for tally in (*self._draws, *self._centres):
            tally.remove(card)


def _restaurants(number: int, cards: Cards, dealt: Sequence[events.DealtRestaurant]) -> Iterator[Gamble]:
    """A deck may favour some attributes. A restaurant is worth its points on an even share of the fuksis."""
    worths = {
        restaurant.id: sum(
            fuksi.points(attribute) for fuksi in cards.fuksis.values() for attribute in restaurant.emphasis
        )
        for restaurant in cards.restaurants
    }
    for each in dealt:
        odds = Counter(worths.values())
        yield Gamble(number, each.seat, "restaurant", odds, worths[each.restaurant], parts=len(dealt))


def _gambles(happenings: Iterable[Happening[State]], deck: bytes | None) -> Iterator[Gamble]:
    assert deck, "no match starts without one"
    cards, watcher = cards_of(deck), None
    for number, before, event in happenings:
        if isinstance(event, events.RestaurantsDealt):
            watcher = _Watcher(cards, event.restaurants, before.deck)
            yield from _restaurants(number, cards, event.restaurants)
        elif watcher:
            yield from watcher.gambles(number, before, event)


def _gave(milli: int, voice: Voice) -> str:
    amount, one = voice.number(milli), milli == 1000
    return voice.say(
        en=f"The cards gave {amount} card point{'' if one else 's'}",
        fi=f"Kortit antoivat {amount} {'korttipisteen' if one else 'korttipistettä'}",
    )


def _source_name(source: str, voice: Voice) -> str:
    en, fi = _SOURCES[source]
    return voice.say(en=en, fi=fi)


def _note(voice: Voice) -> str:
    return voice.say(
        en="Card points are not the score: they are what a fuksi adds to your restaurant's total, with a "
        "fixed worth for each effect card. Groups, timing and the others' choices are not counted, "
        "so this tells only a small part of why a match was won or lost.",
        fi="Korttipisteet eivät ole loppupisteitä: ne kertovat, paljonko fuksi lisää ravintolasi summaan, ja "
        "efektikorteilla on kiinteät arvot. Ryhmiä, ajoitusta ja muiden valintoja ei lasketa, "
        "joten luku kertoo voiton tai tappion syistä vain pienen osan.",
    )


LUCK = LuckMeasure(unit="card_points", gambles=_gambles, gave=_gave, source_name=_source_name, note=_note)
