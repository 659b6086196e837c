import json
from pathlib import Path

import pytest

from tests.support.node import kiltis

EXAMPLES = Path(__file__).parents[2] / "examples"
HOME = "def choose(match, deck): return ['home']"
RULE = """
    def choose(match, deck):
        print("thinking")
        return ["work" if match["state"]["players"][match["you"]]["motivation"] == 5 else "dronk"]
    """


def simulated(bots, *more, game="insinooriksi", seats=2, matches=20):
    arguments = "--game", game, "--seats", seats, "-n", matches, "--bots", bots
    run = kiltis("simulate", *arguments, *more, "--json", check=True)
    return json.loads(run.stdout)["tables"][0], run.stderr


def rates(table):
    return {rate["of"]: rate["rate"] for rate in table["by_strategy"]}


@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_an_example_loses_no_move_beats_random_and_gives_the_same_figures_again(game):
    example = str(EXAMPLES / f"{game}.py")
    arguments = f"random,{example}", "--duplicate"
    if game == "fuksimatrikkeli":
        arguments += "--option", "deck_end=vote"
    table, errors = simulated(*arguments, game=game, seats=3, matches=24)
    assert (errors, table["ranking"], table["gaps"][0]["apart"]) == ("", [example, "random"], True)
    assert table["lost_moves"][0]["lost"] == 0 < table["lost_moves"][0]["moves"]
    assert simulated(*arguments, game=game, seats=3, matches=4) == simulated(
        *arguments, game=game, seats=3, matches=4
    )


def test_duplicate_deals_give_twins_exactly_the_same_rate_and_say_what_they_saved(write_bot):
    twins = f"{write_bot(RULE, 'a.py')},{write_bot(RULE, 'b.py')}"
    table, _ = simulated(twins, "--duplicate", matches=39)
    assert (table["matches"], table["deals"], list(rates(table).values())) == (40, 20, [0.5, 0.5])
    assert not table["gaps"][0]["apart"]
    assert table["plain_matches"] > 2 * table["matches"]
    text = kiltis(
        "simulate", "--game", "insinooriksi", "--seats", 2, "-n", 39, "--bots", twins, "--duplicate"
    ).stdout
    assert "too close to call" in text
    assert f"--duplicate saved about {table['plain_matches'] - 40} " in text


def test_a_folder_of_more_bots_than_seats_is_ranked_and_each_plays_as_often(write_bot, tmp_path):
    files = [write_bot(f"open('weights.txt').close()\n{HOME}", name) for name in ("a.py", "b.py", "C.PY")]
    for name in ("_notes.py", "weights.txt", "d.py.txt"):
        write_bot("not Python", name)
    table, errors = simulated(f"{tmp_path},greedy", matches=12)
    assert errors == f"Note: {tmp_path}/d.py.txt is left out, because its name does not end in .py.\n"
    assert {rate["of"]: rate["matches"] for rate in table["by_strategy"]} == dict.fromkeys(
        [*files, "greedy"], 6
    )
    assert [(gap["ahead"], gap["behind"]) for gap in table["gaps"]] == list(
        zip(table["ranking"], table["ranking"][1:], strict=False)
    )


def test_a_faulty_bot_plays_as_the_default_and_is_told_of_once(write_bot):
    faulty = write_bot("def choose(match, deck):\n    return [match['state']['turn'] // 0]", "faulty.py")
    table, errors = simulated(f"{faulty},greedy")
    assert table["by_seat"] == simulated(f"{write_bot(HOME)},greedy")[0]["by_seat"]
    assert table["lost_moves"] == [{"of": faulty, "moves": 200, "lost": 200, "hangs": 0}]
    assert errors.count(f"{faulty}:2: ZeroDivisionError") == 1
    assert "with the seed kiltis/2/0" in errors
    assert "--game" not in errors


def test_what_a_beginner_leaves_out_is_pointed_to(write_bot):
    file = write_bot(HOME)
    alone = kiltis("simulate", "-n", 1, "--bots", "expert", "--bots", file)
    assert "Only the last --bots counts" in alone.stderr
    assert "This was Fuksimatrikkelipeli" in alone.stderr
    assert f"Give it rivals: --bots {file},greedy" in alone.stdout
    few = kiltis("simulate", "-n", 2, "--bots", f"{file},greedy", "--game", "insinooriksi").stdout
    assert "its win rate is one seat's" in few
    assert "More matches (-n)" in few
    assert f"Did you mean {file}?" in kiltis("simulate", "--bots", file.removesuffix(".py")).stderr


def test_a_bot_that_keeps_hanging_does_not_hold_up_the_others(write_bot):
    hanging = write_bot(
        "def choose(match, deck):\n    while match['state']['turn'] > 1: pass\n    return ['home']"
    )
    table, errors = simulated(f"{hanging},greedy", "--think-seconds", "0.05", matches=30)
    assert table["lost_moves"][0]["lost"] >= 298
    assert "ran out of time in 10 of 1" in errors


def test_every_file_that_cannot_be_loaded_is_named(write_bot):
    run = kiltis("simulate", "--bots", f"{write_bot('x = (', 'a.py')},greedy,{write_bot('', 'b.py')}")
    assert run.returncode == 1
    assert "a.py:1: SyntaxError" in run.stderr
    assert "b.py: It has no function" in run.stderr


def test_house_bots_alone_keep_the_figures_of_the_first_release():
    table, _ = simulated("greedy,random", seats=3, matches=30)
    assert table["by_strategy"] == [
        {"of": "greedy", "matches": 30, "rate": 0.48333, "low": 0.41665, "high": 0.49705},
        {"of": "random", "matches": 30, "rate": 0.03333, "low": 0.00591, "high": 0.1667},
    ]
