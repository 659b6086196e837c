"""Nothing that is typed gets lost by a slip, and no secret is kept as a draft."""

import re

from playwright.sync_api import expect

from tests.support.client import eventually, play_out, start_match
from tests.support.desk_page import open_tab
from tests.support.disputes import dispute
from tests.support.tournaments import Desk


def tap_outside(page):
    page.mouse.click(3, 3)


def question(page):
    return page.get_by_role("dialog", name="Discard what you entered?")


def drafts(page):
    return page.evaluate("Object.values(sessionStorage).join()")


def test_a_typed_dispute_outlasts_every_way_of_dismissing_and_a_reload_and_is_sent_once(visit, service):
    players = service.players(2)
    match = start_match(players)
    play_out(match, players)
    visitor = visit(players[0])
    page = visitor.open(f"/matches/{match}/replay#5")
    words = page.get_by_label("What is wrong?")
    slips = [lambda: tap_outside(page), lambda: page.keyboard.press("Escape"), visitor.button("Close").click]
    for slip in slips:
        visitor.button("Dispute this event").click()
        slip()
        expect(page.locator("dialog")).to_have_count(0)

    visitor.button("Dispute this event").click()
    words.fill("By the 2025-2026 rules the die was cocked.")
    for slip in slips:
        slip()
        visitor.button("Keep editing").click()
        expect(page.locator("dialog")).to_have_count(1)
    # A phone's Back is the same request to close, and a browser stops asking the page after the first.
    for asked in (1, 0, 1, 0, 1):
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(1 + asked)
        # The page hears of a closing a moment later, and until then takes its question to be open.
        expect(page.locator("dialog")).to_have_count(1 + asked)
    expect(words).to_have_value("By the 2025-2026 rules the die was cocked.")

    # Dismissed on its way, and then refused.
    held = []
    visitor.expect_errors("status of 409")
    visitor.button("Keep editing").click()
    expect(page.locator("dialog")).to_have_count(1)
    page.route("**/disputes", lambda route: held.append(route), times=1)
    visitor.button("Send the dispute").click()
    tap_outside(page)
    expect(page.locator("dialog")).to_have_count(0)
    assert drafts(page) == ""
    eventually(lambda: page.evaluate("true") and held)  # Playwright hears of a route only during a call.
    held[0].fulfill(status=409, json={"code": "too_many_disputes", "detail": "No more."})
    expect(page.locator(".toast.bad")).to_be_visible()

    page.reload()
    visitor.button("Dispute this event").click()
    expect(page.get_by_role("dialog")).to_contain_text("as you left it")
    visitor.button("Send the dispute").click()
    expect(page.locator("dialog")).to_have_count(0)
    (opened,) = players[0].get(f"/v1/matches/{match}/disputes")["disputes"]
    assert opened["reason"] == "By the 2025-2026 rules the die was cocked."
    assert drafts(page) == ""


def test_fields_that_a_choice_draws_get_back_what_they_held(visit, service):
    players = service.players(2)
    match = start_match(players)
    play_out(match, players)
    dispute(players[0], match)
    referee = visit(service.operator)
    page = referee.open(f"/matches/{match}/replay")
    adjust, score = page.locator("dialog [value=adjust]"), page.locator("dialog [name=score0]")
    referee.button("Make a ruling").click()
    adjust.check()
    tap_outside(page)
    referee.button("Keep editing").click()
    score.fill("41")
    page.locator("dialog [value=void]").check()
    adjust.check()
    expect(score).to_have_value("41")

    page.reload()
    referee.button("Make a ruling").click()
    expect(score).to_have_value("41")
    tap_outside(page)
    referee.button("Discard").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert drafts(page) == ""


def test_typed_scores_outlast_a_redraw_and_a_reload_but_never_cover_a_newer_result(visit, service):
    desk = Desk(service.player())
    desk.import_names(8)
    first, second = desk.start_round()
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}")
    score = page.locator(".score-sheet input").first
    host.button("Enter scores: Table 1").click()
    score.fill("37,7")
    desk.report(1, second)
    expect(page.locator(".next-step")).to_contain_text(re.compile(r"1\D+2"))
    tap_outside(page)
    host.button("Keep editing").click()
    expect(score).to_have_value("37,7")

    page.reload()
    host.button("Correct: Table 2").click()
    expect(score).to_have_value("4")
    tap_outside(page)
    host.button("Enter scores: Table 1").click()
    expect(score).to_have_value("37,7")

    desk.report(1, first, [9, 8, 7, 6])
    page.reload()
    host.button("Correct: Table 1").click()
    expect(score).to_have_value("9")
    tap_outside(page)

    open_tab(host, "Setup")
    host.button("Change settings").click()
    host.button("Move up: Lot").click()
    tap_outside(page)
    expect(question(page)).to_be_visible()


def test_a_form_on_the_page_outlasts_the_language_switch_but_no_secret_is_kept(visit, service):
    visitor = visit()
    page = visitor.open("/account")
    name = page.locator("[name=name]")
    name.fill(service.player().token)
    page.locator("[name=token]").fill("half-a-token")
    page.locator("[name=code]").fill("abcde")
    assert drafts(page) == ""
    name.fill("Aino")
    assert drafts(page) == '{"name":"Aino"}'

    visitor.button(re.compile("Suomeksi")).click()
    expect(page.get_by_role("dialog")).to_contain_text("type the code or token again")
    visitor.button("Switch").click()
    expect(page.get_by_label("Nimesi")).to_have_value("Aino")
    expect(page.locator("[name=code]")).to_have_value("")
