"""axe-core on every page. With KILTIS_TEST_AXE=1 the other browser tests add their own screens."""

import shutil

import pytest
from playwright.sync_api import expect

from kiltis_service.api.pages import PAGES
from tests.support.browser import LAPTOP
from tests.support.client import accepted, play_out, start_match
from tests.support.desk_page import open_tab
from tests.support.disputes import dispute, rule
from tests.support.table_page import small_deck
from tests.support.tournaments import Desk

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")


def test_nothing_serious_is_found_on_any_page(visit, own_service):
    aino, eino = players = own_service.players(2)
    deck = {"deck": small_deck(aino)}
    waiting = aino.create(seats=3)
    dice = start_match(players, move_seconds=600)
    cards = start_match(players, "fuksimatrikkeli", options=deck, move_seconds=None, practice_seed="axe")
    ended = start_match(players, "fuksimatrikkeli", options=deck, practice_seed="axe")
    play_out(ended, players)
    rule(own_service.operator, dispute(eino, ended), "dismiss")
    desk = Desk(aino)
    desk.import_names(8)
    accepted(desk.report(1, desk.start_round()[0]))
    visitor, tournament = visit(aino, own_service), f"/tournaments/{desk.id}"
    screens = {
        "/": ["/"],
        "/account": ["/account"],
        "/matches/{match_id}": [f"/matches/{match}" for match in (waiting, dice, cards, ended)],
        "/matches/{match_id}/replay": [f"/matches/{ended}/replay#30"],
        "/rules/{game}": ["/rules/insinooriksi"],
        "/score": ["/score"],
        "/tournaments": ["/tournaments"],
        "/print": ["/print"],
        "/tournaments/{tournament_id}": [tournament],
    }
    assert screens.keys() == PAGES.keys()

    for address in (address for addresses in screens.values() for address in addresses):
        expect(visitor.open(address).locator(".loading:visible")).to_have_count(0)
        visitor.check_accessible()
    for tab in ("People", "Standings"):
        open_tab(visitor, tab)
        expect(visitor.page.locator(".tournament-tabs [aria-current=page]")).to_have_text(tab)
        visitor.check_accessible()
    visitor.page.set_viewport_size(LAPTOP)
    visitor.open(f"{tournament}?view=projector").locator(".wall-place").first.wait_for()
    visitor.check_accessible()


def test_a_serious_fault_would_be_found(visit):
    visitor = visit()
    visitor.open("/score").evaluate("document.querySelector('main').append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        visitor.check_accessible()
    visitor.page.reload()
