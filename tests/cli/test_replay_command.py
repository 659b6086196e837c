import json

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.commands import AddBot, Join
from kiltis_domain.verification.record import UnsignedNames
from kiltis_service.cli.replay import replay
from tests.support.records import HOST, PLAYERS, Scribe, bodies_of, first, resigned

RECORD = Scribe("insinooriksi").start().finish().record()


@pytest.fixture
def run(tmp_path):
    def run_on(*records, options="", charset="utf-8"):
        path = tmp_path / "record.json"
        path.write_bytes(b"\n".join(map(msgspec.json.encode, records)))
        return CliRunner(charset).invoke(replay, [str(path), *options.split()], catch_exceptions=False)

    return run_on


@pytest.mark.parametrize("game", GAMES)
def test_a_record_is_told_from_its_lobby_to_its_end_in_either_language(run, game):
    record = Scribe(game).start().finish().record()
    english, finnish = run(record), run(record, options="--lang fi")
    assert english.exit_code == finnish.exit_code == 0
    for words in (
        "2  Kvarkki takes seat 0 and adds entropy.",
        "\nRound 2\n",
        "Scores: Kvarkki",
        "The match ends: 1.",
    ):
        assert words in english.output
    for words in ("3  Pöhinä istuu paikalle 1.", "\nKierros 2\n", "Ottelu päättyy: 1."):
        assert words in finnish.output


def test_signed_moves_are_marked_and_names_are_said_to_be_unsigned(run):
    record = Scribe("insinooriksi").start(signing=True).finish().record()
    lines = run(record, options="--as spectator").output.splitlines()
    assert lines[1].startswith("Names are unsigned")
    assert [line[7:] for line in lines if "(signed)" in line] == ["Kvarkki has chosen. (signed)"] * 10
    assert run(record, options="--lang fi").output.count("(allekirjoitettu)") == 10


def test_one_round_is_told_as_one_seat_knew_it(run):
    output = run(RECORD, options="--as 1 --round 3").output
    assert ("Round 3" in output, "Round 2" in output, "Round 4" in output) == (True, False, False)
    assert ("Pöhinä chooses: " in output, "Kvarkki has chosen." in output) == (True, True)
    assert "chooses" not in run(RECORD, options="--as spectator").output


@pytest.mark.parametrize(
    ("options", "words"),
    [("--as 3", "seats are 0 to 2"), ("--as me", "seat's number"), ("--round 11", "rounds are 0 to 10")],
)
def test_a_seat_or_round_that_is_not_there_is_named(run, options, words):
    result = run(RECORD, options=options)
    assert (result.exit_code, words in result.output) == (2, True)


def test_one_match_is_picked_from_an_export(run):
    other = Scribe("insinooriksi", match_id="m2").start().finish().record()
    assert json.loads(run(RECORD, other, options="--match m2 --json").output)["match"] == "m2"
    assert "holds no match m3" in run(RECORD, other, options="--match m3").output


def test_a_forged_record_is_told_only_up_to_the_forgery(run):
    bodies = bodies_of(RECORD)
    die = first(bodies, "dice_rolled")
    die["data"]["seat"] = 99
    result = run(resigned(RECORD, bodies))
    assert result.exit_code == 1
    assert (f" {die['seq'] - 1}  " in result.stdout, f" {die['seq']}  " in result.stdout) == (True, False)
    assert f"NOT SOUND: match m1, event {die['seq']}." in result.stderr
    assert run(replace(RECORD, seed="no")).stdout == ""


def test_names_are_plain_text_and_may_be_missing(run):
    named = replace(RECORD, unsigned=UnsignedNames(("\x1b]0;x\x07\n  9  Fake\u202e", None)))
    output = run(named).output
    assert "\ufffd]0;x\ufffd\ufffd  9  Fake\ufffd takes seat 0" in output
    assert "Seat 1 chooses" in output


def test_a_terminal_that_lacks_a_sign_gets_a_question_mark(run):
    named = replace(RECORD, unsigned=UnsignedNames(("Pöhinä 🎲",)))
    assert "Pöhinä ? takes seat 0" in run(named, charset="cp1252").output


def test_a_joined_emoji_stays_whole(run):
    name = "Kokki 👩\N{ZERO WIDTH JOINER}🍳"
    assert f"{name} takes seat 0" in run(replace(RECORD, unsigned=UnsignedNames((name,)))).output


def duel():
    scribe = Scribe("insinooriksi", seats=2)
    scribe.send(Join(), PLAYERS[0])
    scribe.send(AddBot("expert"), HOST)
    return replace(scribe.finish().record(), unsigned=UnsignedNames(("Kvarkki\x1b", None)))


def test_the_whole_match_ends_with_its_analysis_in_either_language(run):
    record = duel()
    english, finnish = run(record).output, run(record, options="--lang fi --analysis").output
    assert english.index("The match ends") < english.index("\nWas it luck?\n  Kvarkki\ufffd: ")
    for words in (
        "\n  Seat 1: ",
        "         1       50%",
        "In all, in percentage points: dice ",
        "Best mix: ",
    ):
        assert words in english
    for words in ("\nOliko se tuuria?\n", "         1      50 %", "Kalleimmat valinnat", "Paras jakauma: "):
        assert words in finnish
    assert "Kortit käännetään" not in finnish


@pytest.mark.parametrize("options", ["--round 10", "--as 0", "--as spectator"])
def test_a_part_of_the_match_has_no_analysis(run, options):
    assert "Was it luck?" not in run(RECORD, options=options).output
    result = run(RECORD, options=f"{options} --analysis")
    assert (result.exit_code, "Leave out --as and --round" in result.output) == (2, True)


def test_a_forged_record_has_no_analysis(run):
    bodies = bodies_of(RECORD)
    first(bodies, "dice_rolled")["data"]["seat"] = 99
    result = run(resigned(RECORD, bodies), options="--analysis --json")
    assert (result.exit_code, result.stdout) == (1, "")
