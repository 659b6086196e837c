"""What a player can see and read at a table on a phone, and on printed cards."""

import re

from playwright.sync_api import expect

from tests.support.client import start_match
from tests.support.table_page import answer, choose, form_of, moves_of, small_deck

NAMES = [
    "Aino",
    "Tietoliikennetekniikka",
    "Lentokonesuihkuturbiinimoottoriapumekaanikkoaliupseerioppilas",
    ("Wappulounaan jälkiruokajonon ikuinen varapuheenjohtaja " * 2)[:100],
    ("MMMMMMMMMMMM " * 8)[:100],
    "W" * 100,
    "Å" * 100,
    "漢" * 100,
]
# Each name whose letters leave its place or are too small to read, and each card whose parts leave it.
MISFITS = """() => {
  const outside = (inner, outer) => ["left", "top"].some((side) => inner[side] < outer[side] - 3)
    || ["right", "bottom"].some((side) => inner[side] > outer[side] + 3);
  const names = [...document.querySelectorAll(".card-name, .card-band, .group-band")].filter((place) => {
    const [text, letters] = [place.querySelector("bdi, span") ?? place, document.createRange()];
    letters.selectNodeContents(text);
    const points = parseFloat(getComputedStyle(text).fontSize) * 0.75;
    const box = place.getBoundingClientRect();
    return points < 7 || outside(letters.getBoundingClientRect(), box)
      || outside(box, place.parentElement.getBoundingClientRect());
  });
  const cards = [...document.querySelectorAll(".card")].filter((card) =>
    outside(card.lastElementChild.getBoundingClientRect(), card.getBoundingClientRect()));
  return [...names, ...cards].map((each) => `${each.className}: ${each.textContent}`);
}"""


def test_the_goal_stays_in_sight_and_the_rules_lead_back(visit, service):
    player = service.player()
    match = start_match([player], bots=["greedy"] * 3, move_seconds=None)
    player.move(match, "work")
    visitor = visit(player)
    page = visitor.open(f"/matches/{match}")
    expect(page.locator(".goal")).to_have_text(re.compile("most credits.*costs 1 motivation.*die"))
    expect(page.locator(".goal")).to_be_in_viewport(ratio=1)

    # A played card is only a picture, until it is tapped.
    page.locator(".mine .outcome .card").click()
    expect(page.locator(".enlarged .card-text")).to_be_visible()
    expect(page.locator(".enlarged .card-text")).to_contain_text("1 motivation. Roll a die.")
    visitor.button("Close").click()

    page.get_by_role("main").get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Fuksimatrikkelipeli").click()
    expect(page.get_by_role("heading", name="Fuksimatrikkelipeli")).to_be_visible()
    expect(page.get_by_role("link", name="Back to the table")).to_have_attribute("href", f"/matches/{match}")


def test_any_card_is_enlarged_by_touch_or_keyboard_and_none_is_chosen_by_it(visit, service):
    player = service.player()
    match = start_match([player], "fuksimatrikkeli", ["greedy"], move_seconds=None, practice_seed="large")
    visitor, prompt = visit(player, has_touch=True), player.match(match)["prompt"]
    page = visitor.open(f"/matches/{match}")
    expect(page.locator(".goal")).to_contain_text("win fuksis")
    expect(page.locator(".goal")).to_be_in_viewport(ratio=1)
    large, cards = page.locator(".enlarged .card"), page.locator("main .card[aria-label]")
    labels = cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    choose(visitor, prompt, prompt["options"][-1])
    page.locator(".corner").get_by_role("button", name="Enlarge cards").press("Enter")
    expect(large).to_have_attribute("aria-label", labels[-1])
    assert large.bounding_box()["width"] > 250
    for label in labels:
        page.keyboard.press("ArrowRight")
        expect(large).to_have_attribute("aria-label", label)
    visitor.check_fits()
    page.keyboard.press("Escape")
    expect(form_of(visitor, prompt).locator("[aria-pressed=true]")).to_have_count(1)
    assert moves_of(player, match) == []

    page = visitor.open(f"/matches/{match}/replay#1000")
    page.locator(".centre-cards .card").first.tap()
    expect(large).to_have_attribute("aria-label", labels[0])


def play_until(match, players, wanted):
    """Everybody plays their effect cards, until the first player's view is as wanted."""
    while not wanted(view := players[0].match(match)):
        asked = next(player for player in players if player.match(match)["prompt"])
        prompt = asked.match(match)["prompt"]
        effects = [option for option in prompt["options"] if option[0] == "e"]
        asked.move(match, *(effects[: prompt["max"]] or prompt["options"][-max(prompt["min"], 1) :]))
    return view


def test_a_peek_comes_into_sight(visit, service):
    players = service.players(3)
    options = {"deck": small_deck(players[0], 24, [{"kind": "peek"}] * 8)}
    match = start_match(players, "fuksimatrikkeli", options=options, move_seconds=None, practice_seed="peek")
    prompt = play_until(match, players, lambda view: (view["prompt"] or {}).get("kind") == "target")["prompt"]
    visitor = visit(players[0])
    page = visitor.open(f"/matches/{match}")
    choose(visitor, prompt, prompt["options"][0])
    page.locator(".send").evaluate("element => element.scrollIntoView()")
    answer(visitor, prompt)
    peek = page.locator(".glimpse", has_text="You saw the hand of").last
    expect(peek).to_be_in_viewport(ratio=1)
    page.evaluate("scrollTo(0, 0)")
    expect(peek).to_be_in_viewport(ratio=1)


def test_an_effect_says_when_it_acts_and_claims_nobodys_total(visit, service):
    players = service.players(2)
    options = {"deck": small_deck(players[0], 20, [{"kind": "bonus", "amount": 5, "when": "now"}] * 14)}
    match = start_match(players, "fuksimatrikkeli", options=options, move_seconds=None, practice_seed="when")
    play_until(match, players, lambda view: len(view["state"]["centre"]) > 1)
    page = visit(players[0]).open(f"/matches/{match}")
    effect = page.locator(".centre-cards .effect-card").first
    expect(effect.locator(".card-band")).to_have_text("Next round")
    expect(effect).to_have_attribute("aria-label", re.compile(r"\+5 to the total next round$"))
    expect(page.locator(".corner .effect-card .card-band").first).to_have_text("This round")

    # The winner has played it, and is asked about the group's effect before the round ends.
    view = play_until(match, players, lambda view: view["state"]["waiting_effects"])
    assert view["state"]["group_offer"]
    expect(page.locator(".in-force").first).to_contain_text("+5 to the total next round")
    play_until(match, players, lambda later: later["state"]["round"] > view["state"]["round"])
    expect(page.locator(".in-force").first).to_contain_text("+5 to the total (")
    assert not re.search(r"your total|to you\b", page.locator("main").inner_html())


def test_the_link_to_share_comes_before_the_bots(visit, service):
    host = service.player()
    host.command(match := host.create(seats=4), "join")
    visitor = visit(host)
    link = visitor.open(f"/matches/{match}").get_by_label("Link", exact=True)
    expect(link).to_be_in_viewport(ratio=1)
    assert link.bounding_box()["y"] < visitor.button("Fill with bots and start").bounding_box()["y"]


def test_printed_cards_fit_their_names(visit, service):
    player = service.player()
    deck = player.get(f"/v1/decks/{small_deck(player, 16, [{'kind': 'recover'}] * 8)}")
    deck = {part: deck[part] for part in ("restaurants", "groups", "fuksis", "effects")}
    deck["restaurants"] = [deck["restaurants"][0] | {"id": f"r{n}"} for n in range(len(NAMES))]
    deck["groups"] = [deck["groups"][0] | {"id": f"g{n}"} for n in range(len(NAMES))]
    deck["fuksis"] = [fuksi | {"group": f"g{n % len(NAMES)}"} for n, fuksi in enumerate(deck["fuksis"])]
    for entries in deck.values():
        for place, entry in enumerate(entries):
            entry["name"] = NAMES[place % len(NAMES)]
    visitor = visit(player, locale="fi-FI")
    visitor.page.emulate_media(media="print")
    for deck_id, cards in ((player.post("/v1/decks", deck)["id"], 32), ("default", 60)):
        visitor.page.goto(f"/print?sheet=deck&deck={deck_id}")
        expect(visitor.page.locator(".card").nth(cards - 1)).to_be_visible()
        assert visitor.page.evaluate(MISFITS) == []
    visitor.page.emulate_media(media="screen")
