"""The pages of a game that has no folder of its own."""

from playwright.sync_api import expect

from kiltis_service.pages.files import ASSETS
from kiltis_service.pages.games import PARTS, gather
from tests.support.browser import TRICKY_NAME
from tests.support.table_page import answer, choose, form_of, match_on_screen, moves_of, small_deck


def test_a_card_game_without_its_folder_takes_its_options_and_several_choices_at_once(visit, service):
    player = service.player(TRICKY_NAME)
    visitor, deck = visit(player), small_deck(player)
    for name in (f"games/{part}.js" for part in PARTS):
        plain = {"body": gather(ASSETS, name, {}), "content_type": "text/javascript"}
        visitor.page.route(f"**/assets/{name}", lambda route, _, plain=plain: route.fulfill(**plain))
    page = visitor.open("/")
    visitor.button("New table").last.click()
    page.get_by_text("Options").click()
    page.get_by_label("Deck", exact=True).fill(deck)
    page.get_by_label("Scoring").select_option("count")
    page.get_by_label("Max reshuffles").fill("11")
    page.get_by_text("Options").click()
    visitor.button("Set the table").click()
    expect(page.get_by_label("Max reshuffles")).to_be_focused()
    page.get_by_label("Max reshuffles").fill("3")
    visitor.button("Set the table").click()
    match = match_on_screen(visitor)
    options = {"deck": deck, "scoring": "count", "deck_end": "finish", "max_reshuffles": 3}
    assert player.match(match)["options"] == options

    visitor.button("Greedy bot").click()
    expect(page.get_by_role("heading", name="Choose 1–5")).to_be_visible()
    prompt = player.match(match)["prompt"]
    expect(form_of(visitor, prompt).locator(".option")).to_have_text(prompt["options"])
    first, second, third, *_ = prompt["options"]
    choose(visitor, prompt, first, second, first)
    answer(visitor, prompt, third)
    assert sorted(moves_of(player, match)[0]["choices"]) == sorted([second, third])
    lines = player.get(f"/v1/matches/{match}/replay", round=1)["rounds"][0]["lines"]
    [revealed] = (line["text"] for line in lines if line["type"] == "cards_revealed")
    expect(page.get_by_role("group", name="What has happened")).to_contain_text(revealed)
