"""Every event has words in both languages, with no code and no English name left in the Finnish."""

import re

import pytest

from kiltis_domain.event import ALL_SEEING, SPECTATOR
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.voice import Voice, bot_name
from kiltis_domain.replay import telling
from kiltis_domain.replay.account import replay_of
from tests.support.records import Scribe, eventful_match


def lines_of(scribe, viewer, language):
    match = scribe.match
    names = {seat.seat: bot_name(seat.bot, seat.seat) if seat.bot else "Aino" for seat in match.seats}
    voice = Voice(language, names, match.game.card_names(language))
    rounds = replay_of(match.id, scribe.links, scribe.deck, viewer, voice).rounds
    return [line for told in rounds for line in told.lines]


def matches_of(game):
    options = {"deck_end": "vote"} if game.default_deck else {}
    for number in range(600):
        yield eventful_match(game.id, number)
        if number < 20:
            yield Scribe(game.id, match_id=f"whole-{number}", options=options).start().finish()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_type_of_event_is_told_in_both_languages(game):
    untold = {kind.type_name for kind in game.vocabulary.types}
    english = set(game.card_names("en").values()) - set(game.card_names("fi").values())
    raw = re.compile("|".join([r"[a-z]_[a-z]", r"\bNone\b"]))
    foreign = re.compile("|".join([r"\bbot\b", *map(re.escape, english)]))
    for scribe in matches_of(game):
        if untold.isdisjoint(link.event.type_name for link in scribe.links):
            continue
        for viewer in (SPECTATOR, ALL_SEEING):
            for en, fi in zip(lines_of(scribe, viewer, "en"), lines_of(scribe, viewer, "fi"), strict=True):
                assert en.text, en
                assert fi.text not in (None, en.text), fi
                assert not raw.search(en.text + fi.text), (en.text, fi.text)
                assert not foreign.search(fi.text), fi.text
                untold.discard(en.type)
        if not untold:
            break
    assert untold == set()


def test_effects_that_leave_no_card_behind_are_told_too():
    tell = GAMES["fuksimatrikkeli"].tell
    assert tell("scoring_effects_spent", {"cards": []}, Voice("fi")) == "Ryhmien efektit on käytetty."


def test_a_bot_is_named_in_finnish_but_a_person_or_a_renamed_bot_is_not():
    voice = Voice("fi", {0: "Greedy bot 0", 1: "Random bot 17", 2: "Greedy bot 2", 3: "HAL 9000"})
    named = voice.with_bots({0: "greedy", 1: "random", 3: "greedy"}).seat_names
    assert named == {0: "Ahne botti 0", 1: "Arpova botti 17", 2: "Greedy bot 2", 3: "HAL 9000"}


@pytest.mark.parametrize(
    ("strategy", "language", "told"),
    [
        ("expert", "en", "An expert house bot takes seat 1."),
        ("greedy", "en", "A greedy house bot takes seat 1."),
        ("expert", "fi", "Talon taitava botti istuu paikalle 1."),
    ],
)
def test_a_bot_takes_its_seat_in_good_grammar(strategy, language, told):
    assert (
        telling.tell("insinooriksi", "bot_added", {"seat": 1, "strategy": strategy}, Voice(language)) == told
    )
