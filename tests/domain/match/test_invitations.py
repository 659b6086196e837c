import msgspec
import pytest
from msgspec.structs import replace

from kiltis_domain.match.commands import Abort, AddBot, Decline, Join, Leave, Unseat
from kiltis_domain.match.creation import open_match
from kiltis_domain.match.decide import INTERRUPTIONS_PER_MATCH
from kiltis_domain.match.events import KeptSeat, Unseated
from kiltis_domain.refusal import Refusal
from tests.support.scenario import HOST, A, B, C, Scenario

BOT = AddBot("random")


def test_a_match_with_no_invitation_has_no_new_field_in_its_first_event():
    assert {"kept", "rematch_of"}.isdisjoint(msgspec.to_builtins(Scenario().match.created))


def test_a_seat_is_kept_for_the_host_and_for_each_invited_player_once():
    lobby = Scenario(seats=4, invite=("b", "a", "b", "host"))
    assert [seat.reserved_for for seat in lobby.match.seats] == ["host", "b", "a", None]


def test_others_take_only_the_seats_left_over():
    lobby = Scenario(seats=3, invite=("a",))
    assert lobby.when(B, Join())[0].seat == 2
    assert lobby.refusal(C, Join()) == lobby.refusal(HOST, BOT) == "seat_reserved"
    assert [lobby.when(actor, Join())[0].seat for actor in (A, HOST)] == [1, 0]
    assert lobby.match.status == "running"


def test_leaving_keeps_the_seat_and_declining_frees_it():
    lobby = Scenario(A, invite=("a",))
    assert lobby.refusal(A, Decline()) == "already_seated"
    lobby.when(A, Leave())
    assert lobby.refusal(B, Join()) == "seat_reserved"
    lobby.when(A, Decline())
    assert lobby.refusal(A, Decline()) == lobby.refusal(B, Decline()) == "not_invited"
    assert lobby.when(B, Join())[0].seat == 1


def test_one_who_declined_may_still_take_a_free_seat():
    lobby = Scenario(invite=("a",))
    lobby.when(A, Decline())
    assert lobby.when(A, Join())[0].seat == 1


def test_the_host_unseats_a_stranger_a_bot_or_an_invitation():
    lobby = Scenario(B, seats=4, invite=("a",))
    lobby.when(HOST, BOT)
    unseated = [event for seat in (1, 2, 3) for event in lobby.when(HOST, Unseat(seat))]
    assert unseated == [Unseated(1, "a", "host"), Unseated(2, "b", "host"), Unseated(3, None, "host")]
    assert lobby.refusal(A, Join()) == lobby.refusal(B, Join()) == "unseated"
    assert lobby.when(C, Join())[0].seat == 1


def test_what_unseating_refuses():
    lobby = Scenario(HOST, A, seats=3)
    assert lobby.refusal(A, Unseat(0)) == "not_host"
    assert {lobby.refusal(HOST, Unseat(seat)) for seat in (-1, 0, 3)} == {"illegal_seat"}
    assert lobby.refusal(HOST, Unseat(2)) == lobby.refusal(HOST, Unseat(1, "b")) == "seat_changed"
    lobby.when(B, Join())
    assert lobby.refusal(HOST, Unseat(1)) == "already_started"


def test_an_ended_lobby_takes_no_decline():
    lobby = Scenario(invite=("a",))
    lobby.when(HOST, Abort())
    assert lobby.refusal(A, Decline()) == "already_ended"


def test_unseating_cannot_grow_a_log_for_ever():
    lobby = Scenario(seats=3)
    for _ in range(INTERRUPTIONS_PER_MATCH):
        lobby.when(HOST, BOT)
        lobby.when(HOST, Unseat(0))
    lobby.when(HOST, BOT)
    assert lobby.refusal(HOST, Unseat(0)) == "too_many_interruptions"
    lobby.when(A, Join())
    assert lobby.when(HOST, Unseat(1)) == [Unseated(1, "a", "host")]


@pytest.mark.parametrize("kept", [[KeptSeat()] * 3, [KeptSeat("a")] * 2, [KeptSeat("a", "random")]])
def test_a_record_cannot_keep_seats_that_no_server_would(kept):
    lobby = Scenario()
    with pytest.raises(Refusal, match="kept seat"):
        open_match(lobby.match.game, "m", replace(lobby.match.created, kept=tuple(kept)), lobby.now, None)
