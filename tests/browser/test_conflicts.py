"""A desk's entry that meets another's, and the unsent commands that a browser has stored."""

import json

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.client import accepted
from tests.support.desk_page import dialog_button, enter_scores, figures, press
from tests.support.tournaments import Desk


def open_with_unsent(host, desk, letters):
    """Under the name that the pages of 537027f gave them."""
    name = f"kiltis.outbox.{desk.host.id}.{desk.path}/commands?show=mine"
    host.open("/").evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(letters)])
    return host.open(f"/tournaments/{desk.id}")


def test_a_report_or_a_void_that_is_overtaken_on_its_way_asks(visit, service):
    desk = Desk(service.player(), table_size=2)
    desk.import_names(4)
    first, _ = desk.start_round()
    host = visit(desk.host)
    host.expect_errors("status of 409")
    page = host.open(f"/tournaments/{desk.id}")

    def overtake_with(scores):
        def overtake(route):
            accepted(desk.report(1, first, scores, by=service.operator))
            route.continue_()

        page.route("**/commands*", overtake, times=1)

    overtake_with([1, 2])
    enter_scores(host, "Enter scores: Table 1", [("3", "0"), ("4", "0")], wait=False)
    expect(page.get_by_role("dialog")).to_contain_text("Which one stands?")
    assert figures(desk) == [1, 2]
    dialog_button(host, "Edit mine").press("Enter")
    expect(page.locator(".score-sheet input").first).to_be_focused()
    press(page, "8", "Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert figures(desk) == [8, 4]

    overtake_with([5, 6])
    host.button("Correct: Table 1").click()
    host.button("Void the table").click()
    dialog_button(host, "Void the table").click()
    expect(page.get_by_role("dialog").get_by_role("region", name="Your entry")).to_contain_text("Void")
    assert figures(desk) == [5, 6]
    dialog_button(host, "Save mine instead").press("Enter")
    expect(page.locator(".table-card").first).to_contain_text("Void")
    assert desk.table(1, 1)["status"] == "void"


def test_a_desk_that_was_offline_asks_which_entry_stands_even_after_the_finish(visit, service):
    desk = Desk(service.player(), table_size=2, rounds=1)
    desk.import_names(4)
    tables = desk.start_round()
    host = visit(desk.host, viewport=LAPTOP)
    host.expect_errors("ERR_FAILED|status of 409")
    page = host.open(f"/tournaments/{desk.id}")
    page.route("**/commands*", lambda route: route.abort())
    for button, typed in (
        ("Enter scores: Table 1", "3"),
        ("Correct: Table 1", "5"),
        ("Enter scores: Table 2", "7"),
    ):
        enter_scores(host, button, [(typed, "0"), ("4", "0")], wait=False)
        page.keyboard.press("Escape")
    for table in tables:
        accepted(desk.report(1, table, [1, 2], by=service.operator))
    desk.command("finish")
    page.reload()
    page.unroute("**/commands*")
    expect(page.locator(".conflict")).to_have_count(2)
    page.reload()

    first, second = (page.get_by_role("region", name=f"Not saved: Round 1 · Table {n}") for n in (1, 2))
    expect(first.get_by_role("region", name="Saved now").locator(".seat-score")).to_have_text(["1", "2"])
    expect(first.get_by_role("region", name="Your entry")).to_contain_text("Credits 5")
    assert figures(desk, 1) == figures(desk, 2) == [1, 2]
    host.check_fits()
    second.get_by_role("button", name="Keep this").click()
    first.get_by_role("button", name="Save mine instead").press("Enter")
    expect(page.locator(".table-card").first.locator(".seat-score")).to_have_text(["5 (0)", "4 (0)"])
    expect(page.locator(".conflict")).to_have_count(0)
    assert figures(desk, 2) == [1, 2]


def test_reports_that_a_released_page_left_unsent_are_neither_lost_nor_overwrite(visit, service):
    desk = Desk(service.player(), table_size=2)
    desk.import_names(6)
    untouched, taken, arrived = desk.start_round()

    def letter(key, table, *scores):
        lines = [
            {"entrant": e, "score": s, "tie_break": None}
            for e, s in zip(table["entrants"], scores, strict=True)
        ]
        body = {"type": "report_result", "round": 1, "table": table["table"], "scores": lines, "reason": None}
        return {"key": key * 32, "body": body}

    letters = [letter("a", arrived, 1, 2), letter("b", arrived, 3, 4), letter("c", untouched, 5, 6)]
    letters += [letter("d", untouched, 7, 8), letter("e", taken, 9, 10)]
    accepted(desk.host.request("POST", f"{desk.path}/commands", letters[0]["body"], key=letters[0]["key"]))
    accepted(desk.report(1, taken, [20, 21], by=service.operator))
    host = visit(desk.host)
    page = open_with_unsent(host, desk, letters)
    expect(page.locator(".unsent")).to_be_empty()
    assert [figures(desk, number) for number in (1, 2, 3)] == [[7, 8], [20, 21], [3, 4]]

    host.button("Edit mine").click()
    expect(page.get_by_label("Final score:").last).to_have_value("10")
    press(page, "11", "Enter")
    expect(page.locator(".conflict")).to_have_count(0)
    assert figures(desk, 2) == [11, 10]


def test_a_pairing_that_a_released_page_left_unsent_replaces_no_preview(visit, service):
    desk = Desk(service.player())
    desk.import_names(12)
    host = visit(desk.host)
    open_with_unsent(host, desk, [{"key": "a" * 32, "body": {"type": "pair_round"}}])
    expect(host.button("Start round 1")).to_be_visible()
    before = desk.get()

    one, other = (table["entrants"][0] for table in before["rounds"][0]["tables"][:2])
    bodies = [{"type": "pair_round"}, {"type": "swap", "entrants": [one, other]}, {"type": "start_round"}]
    letters = [{"key": key * 32, "body": body} for key, body in zip("bcd", bodies, strict=True)]
    page = open_with_unsent(host, desk, letters)
    expect(page.locator(".toast")).to_contain_text("was not sent")
    expect(page.locator(".unsent")).to_be_empty()
    assert desk.get()["seq"] == before["seq"]
