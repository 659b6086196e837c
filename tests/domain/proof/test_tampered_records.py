"""Tampering by someone who does not hold the server's key."""

import pytest
from msgspec.structs import replace

from kiltis_domain.games.registry import GAMES
from kiltis_domain.verification.check import check_record
from kiltis_infra.evidence.signatures import is_signed
from tests.support.records import OTHER_KEY, SERVER_KEY, Scribe, bodies_of, public, resigned


@pytest.fixture(scope="module", params=GAMES)
def scribe(request):
    return Scribe(request.param).start().finish()


@pytest.fixture
def record(scribe):
    return scribe.record()


def fault(record, *receipts, key=SERVER_KEY):
    verdict = check_record(record, is_signed, keys=[public(key)], receipts=receipts)
    assert not verdict.sound
    return verdict.bad_seq, verdict.failed_check


def some_places(record):
    return [*range(1, len(record.events) - 1, len(record.events) // 7), len(record.events) - 1]


def spliced(record, start, stop, *events):
    return replace(record, events=(*record.events[:start], *events, *record.events[stop:]))


def test_a_changed_event_is_named(record):
    for index in [0, *some_places(record)]:
        event = record.events[index]
        for changed in (
            replace(event, body=event.body.replace("2026", "2027")),
            replace(event, hash="0" * 64),
        ):
            assert fault(spliced(record, index, index + 1, changed)) == (index + 1, "chain")


def test_a_dropped_event_is_named(record):
    for index in [0, *some_places(record)]:
        assert fault(spliced(record, index, index + 1))[0] == index + 1


def test_swapped_and_repeated_events_are_named(record):
    for index in some_places(record):
        earlier, later = record.events[index - 1 : index + 1]
        assert fault(spliced(record, index - 1, index + 1, later, earlier)) == (index, "chain")
        assert fault(spliced(record, index, index, earlier)) == (index + 1, "chain")


def test_a_record_cut_off_names_the_first_missing_event(record):
    for length in [0, *some_places(record)]:
        assert fault(replace(record, events=record.events[:length]))[0] == length + 1


@pytest.mark.parametrize("seed", ["00" * 32, "", "zz", "00" * 31])
def test_a_wrong_seed_fails(record, seed):
    assert fault(replace(record, seed=seed)) == (1, "seed")


def test_a_record_cannot_pass_as_another_match(record):
    assert fault(replace(record, match="m2")) == (1, "chain")


def test_a_changed_added_or_missing_deck_fails(record):
    assert fault(replace(record, deck=f"{record.deck} ")) == (1, "deck")
    if record.deck:
        assert fault(replace(record, deck=None)) == (1, "deck")


def test_a_wrong_key_fails(record):
    assert fault(record, key=OTHER_KEY) == (len(record.events), "seal")


def test_a_record_sealed_by_a_stranger_fails(record):
    assert fault(resigned(record, bodies_of(record), OTHER_KEY)) == (len(record.events), "seal")


@pytest.mark.parametrize("field", ["hash", "key_id", "signature"])
@pytest.mark.parametrize("change", [str.upper, lambda text: text[::-1], lambda text: ""])
def test_a_changed_seal_fails_even_without_a_key(record, field, change):
    seal = replace(record.seal, **{field: change(getattr(record.seal, field))})
    assert check_record(replace(record, seal=seal), is_signed).failed_check == "seal"


def test_a_receipt_is_no_seal(scribe, record):
    seal = replace(record.seal, signature=scribe.receipt(record.seal.seq).signature)
    assert fault(replace(record, seal=seal)) == (len(record.events), "seal")


@pytest.mark.parametrize("field", ["match", "hash", "previous_hash", "body", "salt", "key_id", "signature"])
def test_a_changed_receipt_fails(scribe, record, field):
    receipt = scribe.receipt(2)
    assert fault(record, replace(receipt, **{field: getattr(receipt, field)[::-1]})) == (2, "receipt")
