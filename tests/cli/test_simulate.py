import json

import pytest
from click.testing import CliRunner

from kiltis_service.bots.rates import win_rate
from kiltis_service.cli.simulate import simulate
from kiltis_service.decks.files import read_deck


def run(*arguments):
    return CliRunner().invoke(simulate, arguments)


def tables(*arguments):
    return json.loads(run(*arguments, "--json").stdout)["tables"]


@pytest.mark.parametrize(("game", "restaurants"), [("insinooriksi", 0), ("fuksimatrikkeli", 6)])
def test_each_match_is_won_once_at_each_table_size(game, restaurants):
    found = tables("--game", game, "--seats", "2-3", "-n", "15", "--bots", "greedy,random")
    assert [len(table["by_seat"]) for table in found] == [2, 3]
    for table in found:
        assert sum(rate["rate"] for rate in table["by_seat"]) == pytest.approx(1, abs=1e-4)
        assert len(table["by_restaurant"]) == restaurants
        assert all(rate["low"] <= rate["rate"] <= rate["high"] for rate in table["by_strategy"])


def test_greedy_beats_random_from_either_seat():
    (table,) = tables("--seats", "2", "-n", "40", "--bots", "greedy,random")
    greedy, random = table["by_strategy"]
    assert greedy["low"] > 0.5 > random["high"]
    assert all(rate["low"] < 0.5 < rate["high"] for rate in table["by_seat"])


def test_the_seed_and_the_options_decide_the_figures():
    assert tables("-n", "8") == tables("-n", "8") != tables("-n", "8", "--seed", "other")
    assert tables("-n", "8") != tables(
        "-n", "8", "--option", "deck_end=reshuffle", "--option", "max_reshuffles=2"
    )


def test_the_interval_is_wilsons():
    rate = win_rate("x", 10, 100)
    assert (rate.low, rate.high) == pytest.approx((0.0552, 0.1744), abs=1e-4)


def test_a_designer_prints_the_built_in_deck_edits_it_and_sees_what_that_does(tmp_path):
    file = tmp_path / "deck.csv"
    printed = run("--print-deck").stdout_bytes
    file.write_bytes(printed)
    assert tables("-n", "5", "--deck", file) == tables("-n", "5")
    file.write_bytes(printed.replace(b"The Pub Quiz", b"[red]Ours"))
    assert "r3 [red]Ours" in run("-n", "5", "--deck", file).stdout
    file.write_bytes(printed.replace(b"Front Row,g1,2", b"Front Row,g1,3"))
    result = run("--deck", file)
    assert result.exit_code == 1
    assert "row 17, f1: attributes add up to 10, not 9" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--seats", "2-7"], "2 to 6 seats, not 7"),
        (["--seats", "many"], "such as 4"),
        (["--seed", "p\udcf6hin\udce4"], "not UTF-8"),
        (["--bots", "clever"], "random or greedy"),
        (["--bots", "greedy,,random"], "Put commas between"),
        (["--bots", "nowhere.py"], "nowhere.py: No such file"),
        (["--think-seconds", "nan"], "a number of seconds"),
        (["--option", "scoring=best"], "Choose from: bot, count, formula"),
        (["--game", "insinooriksi", "--print-deck"], "has no deck"),
    ],
)
def test_bad_input_names_the_cause(arguments, says):
    result = run(*arguments)
    assert result.exit_code in (1, 2)
    assert says in result.stderr


def test_the_deck_prints_with_semicolons_for_excel_in_finland():
    printed = run("--print-deck", "--separator", "semicolon").stdout_bytes
    assert printed.decode("utf-8-sig").startswith("type;id;name;")
    assert read_deck(printed).deck == read_deck(run("--print-deck").stdout_bytes).deck
