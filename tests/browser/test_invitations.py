import re

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import eventually, start_match
from tests.support.desk_page import dialog_button
from tests.support.table_page import match_on_screen


def test_a_host_keeps_seats_hears_who_declines_and_unseats(visit, service):
    player, friend, pasted, absent, stranger = (
        service.player(name) for name in ("Isäntä", TRICKY_NAME, "Fotoni", "Bosoni", "Tensori")
    )
    start_match([player, friend], move_seconds=None)
    host, guest, decliner = visit(player), visit(friend), visit(pasted, locale="fi-FI")
    host.expect_errors("422")
    guest.listen("/score")
    decliner.listen("/tournaments")
    page = host.open("/")
    host.new_table("Fuksimatrikkelipeli")
    page.get_by_role("radio", name="5", exact=True).check()
    page.get_by_text("Keep seats for friends").click()
    page.get_by_role("checkbox", name=TRICKY_NAME).check()
    page.get_by_label("Invite by player id").fill("p_nobody")
    host.button("Set the table").click()
    expect(page.locator(".toast")).to_contain_text("No player has that id")
    page.get_by_label("Invite by player id").fill(f" {pasted.id}, {absent.id} ")
    host.check_fits()
    host.button("Set the table").click()
    match = match_on_screen(host)
    expect(page.locator(".places li", has_text="seat kept")).to_have_count(3)

    expect(guest.news).to_contain_text("Isäntä keeps a seat for you")
    guest.button("Join").click()
    assert match_on_screen(guest) == match
    decliner.button("Kieltäydy").click()
    expect(decliner.news).to_have_count(0)
    expect(page.locator(".declined")).to_have_text("Fotoni has declined.")
    host.button("Greedy bot").click()
    expect(page.locator(".places li", has_text="Free seat")).to_have_count(1)
    stranger.command(match, "join")
    expect(host.button("Greedy bot")).to_have_count(0)

    bot = next(seat["name"] for seat in player.match(match)["seats"] if seat["bot"])
    for name in (bot, "Tensori", "Bosoni", TRICKY_NAME):
        host.button(f"Unseat: {name}").click()
        dialog_button(host, "Unseat").click()
        expect(page.locator(".places")).not_to_contain_text(name)
    expect(guest.page.get_by_role("alert")).to_have_text("The host has taken you off this table.")
    expect(guest.button("Take a seat")).to_have_count(0)
    assert [seat["name"] for seat in player.match(match)["seats"] if seat["name"]] == ["Isäntä"]
    expect(host.news).to_have_count(0)


def test_a_host_who_only_watches_gives_up_their_kept_seat(visit, service):
    player, friend = service.players(2)
    host, guest = visit(player), visit(friend)
    page = host.open("/")
    host.new_table("Insinööriksi")
    page.get_by_role("radio", name="2", exact=True).check()
    page.get_by_label("I play too").uncheck()
    page.get_by_text("Keep seats for friends").click()
    page.get_by_label("Invite by player id").fill(friend.id)
    host.button("Set the table").click()
    guest.open(f"/matches/{match_on_screen(host)}")
    expect(guest.page.locator(".places li", has_text="Free seat")).to_have_count(1)
    guest.button("Decline").click()
    expect(page.locator(".declined")).to_have_text("Fuksi 1 has declined.")


def test_play_again_is_offered_to_the_others_and_leads_everyone_to_one_table(visit, service):
    players = [service.player(name) for name in (TRICKY_NAME, "Kvarkki", "Fotoni")]
    match = start_match(players, bots=["greedy"], move_seconds=None)
    for player in players:
        player.command(match, "resign")
    first, second, third = visitors = [visit(player) for player in players]
    for visitor in visitors:
        visitor.listen(f"/matches/{match}")
    result, elsewhere = third.page, third.open_tab("/score")

    # Two people tap twice each, and all their requests reach the service together.
    held = []
    for visitor in (first, second):
        visitor.page.route("**/rematch", lambda route: held.append(route))
        with visitor.page.expect_request("**/rematch"):
            visitor.button("Play again").dblclick()
    eventually(lambda: first.page.evaluate("true") and len(held) == 2)
    for route in held:
        route.continue_()
    expect(result.locator(".rematch-offer")).to_contain_text(
        re.compile(f"({TRICKY_NAME}|Kvarkki) wants to play again")
    )
    expect(elsewhere.locator(".news-card")).to_contain_text("A rematch?")
    third.button("Join").click()
    for visitor in visitors:
        expect(visitor.page.get_by_role("heading", name="Choose a card")).to_be_visible()
    (again,) = {match_on_screen(visitor) for visitor in visitors}
    assert [each["id"] for each in players[0].get("/v1/me")["matches"]] == [again]
    assert players[0].match(again)["rematch_of"] == match
