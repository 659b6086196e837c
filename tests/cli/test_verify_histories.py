"""`kiltis verify` with more than one record, with a player's own evidence, and on tournaments."""

import json

import msgspec
import pytest
from click.testing import CliRunner

from kiltis_service.cli.replay import replay
from kiltis_service.cli.verify import verify
from tests.support.forger import Forgery
from tests.support.proved_evening import kept_evening
from tests.support.records import OTHER_KEY, SERVER_KEY, Scribe, public

KEY = public(SERVER_KEY).hex()
KEPT = kept_evening("evening")
TOURNAMENT, SIGNED = KEPT["record"]["tournament"], KEPT["record"]["matches"][0]


@pytest.fixture
def run(tmp_path):
    """An argument that is no text is saved, and stands for its file."""

    def saved(place, value):
        (path := tmp_path / f"{place}.json").write_bytes(msgspec.json.encode(value))
        return str(path)

    def run(*arguments, command=verify):
        words = [each if isinstance(each, str) else saved(n, each) for n, each in enumerate(arguments)]
        result = CliRunner().invoke(command, words, catch_exceptions=False)
        return result.exit_code, result.output

    return run


def test_two_histories_of_one_match_are_proof_of_cheating(run):
    one, other = Scribe("insinooriksi").start(), Scribe("insinooriksi").start()
    parting = other.move(after=2)
    one, other = one.finish(), other.finish()
    for files in ([[one.record(), other.record()]], [one.record(), other.record()]):
        code, output = run(*files, "--key", KEY)
        assert (code, f"match m1, event {parting}. One key has signed two histories" in output) == (1, True)
        assert "are sound" not in output
    assert "Two keys have signed" in run(one.record(), other.record(OTHER_KEY))[1]
    code, output = run([one.record(), other.record()], "--json")
    assert (code, [json.loads(line)["failed_check"] for line in output.splitlines()]) == (
        1,
        [None, "history"],
    )
    assert run(one.record(), "--earlier", other.record())[0] == 1
    assert run([one.record(), one.record(OTHER_KEY)])[0] == 0


def test_receipts_for_other_matches_are_skipped_and_that_is_said(run):
    own = sum(each["match"] == SIGNED["match"] for each in KEPT["receipts"])
    code, output = run(SIGNED, "--key", KEY, "--receipt", KEPT["receipts"])
    assert (code, f"agrees with {own} receipt" in output) == (0, True)
    assert f"Skipped {len(KEPT['receipts']) - own} receipts" in output
    strangers = [Scribe("insinooriksi").start().receipt(2)]
    assert run(KEPT["record"], "--receipt", KEPT["receipts"], "--receipt", strangers)[0] == 0
    assert run(KEPT["record"], "--receipt", strangers)[0] == 1


def test_a_tournament_is_told_with_what_rests_on_a_word(run):
    code, output = run(KEPT["record"], "--key", KEPT["keys"], "--earlier", KEPT["mid_event"])
    assert (code, output.partition("\n")[0]) == (0, f"Sound: tournament {TOURNAMENT}")
    for words in (
        "Round 3 table 1: a paper score",
        "Round 2 table 1: a report that overrides",
        "sealed by your key",
    ):
        assert words in output
    assert "It stands as of 2026-12-30 04:52:04 UTC: finished after 3 rounds." in output
    at_the_break = run(KEPT["mid_event"])[1]
    assert "NOT finished, with 2 rounds begun" in at_the_break
    assert "3 tables still in play" in at_the_break
    referee = Forgery(KEPT["record"]).tournament.first("official_appointed")["data"]["player"]
    named = KEPT["record"] | {"unsigned": {"official_names": {referee: "Tuomari"}}}
    assert f"a ruling by Tuomari ({referee}), in docket" in run(named)[1]
    assert run(KEPT["record"], "--key", public(OTHER_KEY).hex())[0] == 1
    assert run(KEPT["docket"], KEPT["running_docket"], KEPT["record"], "--key", KEY)[0] == 0


def test_a_forged_part_is_named_with_its_tournament(run):
    forged = Forgery(KEPT["record"])
    match = forged.match_at(1, 2)
    die = match.first("dice_rolled")
    die["data"]["value"] = 7 - die["data"]["value"]
    code, output = run(forged.sealed(), "--key", KEY)
    assert (code, f"tournament {TOURNAMENT}, in match {match.id}, event {die['seq']}." in output) == (1, True)


def test_a_rewritten_score_and_a_cut_off_end_are_caught_against_a_kept_record(run):
    forged = Forgery(KEPT["record"])
    report = forged.tournament.first("result_reported", round=3)
    report["data"]["placings"][0]["score_milli"] += 1000
    rewritten = forged.sealed(recount=True)
    for arguments in ([rewritten, "--earlier", KEPT["record"]], [[KEPT["record"], rewritten]]):
        code, output = run(*arguments)
        assert (code, f"event {report['seq']}. One key has signed two histories" in output) == (1, True)

    code, output = run(KEPT["mid_event"], "--earlier", KEPT["record"])
    assert (code, f"event {len(KEPT['mid_event']['events']) + 1}. It is missing" in output) == (1, True)
    code, output = run(KEPT["mid_event"], KEPT["record"])
    assert (code, "stops before another" in output) == (0, True)


def test_an_earlier_record_must_be_sound_and_bear_on_the_file(run):
    other = Scribe("insinooriksi").start().finish().record()
    assert run(SIGNED, "--earlier", other) == (
        1,
        run(SIGNED)[1] + "Error: The earlier record is of another match or tournament.\n",
    )
    code, output = run(SIGNED, "--earlier", SIGNED | {"seed": "00" * 32})
    assert (code, "cannot be relied on" in output) == (1, True)


def test_a_commitment_and_a_players_key_are_taken_as_pasted(run):
    commitment, key = json.loads(SIGNED["events"][0]["body"])["data"]["commitment"], KEPT["player_key"]
    code, output = run(SIGNED, "--commitment", f" {commitment.upper()}\n", "--player-key", key)
    assert (code, "commitment is the one that you gave" in output, "has seat 0" in output) == (0, True, True)
    others = KEPT["record"]["matches"][1:3]
    assert run([SIGNED, *others], "--commitment", commitment)[0] == 0
    for records in (others[0], others):
        assert run(records, "--commitment", commitment)[0] == 1
    code, output = run(others[0], "--player-key", key)
    assert (code, "Unproven" in output) == (1, True)
    for option in ("--commitment", "--player-key"):
        assert [run(SIGNED, option, bad)[0] for bad in ("", key[:-1])] == [1, 1]


def test_an_invented_move_is_forged_or_unproven(run):
    for dropped, words in [
        ((), "Forged, with a signature"),
        (("seen", "signature"), "Unproven, with no signature"),
    ]:
        forged = Forgery(KEPT["record"])
        match = forged.match_at(1, 1)
        move = [each for each in match.bodies if each["data"].get("signature")][-1]
        move["data"]["signature"] = move["data"]["signature"][::-1]
        move["data"] = {name: value for name, value in move["data"].items() if name not in dropped}
        match.seal()
        code, output = run(match.fields, "--player-key", KEPT["player_key"])
        assert (code, words in output, f"event {move['seq']}." in output) == (1, True, True), output


def test_replay_finds_a_match_within_a_tournament(run):
    assert run(KEPT["record"], "--match", SIGNED["match"], command=replay) == run(SIGNED, command=replay)
    code, output = run(KEPT["running_docket"], command=replay)
    assert (code, "no ended match" in output) == (1, True)
