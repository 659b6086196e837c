"""Whatever the rules can produce, the checker accepts."""

from typing import get_args

import pytest
from msgspec.structs import replace

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match import commands
from kiltis_domain.match.events import CORE_EVENTS, EndReason, Forfeit, Mover
from kiltis_domain.verification.check import check_record
from kiltis_domain.verification.record import UnsignedNames
from kiltis_infra.evidence.signatures import is_signed
from tests.support.records import (
    OTHER_KEY,
    PLAYERS,
    SERVER_KEY,
    Scribe,
    eventful_match,
    public,
    tournament_table,
)

KEYS = [public(SERVER_KEY)]
pytestmark = pytest.mark.parametrize("game", GAMES)


def test_a_played_match_is_sound_and_all_of_it_is_counted(game):
    scribe = Scribe(game).start()
    receipt = scribe.receipt(scribe.move())
    verdict = check_record(scribe.finish().record(), is_signed, keys=KEYS, receipts=[receipt])

    events = [link.event for link in scribe.links]
    assert (verdict.sound, verdict.signer_checked, verdict.practice) == (True, True, False)
    assert verdict.checked.events == len(events)
    assert verdict.checked.commands == 3 + sum(event.type_name == "move_made" for event in events)
    assert verdict.checked.draws == sum(event.by_chance for event in events) > 0
    assert verdict.checked.receipts == verdict.checked.receipt_signatures == 1


def test_matches_with_every_core_event_are_sound(game):
    wanted = {
        *CORE_EVENTS.types,
        *(("move_made", by) for by in get_args(Mover)),
        *(("match_resumed", by) for by in ("host", "referee", "clock")),
        *(("seat_forfeited", reason) for reason in get_args(Forfeit)),
        *(("match_ended", reason) for reason in get_args(EndReason)),
    }
    seen = set()
    for number in range(600):
        if number >= 60 and seen >= wanted:  # A short game needs more matches to show them all.
            break
        scribe = eventful_match(game, number)
        verdict = check_record(scribe.record(), is_signed, keys=KEYS)
        assert verdict.sound, verdict
        assert verdict.practice == bool(scribe.match.created.practice_key)
        for event in (link.event for link in scribe.links):
            seen |= {type(event), (event.type_name, getattr(event, "by", getattr(event, "reason", None)))}

    assert wanted - seen == set()


def test_a_tournament_table_of_house_bots_is_sound(game):
    scribe = Scribe(game, fixture=tournament_table("random", "greedy", "expert"))
    scribe.send(commands.Tick(), after=0)
    assert check_record(scribe.record(), is_signed, keys=KEYS).sound


def test_without_a_key_the_signer_is_unchecked(game):
    verdict = check_record(Scribe(game).start().finish().record(OTHER_KEY), is_signed)
    assert (verdict.sound, verdict.signer_checked) == (True, False)


def test_erasing_the_names_leaves_a_record_sound(game):
    record = replace(Scribe(game).start().finish().record(), unsigned=UnsignedNames())
    assert check_record(record, is_signed, keys=KEYS).sound


def test_a_receipt_from_before_a_key_rotation_needs_the_old_key(game):
    scribe = Scribe(game).start()
    receipts = [scribe.receipt(scribe.move(), OTHER_KEY)]
    record = scribe.finish().record()

    both = check_record(record, is_signed, keys=[*KEYS, public(OTHER_KEY)], receipts=receipts)
    assert (both.sound, both.checked.receipt_signatures) == (True, 1)
    assert check_record(record, is_signed, keys=KEYS, receipts=receipts).failed_check == "receipt"
    unkeyed = check_record(record, is_signed, receipts=receipts)
    assert (unkeyed.sound, unkeyed.checked.receipts, unkeyed.checked.receipt_signatures) == (True, 1, 0)


def test_a_record_is_not_held_to_the_servers_limit_on_interruptions(game, monkeypatch):
    scribe = Scribe(game)
    scribe.send(commands.Join(), PLAYERS[3])
    scribe.send(commands.Leave(), PLAYERS[3])
    record = scribe.start().finish().record()

    monkeypatch.setattr("kiltis_domain.match.decide.INTERRUPTIONS_PER_MATCH", 0)

    assert check_record(record, is_signed).sound
