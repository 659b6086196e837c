"""The door and the desk, where people are found by name or number in a hurry."""

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import eventually
from tests.support.desk_page import enter_scores, open_tab
from tests.support.tournaments import Desk


def type_and_enter(page, text):
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")


def test_enter_takes_the_exact_name_and_never_a_table_of_an_earlier_round(visit, service):
    desk = Desk(service.player(), check_in=True, table_size=2)
    desk.import_names(["Anna Ahonen", "Anna Aho"])
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}#people")
    type_and_enter(page, "anna")
    expect(page.get_by_text("Several people match")).to_be_visible()
    type_and_enter(page, "anna  aho")
    expect(page.locator(".people .active")).to_have_text("Anna Aho")
    page.get_by_role("radio", name="Not here yet").check()
    type_and_enter(page, "Anna Aho")
    expect(page.get_by_text("Anna Aho is checked in already.")).to_be_visible()
    type_and_enter(page, "anna")
    expect(page.get_by_text("Anna Ahonen is checked in.")).to_be_visible()

    desk.play_paper_round()
    desk.start_round()
    open_tab(host, "Round")
    expect(page.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    page.get_by_role("radio", name="1").check()
    type_and_enter(page, "1")
    expect(page.get_by_text("Round 1 is over. To change")).to_be_visible()
    enter_scores(host, "Correct: Table 1", [("9", "1"), ("8", "1")])
    expect(page.get_by_role("radio", name="2")).to_be_checked()
    type_and_enter(page, "1")
    expect(page.get_by_role("dialog", name="Round 2 · Table 1")).to_be_visible()


def test_a_listed_name_is_not_entered_again_without_a_warning(visit, service):
    desk = Desk(service.player("Isäntä"), check_in=True)
    desk.import_names(["Anna Aho", "Isanta", TRICKY_NAME])
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}#people")
    host.button("Add a person").click()
    page.get_by_role("dialog").get_by_label("Name").fill("anna  AHO")
    host.button("Add").click()
    host.button("Check them in").click()
    expect(page.locator(".people .active")).to_have_text("Anna Aho")
    expect(page.get_by_role("dialog")).to_have_count(0)
    open_tab(host, "Setup")
    host.button("I play too").click()
    host.button("That is me: replace it").click()
    eventually(
        lambda: [each["name"] for each in desk.get()["entrants"]] == ["Anna Aho", TRICKY_NAME, "Isäntä"]
    )

    guest = visit()
    page = guest.open(f"/tournaments/{desk.id}")
    page.get_by_label("Your name").fill(TRICKY_NAME)
    guest.button("Sign up").click()
    expect(page.get_by_role("dialog")).to_contain_text("you have a place already")
    guest.check_fits()
    guest.button("That is me: use my code").click()
    expect(page.get_by_label("Invite code")).to_be_focused()
    assert (desk.get()["entrant_count"], guest.stored("identity")) == (3, None)
    guest.button("Sign up").click()
    guest.button("Go on as a namesake").click()
    expect(page.get_by_role("heading", name="You are in")).to_be_visible()
    assert desk.get()["entrant_count"] == 4
