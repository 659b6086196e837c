from collections import defaultdict
from typing import get_args

import msgspec
import pytest

from kiltis_domain.event import ALL_SEEING, SPECTATOR, Viewer
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match import commands
from kiltis_domain.match.events import CORE_EVENTS, Forfeit
from kiltis_domain.match.ranking import points
from kiltis_domain.match.voice import Voice
from kiltis_domain.replay.account import replay_of, round_holding
from kiltis_domain.replay.telling import tell
from tests.support.records import HOST, NAMES, PLAYERS, Scribe, eventful_match

VOICE = Voice("en", dict(enumerate(NAMES)))
every_game = pytest.mark.parametrize("game", GAMES)


def account(scribe, viewer=ALL_SEEING, voice=VOICE):
    return replay_of(scribe.match.id, scribe.links, scribe.deck, viewer, voice)


def lines_of(replay):
    return [line for told in replay.rounds for line in told.lines]


def kind_answered(scribe, line):
    if line.type != "move_made":
        return None
    opened = next(
        link.event for link in scribe.links[line.seq - 1 :: -1] if link.event.type_name == "prompt_opened"
    )
    return next(ask.kind for ask in opened.asks if ask.seat == line.data["seat"])


@every_game
def test_every_event_is_in_one_round_and_each_round_starts_with_its_opener(game):
    scribe = Scribe(game).start().finish()
    replay = account(scribe)
    opener = GAMES[game].round_opener.type_name

    assert [line.seq for line in lines_of(replay)] == list(range(1, len(scribe.links) + 1))
    assert [line.seq for line in lines_of(replay) if line.type == opener] == [
        told.first_seq for told in replay.rounds[1:]
    ]
    assert replay.rounds[-1].scores == tuple(points(each.score_milli) for each in scribe.match.ended.result)
    for told in replay.rounds[:3]:
        for seq in (told.first_seq, told.last_seq):
            assert round_holding(seq, "m1", scribe.links, scribe.deck, ALL_SEEING, VOICE) == told
    assert round_holding(replay.seq + 1, "m1", scribe.links, scribe.deck, ALL_SEEING, VOICE) is None


def test_the_arithmetic_is_spelled_out():
    scribe = Scribe("insinooriksi", seats=2)
    for player in PLAYERS[:2]:
        scribe.send(commands.Join(), player)
    for prompt, card in enumerate(["home", "home", "work"], start=1):
        for player in PLAYERS[:2]:
            scribe.send(commands.Move(prompt, (card,)), player)

    replay = account(scribe, SPECTATOR)
    worked = next(line for line in replay.rounds[3].lines if line.type == "worked")
    assert "Kvarkki works: motivation 5 ÷ 2 workers = 2.5, rounded to 3" in worked.text
    assert worked.data == {"seat": 0, "motivation": 5, "workers": 2, "credits": 3}
    assert [told.scores for told in replay.rounds[:3]] == [(3, 3), (4, 4), (5, 5)]
    assert replay.status == "running"


def test_a_choice_is_told_as_what_it_is_even_where_a_card_has_the_same_id():
    scribe = Scribe("fuksimatrikkeli", options={"deck_end": "vote"}).start().finish()
    names = dict.fromkeys(
        ("0", "1", "2", "3", "finish", "reshuffle", *scribe.match.rules.initial().deck), "a card"
    )
    told = defaultdict(set)
    for line in lines_of(account(scribe, voice=Voice("en", VOICE.seat_names, names))):
        if (kind := kind_answered(scribe, line)) and len(line.data["choices"]) == 1:
            told[kind].add((line.data["choices"][0], line.text.partition(" chooses: ")[2]))

    assert {words for kind in ("play", "discard", "card") for _, words in told[kind]} == {"a card."}
    assert told["target"] == {("0", "Kvarkki."), ("2", "Leptoni.")}
    assert told["group_effect"] >= {("0", "0 uses."), ("1", "1 use.")}
    assert told["vote"] == {("finish", "finish."), ("reshuffle", "reshuffle.")}


def test_a_finnish_account_has_the_same_word_for_a_card_chosen_and_turned_over():
    scribe = Scribe("insinooriksi", seats=2, move_seconds=None)
    for player in PLAYERS[:2]:
        scribe.send(commands.Join(), player)
    for player, card in zip(PLAYERS, ["work", "home"], strict=False):
        scribe.send(commands.Move(1, (card,)), player)

    lines = account(scribe, Viewer(0), Voice("fi", VOICE.seat_names)).rounds[1].lines
    assert [line.text for line in lines[1:5]] == [
        "Vastausta odotetaan: Kvarkki ja Pöhinä. Vaihtoehtosi: töihin, kotiin, dronk.",
        "Kvarkki valitsee: töihin.",
        "Pöhinä on valinnut.",
        "Kortit käännetään. Kvarkki: töihin, Pöhinä: kotiin.",
    ]


@every_game
def test_a_face_down_choice_changes_nobody_elses_account(game):
    accounts = []
    for option in (0, 1):
        scribe = Scribe(game).start()
        ask = scribe.match.ask_for(0)
        choices = ask.options[option:][: ask.min or 1]
        scribe.send(commands.Move(scribe.match.prompt_id, choices), PLAYERS[0])
        accounts.append([account(scribe, viewer) for viewer in (SPECTATOR, Viewer(1), Viewer(0), ALL_SEEING)])
    assert [one == other for one, other in zip(*accounts, strict=True)] == [True, True, False, False]


@every_game
def test_every_core_event_is_told_in_both_languages_to_every_viewer(game):
    core, told = {event.type_name for event in CORE_EVENTS.types}, set()
    for number in range(600):
        if number >= 40 and told == core:
            break
        scribe = eventful_match(game, number)
        viewer = [ALL_SEEING, SPECTATOR, Viewer(0)][number % 3]
        english, finnish = (lines_of(account(scribe, viewer, Voice(language))) for language in ("en", "fi"))
        for en, fi in zip(english, finnish, strict=True):
            if en.type in core:
                told.add(en.type)
                assert en.text.endswith(".")
                assert en.text != fi.text
                assert "None" not in en.text + fi.text
            # A client tells the same words from the data as it comes over the wire.
            sent = msgspec.json.decode(msgspec.json.encode(en.data))
            assert tell(game, en.type, sent, Voice(), kind_answered(scribe, en)) == en.text
    assert told == core


def test_an_earlier_holders_doings_are_not_put_down_to_the_present_one():
    scribe = Scribe("insinooriksi")
    scribe.send(commands.Join(), PLAYERS[3])
    scribe.send(commands.Leave(), PLAYERS[3])
    scribe.send(commands.Join(), PLAYERS[0])
    scribe.send(commands.Abort(), HOST)

    (lobby,) = account(scribe).rounds
    assert (lobby.state, lobby.scores) == (None, None)
    assert [line.text for line in lobby.lines[1:]] == [
        "A player takes seat 0.",
        "The player in seat 0 leaves.",
        "Kvarkki takes seat 0.",
        "The host aborts the match.",
        "The match ends with no result, and the seed is revealed.",
    ]


@pytest.mark.parametrize("language", ["en", "fi"])
def test_each_way_to_forfeit_a_seat_has_its_own_words(language):
    reasons = get_args(Forfeit)
    told = {tell("any", "seat_forfeited", {"seat": 0, "reason": each}, Voice(language)) for each in reasons}
    assert len(told) == len(reasons)


def test_an_event_from_a_later_version_is_passed_over():
    assert tell("insinooriksi", "confetti_thrown", {}, VOICE) is None
    assert tell("kyykka", "bat_thrown", {}, VOICE) is None
