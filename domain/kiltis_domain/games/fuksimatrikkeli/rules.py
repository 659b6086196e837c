"""The rules of Fuksimatrikkelipeli from set-up to final score, in the order of docs/rules/fuksimatrikkeli.md.

A round's steps 1 to 3 are in contest.py, step 4 in effects.py, and step 5 and the low deck in refill.py.
"""

from kiltis_domain.games.fuksimatrikkeli import contest, effects, events, refill
from kiltis_domain.games.fuksimatrikkeli.cards import Cards
from kiltis_domain.games.fuksimatrikkeli.codes import DeckCode
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.games.fuksimatrikkeli.scoring import compared, score
from kiltis_domain.games.fuksimatrikkeli.state import State
from kiltis_domain.games.fuksimatrikkeli.steps import Answers, GuildRoom, RuleStep
from kiltis_domain.match.game import Outcome, Step
from kiltis_domain.refusal import Refusal

MIN_SEATS, MAX_SEATS = 2, 6
STARTING_HAND = 5


def most_seats(deck: Deck | Cards) -> int:
    """A match needs a restaurant per seat, and a deal that always leaves a fuksi to turn."""
    seats = min(MAX_SEATS, len(deck.restaurants), (len(deck.fuksis) - 1) // STARTING_HAND)
    return seats if seats >= MIN_SEATS else 0


def require_enough_cards(cards: Cards, seats: int) -> None:
    if seats > most_seats(cards):
        raise Refusal(
            DeckCode.DECK_TOO_SMALL,
            f"{seats} seats need {seats} restaurants and {STARTING_HAND * seats + 1} fuksis, and this deck "
            f"has {len(cards.restaurants)} and {len(cards.fuksis)}. Use fewer seats or a bigger deck.",
            params={
                "seats": seats,
                "fuksis_needed": STARTING_HAND * seats + 1,
                "restaurants": len(cards.restaurants),
                "fuksis": len(cards.fuksis),
            },
        )


def set_up(room: GuildRoom) -> None:
    refill.shuffle(room, reshuffle=False)
    seats = range(len(room.state.players))
    restaurants = room.chance(events.RestaurantsDealt).shuffled(room.cards.restaurants)
    dealt = (events.DealtRestaurant(seat, restaurants[seat].id, restaurants[seat].emphasis) for seat in seats)
    room.emit(events.RestaurantsDealt(tuple(dealt)))
    for seat in seats:
        room.emit(events.CardsDrawn(seat, STARTING_HAND, "deal", None, room.state.deck[:STARTING_HAND]))


def next_step(state: State) -> RuleStep | None:
    """What is to do now, or None at the end. Set-up joins in where the centre is turned."""
    if state.stage == "playing":
        return contest.PLAY
    if state.pending_actions:
        return effects.ACTION
    if state.group_offer:
        return effects.GROUP_EFFECT
    if state.centre_fuksi is None:
        if state.deck:
            return refill.TURN_A_CARD
        # Ruling F8: the deck ran out while turning. Ruling F9: the game ends when no fuksi can be turned up.
        return None if state.closing else refill.LOW_DECK
    if state.stage != "drawn" and not state.closing:
        # Ruling F8: the check comes after the new centre is turned and before anyone draws.
        return refill.LOW_DECK if len(state.deck) < len(state.players) else refill.DRAW
    return refill.HAND_LIMIT


def play_on(room: GuildRoom, answers: Answers) -> Step:
    """Take step after step until somebody has a choice to make. `answers` are for the first step."""
    while step := next_step(room.state):
        asks = step.ask(room)
        # Ruling F7: nobody is asked a question with one possible answer. Every count here is public.
        forced = {ask.seat: ask.options for ask in asks if ask.min == len(ask.options)}
        if not answers and len(forced) < len(asks):
            return tuple(ask for ask in asks if ask.seat not in forced)
        step.then(room, dict(sorted({**forced, **answers}.items())))
        answers = {}
    return final_scores(room)


def final_scores(room: GuildRoom) -> Outcome:
    method = room.options.scoring
    scores = []
    for owner in room.state.players:
        sizes = room.cards.group_sizes(owner.won)
        scores.append(score(sizes.values(), method))
        groups = tuple(events.GroupCount(group, size) for group, size in sizes.most_common())
        room.emit(events.RestaurantScored(owner.seat, method, groups, scores[-1].milli))
    return Outcome(compared(scores), method)  # Ruling F10
