"""Walking away and coming back, at the table."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.support.client import start_match
from tests.support.table_page import match_on_screen, small_deck
from tests.support.walking_away import until_away


def test_a_player_who_was_away_is_told_wherever_they_are_and_comes_back(visit, service):
    aino, eino = service.player("Aino"), service.player("Eino")
    match = start_match([aino, eino], move_seconds=1, away_after=1)
    until_away(match, aino, seat=1)
    stayer, walker = visit(aino), visit(eino, locale="fi-FI")
    badge = stayer.open(f"/matches/{match}").locator(".student", has_text="Eino").locator(".badge")
    expect(badge).to_have_text("away")

    walker.open("/").locator(".news-card", has_text="Olet poissa").get_by_role("link").click()
    expect(walker.page.get_by_role("alert")).to_contain_text("Jäät viimeiseksi, ellet palaa")
    walker.button("Olen takaisin").click()

    expect(walker.page.locator(".attendance")).to_have_count(0)
    expect(badge).to_have_count(0)
    expect(stayer.page.locator(".toast")).to_have_text("Eino is back.")
    eino.command(match, "resign")
    expect(stayer.page.locator(".result")).to_contain_text("You won!")
    expect(stayer.page.locator(".result")).to_contain_text("A walkover")


def test_a_new_table_has_attendance_and_offers_to_call_time_after_five_minutes(visit, service):
    aino, eino = service.players(2)
    host = visit(aino)
    host.expect_errors("409")
    page = host.open("/")
    host.new_table("Insinööriksi")
    page.get_by_role("radio", name="2", exact=True).check()
    page.get_by_role("radio", name="No clock").check()
    host.button("Set the table").click()
    match = match_on_screen(host)
    expect(page.locator(".house-rules")).to_contain_text("Miss 2 clocks in a row")
    eino.command(match, "join")

    def five_minutes_on(route):
        view = route.fetch(url=route.request.url.replace(host.url, service.url)).json()
        if view["call_time_at"]:
            view["now"] = (datetime.fromisoformat(view["call_time_at"]) - timedelta(seconds=1)).isoformat()
        route.fulfill(json=view)

    page.route(f"**/v1/matches/{match}", five_minutes_on)
    aino.move(match, "home")
    host.button("Call time").click()

    # Only the page's clock was put forward, so the service still has the last word.
    expect(page.locator(".toast")).to_have_text("Time can be called after five minutes of waiting.")
    page.unroute_all(behavior="wait")


def test_erasing_a_name_says_what_goes_with_it_and_strands_nobody(visit, service):
    leaver, other = service.players(2)
    match = start_match([leaver, other], move_seconds=None, away_after=2)
    deck = small_deck(leaver, fuksis=38)
    visitor = visit(leaver)
    visitor.expect_errors("401")
    page = visitor.open("/account")

    visitor.button("Erase my name").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("You resign the matches that you are playing: 1")
    expect(dialog).to_contain_text(
        "The card names of the decks that only you have uploaded are erased for good"
    )
    dialog.get_by_label("Keep the decks' names").check()
    dialog.get_by_role("button", name="Erase my name").click()

    expect(page.locator(".toast")).to_have_text("Your name has been erased.")
    assert other.match(match)["end_reason"] == "walkover"
    assert other.get(f"/v1/decks/{deck}")["name"]
