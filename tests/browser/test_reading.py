"""The rules, the score calculator, and the words of every page."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from kiltis_service.pages.files import ASSETS
from tests.support.browser import TRICKY_NAME

RULES = Path(__file__).parents[2] / "docs" / "rules"
SOURCES = {f"/assets/{file.relative_to(ASSETS)}": file.read_text() for file in ASSETS.rglob("*.js")}
# Stands in front of language.js, to see each table before a language is picked from it.
TABLE_KEEPER = """
import * as real from "./language.js?real";
export * from "./language.js?real";
globalThis.tables = [];
export const strings = (table) => (tables.push(table), real.strings(table));
"""
SHAPES = """() => {
  const shape = (text) => typeof text === "object"
    ? Object.fromEntries(Object.entries(text).map(([key, inner]) => [key, shape(inner)]))
    : typeof text;
  return tables.flatMap(Object.entries).map(([name, { en, fi }]) => [name, shape(en), shape(fi)]);
}"""


@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_the_rules_are_one_tap_away_and_have_every_ruling_in_both_languages(visit, service, game):
    rulings = sorted(re.findall(r"\*\*Ruling (\w+)\.", (RULES / f"{game}.md").read_text()))
    visitor = visit(service.player(TRICKY_NAME))
    page = visitor.open("/")
    page.locator(f".game.{game}").get_by_role("link", name="Rules").click()
    for word, switch in (("Ruling", "Suomeksi"), ("Tulkinta", None)):
        expect(page.locator(".ruling").first).to_contain_text(word)
        assert sorted(re.findall(rf"{word} (\w+)\.", page.locator("main").inner_text())) == rulings
        expect(page.locator(".masthead .me")).to_have_text(TRICKY_NAME)
        visitor.check_fits()
        if switch:
            visitor.button(re.compile(switch)).click()
    expect(page.locator("html")).to_have_attribute("lang", "fi")


def test_the_calculator_is_one_tap_away_and_scores_the_published_example(visit):
    visitor = visit()
    page = visitor.open("/")
    page.get_by_role("main").get_by_role("link", name="Score calculator").click()
    for group, size in enumerate("2357", 1):
        page.get_by_label(f"Group {group}: Player 1").fill(size)
    tally = page.locator(".tally")
    expect(tally).to_contain_text("37.725")
    page.get_by_role("radio", name="Σ ∛x²").check()
    expect(tally).to_contain_text("10.251")
    page.get_by_label("Group 1: Player 1").fill("2,5")
    expect(page.locator(".players")).to_contain_text("Group 1: give a whole number")
    expect(page.get_by_role("main")).not_to_contain_text("10.251")


def words_of(page, module):
    return page.evaluate("async (module) => JSON.parse(JSON.stringify((await import(module)).t))", module)


def test_every_text_has_the_same_shape_in_both_languages_and_every_text_in_use_exists(visit):
    visitor = visit()
    visitor.load_modules_singly()
    visitor.page.route(
        "**/shared/language.js",
        lambda route: route.fulfill(body=TABLE_KEEPER, content_type="text/javascript"),
    )
    page = visitor.open("/rules/insinooriksi")
    # A main.js would start its page.
    modules = [path for path in SOURCES if not path.endswith("/main.js")]
    page.evaluate("(paths) => Promise.all(paths.map((path) => import(path))).then(() => {})", modules)
    shapes = page.evaluate(SHAPES)
    assert len(shapes) > 300
    assert [name for name, english, finnish in shapes if english != finnish] == []

    for path, source in SOURCES.items():
        for alias, table in re.findall(r'import {[^}]*\bt\b(?: as (\w+))?[^}]*} from "([^"]+)"', source):
            known = page.evaluate("async (path) => Object.keys((await import(path)).t)", urljoin(path, table))
            assert set(re.findall(rf"\b(?<!/){alias or 't'}\.(\w+)", source)) - set(known) == set(), path


def test_the_values_that_the_api_can_send_have_words(visit, service):
    schemas = service.spectator.get("/openapi.json")["components"]["schemas"]
    page = visit().open("/score")
    board, table, replay, fuksi = (
        words_of(page, f"/assets/{name}/strings.js")
        for name in ("board", "table", "replay", "games/fuksimatrikkeli")
    )
    for schema, field, words in [
        ("SeatForfeited", "reason", board),
        ("PauseInForce", "by", table["pausedBy"]),
        ("Match", "visibility", table),
        ("FuksimatrikkeliOptionsInForce", "deck_end", fuksi["deckEndIs"]),
        ("Dispute", "status", board["statuses"]),
        ("DisputeParty", "role", replay["roles"]),
        ("Ruling", "type", replay["ruled"]),
    ]:
        assert set(schemas[schema]["properties"][field]["enum"]) <= set(words), schema
