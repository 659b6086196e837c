"""What a page tells its reader, wherever they are."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import accepted, eventually, start_match
from tests.support.disputes import dispute, placed, rule, state
from tests.support.table_page import match_on_screen
from tests.support.tournaments import Desk, join_table


def won_by_first(players):
    match = start_match(players, move_seconds=None)
    return finish(match, players)


def finish(match, players):
    players[1].command(match, "resign")
    while prompt := players[0].match(match)["prompt"]:
        players[0].command(match, "move", prompt=prompt["id"], choices=prompt["options"][: prompt["min"]])
    return match


def test_a_dispute_and_its_ruling_reach_every_open_page_and_correct_the_result(visit, own_service):
    winner, loser = own_service.player(TRICKY_NAME), own_service.player("Kvarkki")
    match = won_by_first([winner, loser])
    first, second = visit(winner, own_service), visit(loser, own_service, locale="fi-FI")
    spectator, operator = visit(node=own_service), visit(own_service.operator, own_service)
    first.listen(f"/matches/{match}")
    second.listen("/")
    table = spectator.open(f"/matches/{match}")
    replay = spectator.open_tab(f"/matches/{match}/replay")
    queue = operator.listen("/")
    expect(first.page.locator(".result h2")).to_have_text("You won!")

    opened = dispute(loser, match)
    expect(first.news).to_contain_text("A dispute has been opened")
    expect(first.page).to_have_title(re.compile("^● A dispute"))
    for page in (first.page, table):
        expect(page.locator(".disputed-mark")).to_have_text("Disputed")
    expect(second.page.get_by_role("region", name="Omat pelit")).to_contain_text("Protesti")
    row = queue.get_by_role("region", name="Disputes to rule on").get_by_role("link")
    expect(row).to_contain_text(f"{TRICKY_NAME}, KvarkkiOpened by Kvarkki")
    expect(second.news).to_have_count(0)

    rule(own_service.operator, opened, "adjust", result=placed((2, 0), (1, 9)))
    for page in (first.page, table, replay):
        expect(page.locator(".result h2")).to_have_text("Kvarkki wins")
    expect(table.locator(".disputed-mark")).to_have_text("Ruled on")
    expect(first.news).to_contain_text("The result is adjusted.")
    expect(second.news).to_contain_text("Tulosta on oikaistu.")
    expect(second.page.get_by_role("region", name="Omat pelit")).to_contain_text("VoittoProtesti ratkaistu")
    expect(queue.get_by_role("region", name="Ruled disputes")).to_contain_text("Adjusted")
    expect(operator.news).to_have_count(0)

    first.news.get_by_role("link", name="Read it").click()
    expect(first.page.locator(".case")).to_be_focused()
    assert first.stored(f"news.{winner.id}")["items"] == []


def test_the_next_round_is_told_on_a_replay_and_a_dispute_to_the_officials(visit, service):
    desk = Desk(service.player(), mode="online", name=TRICKY_NAME)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    player, rival = seated = join_table(table, players)
    match = finish(table["match"], seated)
    phone, host = visit(player), visit(desk.host)
    phone.listen(f"/matches/{match}")
    expect(phone.page.get_by_role("link", name="Back to the tournament")).to_be_visible()
    expect(phone.button("Play again")).to_have_count(0)
    phone.open(f"/matches/{match}/replay")
    page = host.listen(f"/tournaments/{desk.id}")

    opened = dispute(rival, match)
    expect(host.news).to_contain_text("Round 1, table 1: Teekkari")
    expect(page.get_by_role("region", name="Open disputes")).to_contain_text("Opened by Teekkari")
    expect(page.locator(".table-card .disputed-mark")).to_have_text("Disputed")
    rule(desk.host, opened, "dismiss")
    expect(page.get_by_role("region", name="Ruled disputes")).to_contain_text("Dismissed")
    expect(page.locator(".table-card .disputed-mark")).to_have_text("Ruled on")
    expect(host.news).to_have_count(0)
    expect(phone.news).to_contain_text("The result stands as played.")
    phone.news.get_by_role("link", name="Read it").click()
    expect(phone.page.locator(".case")).to_be_focused()

    eventually(lambda: desk.table(1, 1)["status"] == "finished")
    (table,) = desk.start_round()
    expect(phone.news).to_contain_text(f"{TRICKY_NAME} · Round 2, table 1")
    phone.check_fits()
    phone.button("Join table 1").click()
    assert match_on_screen(phone) == table["match"]
    expect(phone.button("Leave my seat")).to_be_visible()
    phone.open("/score")
    eventually(lambda: phone.stored(f"news.{player.id}")["items"] == [])

    rival.command(table["match"], "join")
    expect(phone.news).to_contain_text("Your match has startedRound 2, table 1")
    state(rival, opened)
    expect(phone.news.last).to_contain_text("A statement has been added")


def test_a_start_is_told_elsewhere_and_news_never_moves_the_cards_or_takes_a_second_tap(visit, service):
    player, friend = service.players(2)
    phone = visit(player)
    page = phone.listen("/score")
    match = start_match([player, friend], move_seconds=None)
    phone.news.get_by_role("link", name="Go and play").click()
    heading = page.get_by_role("heading", name="Choose a card")
    expect(heading).to_be_visible()
    assert match_on_screen(phone) == match
    place = heading.bounding_box()
    for _ in range(2):
        friend.create(invite=[player.id])
    expect(phone.news).to_have_count(2)
    assert heading.bounding_box() == place

    # The second tap comes the moment that the next card has taken the first one's place.
    hit = page.evaluate_handle("""() => ({ tapped: new Promise((resolve) => {
        const strip = document.querySelector(".news");
        const { x, y } = strip.querySelector(".row > :last-child").getBoundingClientRect();
        const tap = () => resolve(document.elementFromPoint(x + 9, y + 9).className);
        new MutationObserver(() => strip.children.length === 1 && tap())
            .observe(strip, { childList: true });
    }) })""")
    phone.button("Decline").first.click()
    assert hit.evaluate("({ tapped }) => tapped") in ("news settling", "tap-cover")
    phone.button("Decline").click()
    expect(phone.news).to_have_count(0)


def test_news_outlasts_lost_wifi_and_a_closed_page_and_is_told_once(visit, service):
    desk = Desk(service.player())
    player, rival = desk.seat_players(service, 2).values()
    match = start_match([player, rival], move_seconds=None)
    dispute(rival, match, reason="From before this browser knew the account.")
    phone = visit(player)
    phone.expect_errors("ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED")
    page = phone.listen("/score")
    phone.context.set_offline(True)
    (table,) = desk.start_round()
    phone.context.set_offline(False)
    expect(phone.news).to_contain_text("Your next round has started")
    expect(phone.news.get_by_role("link")).to_have_attribute("href", f"/tournaments/{desk.id}#you")

    page.goto("about:blank")
    accepted(desk.report(1, table))
    called_off = rival.create(invite=[player.id])
    rival.command(called_off, "abort")
    dispute(rival, match, 2)
    phone.open("/score")
    expect(phone.news).to_have_text([re.compile("A dispute has been opened"), re.compile("Round 1, table 1")])
    for left in (1, 0):
        phone.button("Dismiss").last.click()
        expect(phone.news).to_have_count(left)

    phone.open("/tournaments")
    rival.create(invite=[player.id])
    expect(phone.news).to_have_text([re.compile("An invitation")])


@pytest.mark.parametrize("refusal", [400, 409], ids=["malformed", "orphaned"])
def test_a_refused_cursor_heals_and_what_still_waits_is_told(visit, service, refusal):
    player, host = service.players(2)
    cursor = {400: "lost", 409: "n999999999999-00000000"}[refusal]
    assert player.request("GET", "/v1/feed", after=cursor).status_code == refusal
    phone = visit(player)
    phone.expect_errors("status of 40[09]")
    phone.page.goto("/assets/art/cap.svg")
    phone.page.evaluate(
        "([name, value]) => localStorage.setItem(name, value)", [f"kiltis.feed.{player.id}", f'"{cursor}"']
    )
    match = host.create(invite=[player.id])
    phone.open("/score")
    expect(phone.news).to_have_count(1)
    host.create(invite=[player.id])
    expect(phone.news).to_have_count(2)
    phone.button("Join").last.click()
    assert match_on_screen(phone) == match
