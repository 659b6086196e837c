"""What the server does with `auto_advance` on, and what it waits for."""

import msgspec
import pytest

from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import commands
from kiltis_domain.tournament.advancing import step_due, waiting_for
from kiltis_domain.tournament.commands import CutToFinal, FinishTournament, PairRound, StartRound
from tests.support.tournament_story import Story, report

NOT_DUE = "not_tournament_host: The server pairs"


def after_a_round(**fields):
    story = Story(4, **{"table_size": 2, "rounds": 3, "auto_advance": True} | fields)
    story.play({"A": 9, "B": 1}, {"C": 5, "D": 4})
    return story


def advance(story):
    """Take steps until it waits, and name them."""
    taken = []
    while step := step_due(story.state):
        taken.append(step)
        assert len(taken) < 4, "it goes round in circles"
        story.when(story.pairing(keep=step.keep) if isinstance(step, PairRound) else step, "server")
    return taken


def score_the_round(story):
    for table in story.state.playing:
        story.when(report(table.round, table.number, **{e: n for n, e in enumerate(table.entrants)}))


def test_a_host_starts_the_first_round_and_the_server_does_the_rest():
    story = Story(4, table_size=2, rounds=2, auto_advance=True, final_size=2)
    assert story.refused(story.pairing(), "server").startswith(NOT_DUE)
    story.when(story.pairing())
    assert (advance(story), waiting_for(story.state)) == ([], "first_round")
    story.when(StartRound())
    for steps in [PairRound(), StartRound()], [CutToFinal(2), StartRound()], [FinishTournament()]:
        assert (advance(story), waiting_for(story.state)) == ([], "results")
        score_the_round(story)
        assert (waiting_for(story.state), advance(story)) == ("server", steps)
    assert (story.state.status, waiting_for(story.state)) == ("finished", None)


def test_without_the_setting_it_does_nothing_and_events_do_not_name_it():
    story = after_a_round(auto_advance=False, final_size=None)
    assert (step_due(story.state), waiting_for(story.state)) == (None, None)
    assert story.refused(story.pairing(), "server").startswith(NOT_DUE)
    assert {"auto_advance", "final_size"}.isdisjoint(msgspec.to_builtins(story.state.created)["settings"])
    story.when(commands.Configure(auto_advance=True))
    assert advance(story) == [PairRound(), StartRound()]


@pytest.mark.parametrize(
    "command",
    [
        FinishTournament(),
        CutToFinal(2),
        StartRound(),
        commands.Configure(rounds=1),
        commands.GivePenalty("A", 1, "Why"),
        commands.UndoRound("Why"),
        commands.Enter(),
        report(1, 1, A=1, B=9),
    ],
    ids=lambda command: type(command).__name__,
)
def test_the_server_may_take_only_the_step_that_is_due(command):
    assert after_a_round().refused(command, "server").startswith(NOT_DUE)


def test_a_pause_lets_a_host_arrange_the_preview():
    story = after_a_round()
    story.when(commands.PauseClocks())
    assert (advance(story), waiting_for(story.state)) == ([], "resume")
    story.preview("AB", "CD")
    story.when(commands.GivePenalty("A", 1, "Singing"))
    story.when(commands.ResumeClocks())
    assert advance(story) == [StartRound()]
    assert story.state.history[-1].tables == (("A", "B"), ("C", "D"))


def test_an_outdated_preview_is_mended_paired_again_or_cut_again():
    mended, corrected, recut = after_a_round(), after_a_round(), after_a_round()
    mended.preview("AC", "BD")
    mended.when(commands.Withdraw("D"))
    assert advance(mended) == [PairRound(keep=True), StartRound()]
    assert (mended.state.history[-1].tables, mended.state.history[-1].byes) == ((("A", "C"),), ("B",))

    corrected.when(corrected.pairing(), "server")
    recut.when(CutToFinal())
    for story in corrected, recut:
        story.when(report(1, 1, A=1, B=9))
    assert advance(corrected) == [PairRound(), StartRound()]
    assert advance(recut) == [CutToFinal(2), StartRound()]
    for story in corrected, recut:
        assert set(story.state.history[-1].tables[0]) == {"B", "C"}


def test_a_paper_table_that_is_too_large_for_an_online_round_is_mended():
    story = Story(6, table_size=3, auto_advance=True)
    story.play({"A": 3, "B": 2, "C": 1}, {"D": 3, "E": 2, "F": 1})
    story.preview("ABDE", "CF")
    story.when(commands.Configure(mode="online"))
    assert advance(story) == [PairRound(keep=True), StartRound()]


def test_an_open_dispute_holds_it_unless_its_round_was_undone():
    story = after_a_round(mode="online")
    assert step_due(story.state, {"m_1.2"}) is None
    assert story.refused(story.pairing(), "server", disputed={"m_1.2"}).startswith(NOT_DUE)
    advance(story)
    story.when(commands.UndoRound("The wrong room"))
    assert (story.state.settings.auto_advance, advance(story)) == (False, [])
    story.when(commands.Configure(auto_advance=True))
    assert step_due(story.state, {"m_2.1"}) == PairRound()


def test_a_rejected_paper_result_holds_it_until_an_official_has_spoken():
    story = Story(2, table_size=2, auto_advance=True, player_reports=True)
    for entrant in "AB":
        story.claim(entrant, entrant.lower())
    story.start("AB")
    story.when(commands.ProposeResult(1, 1, report(1, 1, A=2, B=1).scores), "a")
    proposal = story.state.seq
    story.when(commands.ConfirmResult(1, 1, proposal), "b")
    story.when(commands.RejectResult(1, 1, proposal), "b")
    assert (advance(story), waiting_for(story.state)) == ([], "flags")
    story.when(report(1, 1, A=1, B=2))
    assert advance(story) == [PairRound(), StartRound()]


def test_it_waits_for_enough_entrants_but_finishes_with_none():
    story, over = after_a_round(), after_a_round(rounds=1)
    for entrant in "ABC":
        story.when(commands.Withdraw(entrant))
        over.when(commands.Withdraw(entrant))
    assert (advance(story), waiting_for(story.state)) == ([], "entrants")
    story.when(commands.ReturnEntrant("A"))
    assert advance(story) == [PairRound(), StartRound()]
    assert advance(over) == [FinishTournament()]


@pytest.mark.parametrize(
    ("bots", "absent", "waiting"),
    [
        (0, "", "server"),
        (0, "AB", "server"),
        (0, "ABC", "no_shows"),
        (2, "ABC", "server"),
        (2, "ABCD", "no_shows"),
    ],
)
def test_it_plays_no_round_that_no_shows_would_leave_empty_or_to_house_bots(bots, absent, waiting):
    story = Story(4, table_size=2, auto_advance=True)
    if bots:
        story.when(commands.AddHouseBots(count=bots))
    story.start("AB", "CD", *["EF"][:bots])
    for table in story.state.playing:
        story.when(commands.VoidTable(1, table.number, absent=tuple(set(absent) & set(table.entrants))))
    assert waiting_for(story.state) == waiting


def test_a_bye_is_no_sign_of_life_and_house_bots_go_on_once_the_no_shows_are_withdrawn():
    story = Story(1, table_size=2, auto_advance=True)
    story.when(commands.AddHouseBots(count=2))
    story.start("AB", byes="C")
    story.when(commands.VoidTable(1, 1, absent=("A",)))
    story.play({"B": 2, "C": 1}, byes="A")
    assert waiting_for(story.state) == "no_shows"
    story.when(commands.Withdraw("A"))
    assert advance(story) == [PairRound(), StartRound()]


def test_the_final_fits_the_table_and_those_who_are_left():
    with pytest.raises(Refusal, match="takes 2 to 4"):
        Story(final_size=5)
    story = Story(4, rounds=1, auto_advance=True, final_size=4)
    assert "takes 2 to 4" in story.refused(commands.Configure(final_size=5))
    story.play({"A": 4, "B": 3, "C": 2, "D": 1})
    story.when(commands.Withdraw("A"))
    assert advance(story) == [CutToFinal(3), StartRound()]
