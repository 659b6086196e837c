"""An operator who holds the signing key, against a player who kept a public key and a commitment."""

import msgspec
import pytest

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.commands import (
    SERVER,
    Abort,
    AddBot,
    Join,
    Leave,
    Move,
    Reassign,
    Resign,
    Tick,
    Withdraw,
)
from kiltis_domain.verification.check import check_record, checked_match
from kiltis_infra.evidence.signatures import is_signed
from tests.support import second_verifier as second
from tests.support.records import (
    HOST,
    PENS,
    PLAYERS,
    REFEREE,
    SERVER_KEY,
    Scribe,
    bodies_of,
    eventful_match,
    first,
    forked,
    public,
    resigned,
    tournament_table,
)

A, B, C, _ = PLAYERS
PEN = PENS[A]
HONEST = Scribe("insinooriksi").start(signing=True).finish()
RECORD = HONEST.record()
OWN = [link.seq for link in HONEST.links if getattr(link.event, "signed", False)]


def verdict_on(record, pen=PEN, **options):
    """The verifier that follows the specification must agree on whatever is not about the rules."""
    verdict = check_record(record, is_signed, keys=[public(SERVER_KEY)], player_keys=[pen.public], **options)
    assert verdict.signer_checked, "a forgery should be perfectly sealed"
    parsed, keys = msgspec.json.decode(msgspec.json.encode(record)), [public(SERVER_KEY).hex()]
    if verdict.sound:
        second.verify(parsed, keys, player_key=pen.key)
    elif verdict.failed_check in ("forged", "unproven"):
        with pytest.raises(second.Rejected, match=r"^(forged|unproven|no seat)"):
            second.verify(parsed, keys, player_key=pen.key)
    return verdict


def fault_in(record, **options):
    verdict = verdict_on(record, **options)
    return verdict.failed_check, verdict.bad_seq


def aborted(scribe):
    scribe.send(Abort(), REFEREE)
    return scribe.record()


def test_an_honest_record_has_every_move_of_the_key_signed():
    commitment = bytes.fromhex(HONEST.match.created.commitment)
    verdict, match = checked_match(RECORD, is_signed, commitment=commitment, player_keys=[PEN.public] * 2)
    (report,) = verdict.player_keys
    assert (verdict.sound, verdict.commitment_checked, match.ended) == (True, True, HONEST.match.ended)
    assert (report.seat, report.player, list(report.signed), report.unproven) == (0, A.id, OWN, ())
    assert (verdict.checked.signed_moves, verdict.checked.unsigned_moves) == (10, 10)


@pytest.mark.parametrize("game", GAMES)
def test_whatever_happens_in_an_honest_match_nothing_is_forged_and_no_move_unproven(game):
    signed = 0
    for number in range(8):
        scribe = eventful_match(game, number, signing=True)
        for player in (A, B):
            verdict = verdict_on(scribe.record(), PENS[player])
            assert verdict.sound == any(seat.key == PENS[player].key for seat in scribe.match.seats)
            assert verdict.failed_check in (None, "unproven")
            signed += len(verdict.player_keys[0].signed)
    assert signed > 20


def test_an_invented_last_move_is_unproven():
    fork = forked(HONEST, OWN[-1] - 1)
    fork.send(Move(10, ("home",)), A)
    record = fork.finish().record()
    assert check_record(record, is_signed).sound
    assert fault_in(record) == ("unproven", OWN[-1])


def test_an_invented_resignation_is_unproven_and_a_signed_one_is_not():
    invented, own = forked(HONEST, OWN[2] - 1), forked(HONEST, OWN[2] - 1)
    invented.send(Resign(), A)
    own.send(own.resignation(A), A)
    assert fault_in(invented.finish().record()) == ("unproven", OWN[2])
    verdict = verdict_on(own.finish().record())
    assert (verdict.sound, list(verdict.player_keys[0].signed), verdict.player_keys[0].stand_ins) == (
        True,
        OWN[:3],
        (),
    )


@pytest.mark.parametrize("fields", [["choices"], ["signature"], ["seen", "signature"], ["seen"]])
def test_a_signature_vouches_for_no_other_choice_prompt_or_history(fields):
    bodies = bodies_of(RECORD)
    earlier, last = bodies[OWN[-2] - 1]["data"], bodies[OWN[-1] - 1]["data"]
    others = earlier | {"choices": ["home" if last["choices"] != ["home"] else "dronk"]}
    last |= {field: others[field] for field in fields}
    record = resigned(RECORD, bodies)
    assert fault_in(record) == ("forged", OWN[-1])
    assert check_record(record, is_signed).failed_check == "forged", "no player's key is needed for this"


def test_signed_moves_carried_into_another_history_are_forged():
    bodies = bodies_of(RECORD)
    first(bodies, "player_joined", seat=1)["data"]["player"] = C.id
    verdict = verdict_on(resigned(RECORD, bodies))
    assert (verdict.failed_check, verdict.bad_seq, verdict.player_keys[0].forged) == (
        "forged",
        OWN[0],
        OWN[0],
    )


def test_an_unsigned_move_does_not_hide_a_later_forgery():
    bodies = bodies_of(RECORD)
    del bodies[OWN[0] - 1]["data"]["seen"], bodies[OWN[0] - 1]["data"]["signature"]
    (report,) = verdict_on(resigned(RECORD, bodies)).player_keys
    assert (report.unproven, report.forged) == ((OWN[0],), OWN[1])


def test_a_match_played_again_under_a_new_seed_fails_the_commitment():
    again = Scribe("insinooriksi", seed=bytes(32)).start().finish().record()
    assert check_record(again, is_signed, keys=[public(SERVER_KEY)]).sound
    commitment = HONEST.match.created.commitment
    assert fault_in(again, commitment=bytes.fromhex(commitment)) == ("commitment", 1)
    assert "has no seat" in verdict_on(again).reason
    with pytest.raises(second.Rejected, match="another commitment"):
        second.verify(msgspec.json.decode(msgspec.json.encode(again)), [], commitment=commitment)


def test_a_match_played_again_as_practice_under_the_same_seed_fails_it_too():
    again = Scribe("insinooriksi", practice_seed="hand-picked").start().finish().record()
    assert again.commitment == RECORD.commitment
    verdict = check_record(again, is_signed, commitment=RECORD.commitment)
    assert (verdict.failed_check, verdict.commitment_checked) == ("commitment", False)
    assert "practice match" in verdict.reason


@pytest.mark.parametrize("by", ["bot", "stand_in", "timeout"])
def test_a_move_of_the_operators_choosing_cannot_be_given_as_anothers(by):
    bodies = bodies_of(RECORD)
    bodies[OWN[-1] - 1]["data"] = {"seat": 0, "prompt": 10, "by": by, "choices": ["dronk"]}
    assert fault_in(resigned(RECORD, bodies)) == ("rules", OWN[-1])


def test_what_no_signature_can_vouch_for_is_listed():
    scribe = Scribe("insinooriksi", fixture=tournament_table(A, B, "random"))
    scribe.send(Join(key=PEN.key), A)
    scribe.send(Join(), B)
    timeout, withdrawn = scribe.send(Tick(), after=120), scribe.send(Withdraw(0), SERVER)
    verdict = verdict_on(aborted(scribe))
    (report,) = verdict.player_keys
    assert (verdict.sound, report.signed) == (True, ())
    assert (report.timeouts, report.withdrawn, report.stand_ins) == ((timeout,), withdrawn, (withdrawn + 1,))


@pytest.mark.parametrize("key", [None, PENS[C].key], ids=["no key", "the operator's key"])
@pytest.mark.parametrize("decoy", [False, True])
def test_a_player_seated_again_without_their_key_is_unproven(key, decoy):
    scribe = Scribe("insinooriksi")
    scribe.send(Join(key=PEN.key), A)
    left = scribe.send(Leave(), A)
    scribe.send(Join(key=key), A)
    scribe.send(Join(key=PEN.key if decoy else None), B)
    scribe.send(AddBot("random"), HOST)
    invented = scribe.send(Move(**PENS[C].move(scribe.view(A), "home")) if key else Move(1, ("home",)), A)
    assert fault_in(aborted(scribe)) == ("unproven", invented if decoy else left)


def test_a_player_who_leaves_and_comes_back_with_the_key_is_sound():
    scribe = Scribe("insinooriksi", seats=2)
    for command, player in [(Join(key=PEN.key), A), (Leave(), A), (Join(), B), (Join(key=PEN.key), A)]:
        scribe.send(command, player)
    verdict = verdict_on(scribe.finish().record())
    assert (verdict.sound, verdict.player_keys[0].seat) == (True, 1)


def test_a_seat_handed_to_an_accomplice_is_unproven():
    scribe = Scribe("insinooriksi", seats=2, fixture=tournament_table(A, B))
    scribe.send(Join(key=PEN.key), A)
    scribe.send(Join(), B)
    scribe.move()
    taken = scribe.send(Reassign(0, C.id))
    verdict = verdict_on(scribe.finish().record())
    assert (verdict.failed_check, verdict.bad_seq, verdict.player_keys[0].seat) == ("unproven", taken, None)


def test_a_key_has_no_second_seat():
    bodies = bodies_of(RECORD)
    first(bodies, "player_joined", seat=1)["data"]["key"] = PEN.key
    assert fault_in(resigned(RECORD, bodies)) == ("rules", 3)


def test_an_earlier_fault_is_not_taken_for_a_missing_seat():
    bodies = bodies_of(RECORD)
    die = first(bodies, "dice_rolled")
    die["data"]["value"] = 7 - die["data"]["value"]
    verdict, match = checked_match(resigned(RECORD, bodies), is_signed, player_keys=[PENS[B].public])
    assert (verdict.failed_check, verdict.bad_seq, match) == ("rules", die["seq"], None)
