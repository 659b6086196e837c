"""What holds after every event of every match, on generated decks.

KILTIS_FUKSI_MATCHES=6000 runs the thorough version.
"""

import os
from collections import Counter
from datetime import UTC, datetime
from itertools import product

import msgspec
import pytest

from kiltis_domain.event import Viewer
from kiltis_domain.games.fuksimatrikkeli import events
from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.match.creation import open_match
from kiltis_domain.match.events import MoveMade, PromptOpened
from kiltis_domain.match.evolve import evolve
from kiltis_domain.match.voice import Voice
from kiltis_domain.offline import OfflineMatch
from tests.support.fuksi import generated_deck

MATCHES = int(os.environ.get("KILTIS_FUKSI_MATCHES", 90))
TABLES = list(product(range(2, 7), ["finish", "reshuffle", "vote"]))
STRATEGIES = "random", "greedy", "expert"
NOW = datetime(2019, 9, 1, tzinfo=UTC)


def played(number):
    seats, deck_end = TABLES[number % len(TABLES)]
    deck = generated_deck(number, seats)
    options = {
        "deck_end": deck_end,
        "max_reshuffles": (1, 10, 2, 0)[number % 4],
        "scoring": ("formula", "bot", "count")[number // len(TABLES) % 3],
    }
    bots = [STRATEGIES[number // 3**seat % 3] for seat in range(seats)]
    return deck, OfflineMatch(
        "fuksimatrikkeli", bots, seed=str(number), options=options, deck=deck.mechanics()
    )


def history(deck, offline):
    """Each event from the start on, with the match just after it."""
    match = open_match(FUKSIMATRIKKELI, "offline", offline.events[0], NOW, deck.mechanics())
    for event in offline.events[1:]:
        match = evolve(match, event, NOW)
        if match.started:
            yield event, match


def every_place(state):
    waiting = [effect.source for effect in state.waiting_effects if effect.source[0] == "e"]
    held = [card for owner in state.players for card in (*owner.hand, *owner.played, *owner.won)]
    return [*state.deck, *state.centre, *state.discards, *waiting, *held]


def strings_in(value):
    return set(msgspec.json.encode(value).decode().split('"')[1::2])


@pytest.mark.timeout(0)
def test_each_card_is_in_one_place_no_round_starts_over_seven_and_every_match_ends():
    seen = Counter()
    for number in range(MATCHES):
        deck, offline = played(number)
        cards = sorted(card.id for card in (*deck.fuksis, *deck.effects))
        for event, match in history(deck, offline):
            state = match.state
            assert sorted(every_place(state)) == cards, (number, event)
            if isinstance(event, events.RoundStarted):
                assert max(len(owner.hand) for owner in state.players) <= 7, number
            if isinstance(event, PromptOpened):
                assert event.asks, number
                assert all(ask.min < len(ask.options) for ask in event.asks), number
                seen.update((ask.kind, match.seats[ask.seat].bot) for ask in event.asks)
            seen[type(event)] += 1
        assert offline.result, number
        assert state == offline.match.state
        assert match.rules.running_scores(state) == tuple(placing.score_milli for placing in offline.result)
    kinds = ["play", "discard", "group_effect", "target", "card", "vote"]
    assert set(seen) >= {*events.EVENTS, *product(kinds, STRATEGIES)}


@pytest.mark.timeout(0)
def test_no_view_or_event_names_a_card_in_the_deck_or_anothers_hand_unless_it_was_shown():
    for number in range(MATCHES // 6):
        deck, offline = played(number)
        shown = {seat: set() for seat in (None, *range(len(offline.result)))}
        for event, match in history(deck, offline):
            state = match.state
            for seat, glimpsed in shown.items():
                if isinstance(event, events.HandPeeked | events.CardStolen) and seat in (
                    event.seat,
                    event.target,
                ):
                    glimpsed.update(event.cards if isinstance(event, events.HandPeeked) else [event.card])
                hidden = {
                    *state.deck,
                    *(c for owner in state.players if owner.seat != seat for c in owner.hand),
                }
                view = match.rules.view(state, Viewer(seat))
                assert strings_in(view.glimpses) & hidden <= glimpsed, (number, event)
                assert not strings_in(msgspec.structs.replace(view, glimpses=())) & hidden, (number, event)
                if isinstance(event, events.HandPeeked | events.CardStolen):
                    hidden -= glimpsed if seat in (event.seat, event.target) else set()
                elif isinstance(event, events.FuksiRecovered):
                    hidden.discard(event.card)
                assert not strings_in(event.shown_to(Viewer(seat))) & hidden, (number, event)


def test_until_the_reveal_one_card_and_four_look_the_same_to_others():
    def observed(count):
        match = OfflineMatch("fuksimatrikkeli", [None] * 3, seed="s")
        match.move(0, match.prompt(0).options[:count])
        assert isinstance(match.events[-1], MoveMade)
        return [
            (match.view(seat), [event.shown_to(Viewer(seat)) for event in match.events])
            for seat in (0, 1, 2, None)
        ]

    assert [one == four for one, four in zip(observed(1), observed(4), strict=True)] == [
        False,
        True,
        True,
        True,
    ]


@pytest.mark.parametrize("language", ["en", "fi"])
def test_every_event_is_told_to_every_viewer(language):
    told = set()
    for number in range(15):
        deck, offline = played(number)
        voice = Voice(language, card_names=deck.names())
        for event, viewer in product(offline.events, [Viewer(0), Viewer()]):
            if words := FUKSIMATRIKKELI.tell(event.type_name, event.shown_to(viewer), voice):
                assert words.endswith(".")
                told.add(type(event))
    assert told == set(events.EVENTS)
