"""Printed sheets, as Chromium lays them out on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.table_page import small_deck
from tests.support.tournaments import Desk

PIXELS_A_MILLIMETRE = 96 / 25.4
OFF_THE_PAPER = """() => [...document.querySelectorAll(".printed > div > *")].filter((item) => {
  const [box, sheet] = [item, item.closest(".sheet")].map((element) => element.getBoundingClientRect());
  return box.bottom > sheet.bottom - 20 || box.right > sheet.right - 20;
}).length"""


def printed_pages(visitor):
    """How many A4 pages come out. It checks that each sheet is one, and cards are of real size."""
    page = visitor.page
    visitor.check_fits()
    page.emulate_media(media="print")
    assert page.evaluate(OFF_THE_PAPER) == 0
    sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
    assert {(round(int(width) / 5), round(int(height) / 5)) for width, height in sizes} == {(119, 168)}
    assert len(sizes) == page.locator(".sheet").count()
    for card in page.locator(".card").all()[:1]:
        size = [card.bounding_box()[side] / PIXELS_A_MILLIMETRE for side in ("width", "height")]
        assert size == pytest.approx([63, 88], abs=0.1)
    page.emulate_media(media="screen")
    return len(sizes)


def test_insinooriksi_prints_three_cards_and_five_tokens_for_each_player(visit):
    visitor = visit()
    page = visitor.open("/print")
    page.get_by_label("Players").fill("15")
    visitor.button("Show").click()
    expect(page.locator(".study-card.dronk")).to_have_count(15)
    assert (page.locator(".study-card").count(), page.locator(".token").count()) == (45, 75)
    assert printed_pages(visitor) == 5 + 2


def test_any_deck_prints_whole(visit, service):
    visitor = visit(player := service.player())
    page = visitor.open("/print?sheet=deck")
    deck = player.get("/v1/decks/default")
    names = [card["name"] for part in ("restaurants", "fuksis", "effects") for card in deck[part]]
    expect(page.locator(".card-name")).to_have_text(names)

    sheet = player.request("GET", f"/v1/decks/{small_deck(player, 15)}", format="csv").content
    page.get_by_text("Print your own deck").click()
    page.get_by_label("From a CSV").set_input_files(
        {"name": "deck.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    visitor.button("Make the sheets").click()
    expect(page.locator(".card-name")).to_have_text([TRICKY_NAME] * 18)
    assert printed_pages(visitor) == 2 + 1


@pytest.mark.parametrize(("table_size", "slip_sheets"), [(4, 3), (12, 2)])
def test_a_rounds_seating_lists_everyone_with_a_slip_for_each_table(visit, service, table_size, slip_sheets):
    desk = Desk(service.player(), name="W" * 100, table_size=table_size)
    first, *_ = desk.import_names([TRICKY_NAME, "Ö" * 100, *(f"Teekkari {number}" for number in range(85))])
    tables = desk.start_round()
    visitor = visit()
    page = visitor.open(f"/print?sheet=seating&tournament={desk.id}&round=1")
    (own,) = (table["table"] for table in tables if first["id"] in table["entrants"])
    expect(page.locator(".name-list > div")).to_have_count(87)
    expect(page.locator(".name-list > div").first).to_have_text(f"{TRICKY_NAME}{own}")
    expect(page.locator(".score-slip")).to_have_count(len(tables))
    assert printed_pages(visitor) == 2 + slip_sheets


def test_invites_print_for_a_host_only_and_each_code_leads_to_its_place(visit, service):
    desk = Desk(service.player())
    entrants = desk.import_names([TRICKY_NAME, *(f"Teekkari {number}" for number in range(14)), "Ö" * 100])
    address = f"/print?sheet=invites&tournament={desk.id}"
    stranger = visit(service.player())
    stranger.expect_errors("status of 403")
    expect(stranger.open(address).get_by_role("alert")).to_contain_text("Only a host can do that")

    host, links = visit(desk.host), []
    host.page.on(
        "request", lambda sent: sent.url.endswith("/qr") and links.append(sent.post_data_json["text"])
    )
    page = host.open(address)
    expect(page.locator(".invite-slip code")).to_have_text([entrant["invite"] for entrant in entrants])
    expect(page.locator("img.qr[src]")).to_have_count(16)
    assert printed_pages(host) == 2
    (link,) = (link for link in links if entrants[0]["invite"] in link)
    expect(stranger.open(link).locator(".own-headline")).to_have_text(TRICKY_NAME)
