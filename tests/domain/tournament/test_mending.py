"""Undoing, reseating, disqualifying, and the round's clock."""

from datetime import timedelta

import pytest

from kiltis_domain.tournament import commands as c
from kiltis_domain.tournament.standings import passed_over
from tests.support.tournament_story import Story, report

UNDO = c.UndoRound("Mistyped")


def seats(story):
    latest = story.state.preview or story.state.rounds[-1]
    return " ".join(["".join(table.entrants) for table in latest.tables] + [f"({e})" for e in latest.byes])


def test_a_final_cut_on_a_mistyped_score_is_cut_again():
    story = Story(4, rounds=1)
    story.play({"A": 20, "B": 1, "C": 12, "D": 5})
    story.when(c.CutToFinal(2))
    story.when(c.StartRound())
    story.when(report(2, 1, A=2, C=1))
    story.when(c.FinishTournament())
    story.when(report(1, 1, A=20, B=19, C=1, D=5))
    assert story.order == "ACBD"
    assert story.refused(UNDO).startswith("tournament_finished")

    story.when(c.Reopen("Wrong finalist"))
    story.when(UNDO)

    assert (story.order, story.state.status) == ("ABDC", "running")
    assert story.refused(report(2, 1, A=2, C=1)) == "unknown_table: Round 2 was undone."
    assert set(story.when(c.CutToFinal(2)).tables[0]) == {"A", "B"}


def test_an_undo_is_a_hosts_and_tells_whether_they_played():
    story = Story(2)
    assert story.refused(UNDO).startswith("round_not_started")
    story.when(c.Enter())
    story.when(c.AppointOfficial("referee", "referee"))
    story.start("AB")
    story.when(c.PauseClocks())
    assert story.refused(UNDO, "referee").startswith("not_tournament_host")
    assert not story.when(UNDO).played

    story.start("ABC")
    assert story.when(UNDO).played
    assert story.state.status == "open"


def test_a_second_tap_undoes_no_second_round():
    story = Story(2)
    story.play({"A": 1, "B": 2})
    story.play({"A": 1, "B": 2})
    undo = c.UndoRound("Mistyped", story.state.seating_version)
    story.when(undo)
    assert story.refused(undo).startswith("seating_changed")


def test_a_pairing_does_not_replace_a_preview_that_it_has_not_seen():
    story = Story(4)
    queued = story.pairing(if_version=story.state.seating_version)
    story.preview("ABCD")
    assert story.refused(queued).startswith("seating_changed")

    mend = story.pairing(keep=True)
    story.when(c.SwapSeats(("A", "B")))
    assert story.refused(mend).startswith("seating_changed")


def test_a_slip_from_before_an_undo_does_not_land_on_the_new_table():
    story = Story(2)
    story.start("AB")
    old = c.VoidTable(1, 1, if_version=story.state.table(1, 1).version)
    story.when(UNDO)
    story.start("AB")
    assert story.refused(old).startswith("result_changed")


@pytest.mark.parametrize("leaving", [c.Withdraw("C"), c.RemoveEntrant("C")])
def test_a_mend_keeps_the_tables_and_names_who_moved(leaving):
    story = Story(8)
    story.preview("ABCD", "EFGH")
    story.when(c.Withdraw("D"))
    story.when(leaving)

    story.when(story.pairing(keep=True))

    assert (seats(story), story.state.preview.moved, story.state.staleness) == ("ABE FGH", ("E",), ())


def test_a_started_paper_round_is_reseated_as_it_was_really_played():
    story = Story(8, check_in=True)
    story.start("ABC", "DEF", byes="G")
    version = story.state.table(1, 2).version

    story.when(c.SwapSeats(("A", "D")))
    story.when(c.MoveEntrant("G", 1))
    story.when(c.MoveEntrant("H", 1))

    assert seats(story) == "DBCGH AEF"
    assert story.state.present == {"H"}
    assert story.refused(c.VoidTable(1, 2, if_version=version)).startswith("result_changed")
    story.when(report(1, 2, A=1, E=2, F=3))
    for command in (c.SwapSeats(("A", "D")), c.MoveEntrant("A", 1), c.MoveEntrant("D", 2)):
        assert story.refused(command).startswith("table_has_result")


def test_tables_that_were_reported_with_the_wrong_players_are_voided_and_reseated():
    story = Story(4, table_size=2)
    story.play({"A": 2, "B": 1}, {"C": 2, "D": 1})
    for table in (1, 2):
        story.when(c.VoidTable(1, table))

    story.when(c.SwapSeats(("B", "C")))

    assert [table.entrants for table in story.state.playing] == [("A", "C"), ("B", "D")]
    assert set(story.column("points").values()) == {0}


def test_a_host_who_swaps_out_of_a_table_is_still_no_judge_of_it():
    story = Story(2, table_size=2)
    story.when(c.Enter())
    story.start("AC")
    story.when(c.SwapSeats(("B", "C")))

    for command in (c.VoidTable(1, 1), c.Disqualify("A", "Why")):
        assert story.refused(command).startswith("own_table")
    assert story.when(c.UndoRound("Why")).played


def test_a_final_that_was_cut_on_a_wrong_score_names_who_was_passed_over():
    story = Story(4)
    story.play({"A": 4, "B": 3, "C": 2, "D": 1})
    story.when(c.CutToFinal(2))
    story.when(c.StartRound())
    assert passed_over(story.state) == ()

    story.when(report(1, 1, A=4, B=0, C=2, D=1))
    assert passed_over(story.state) == ("C",)

    story.when(c.Disqualify("B", "Why"))
    assert passed_over(story.state) == ()


def test_somebody_below_the_cut_who_never_played_can_be_removed_during_the_final():
    story = Story(3)
    story.start("AB")
    story.when(report(1, 1, A=2, B=1))
    story.when(c.GivePenalty("C", 1, "Why"))
    story.when(c.CutToFinal(2))
    story.when(c.StartRound())
    story.when(c.RemoveEntrant("C"))
    assert passed_over(story.state) == ()


def test_a_table_that_broke_up_holds_nothing_up():
    story = Story(4)
    story.start("AB", "CD")
    story.when(c.MoveEntrant("C", 1))
    assert "Only one player" in story.refused(report(1, 2, D=1))
    story.when(c.MoveEntrant("D", 1))
    story.when(report(1, 1, A=4, B=3, C=2, D=1))

    assert story.when(story.pairing())


def test_online_tables_keep_their_size_and_once_started_their_seats():
    story = Story(6, table_size=3)
    story.preview("ABC", "DEF")
    story.when(c.MoveEntrant("D", 1))
    assert story.refused(c.MoveEntrant("E", 1)).startswith("cannot_seat")
    story.when(c.Configure(mode="online"))
    assert story.refused(c.StartRound()).startswith("cannot_seat")

    story.when(story.pairing(keep=True))
    story.when(c.StartRound())

    assert story.refused(c.SwapSeats(("A", "E"))).startswith("played_online")


def test_the_next_in_line_can_take_the_seat_of_a_finalist_who_left():
    story = Story(4, rounds=1)
    story.play({"A": 4, "B": 3, "C": 2, "D": 1})
    story.when(c.CutToFinal(2))
    story.when(c.Withdraw("B"))
    story.when(c.SwapSeats(("B", "C")))

    assert story.when(c.StartRound())


def test_a_disqualified_winner_ranks_last_and_others_keep_their_points():
    story = Story(3, rounds=1)
    story.claim("A", "a")
    story.play({"A": 3, "B": 2, "C": 1})
    story.when(c.CutToFinal(2))
    story.when(c.StartRound())
    story.when(report(2, 1, A=2, B=1))
    points = story.column("points")

    story.when(c.Disqualify("A", "Marked cards"))
    assert (story.order, story.column("points"), story.state.present) == ("BCA", points, {"B", "C"})
    assert "disqualified" in story.refused(c.ReturnEntrant(), "a")

    story.when(c.FinishTournament())
    story.when(c.Reinstate("A", "They were not"))
    assert (story.order, story.state.present) == ("ABC", {"A", "B", "C"})


def test_nobody_disqualifies_an_opponent_or_reinstates_themselves():
    story = Story(1)
    story.when(c.Enter())
    story.start("AB")
    story.when(c.Disqualify("B", "Cheating"), "operator")

    assert story.refused(c.Disqualify("A", "Winning")).startswith("own_table")
    assert story.refused(c.Reinstate("B", "It was me")).startswith("own_table")


def test_the_rounds_clock_stands_still_in_a_pause():
    story = Story(2, round_seconds=600)
    story.start("AB")
    started = story.state.at
    story.when(c.PauseClocks())
    story.when(c.AddEntrant("Late"))
    story.when(c.ResumeClocks())

    assert story.state.round_ends_at(story.state.rounds[0]) == started + timedelta(minutes=10 + 2)
    story.when(c.VoidTable(1, 1))
    assert story.state.round_ends_at(story.state.rounds[0]) is None
