"""A tournament that advances by itself, at the desk and in the standings."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.client import accepted
from tests.support.desk_page import dialog_button, open_tab
from tests.support.disputes import dispute, rule
from tests.support.tournaments import Desk, join_table


def test_a_host_sets_it_up_starts_round_one_and_the_server_does_the_rest(visit, service):
    client = service.player()
    host = visit(client)
    page = host.open("/tournaments")
    host.button("Host a tournament").click()
    page.get_by_label("Tournament's name").fill("Bottikisa")
    page.get_by_label("Rounds").fill("2")
    expect(page.get_by_label("End with a final")).to_be_hidden()
    page.get_by_label("Advance automatically").check()
    page.get_by_label("End with a final").check()
    host.check_fits()
    host.button("Create").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Bottikisa")
    path = "/v1/tournaments/" + re.search(r"/tournaments/(\w+)", page.url)[1]
    client.post(f"{path}/commands", {"type": "add_bot", "count": 5})

    open_tab(host, "Round")
    expect(page.locator(".next-step")).to_contain_text("Once a host has started round 1")
    host.button("Pair round 1").click()
    host.button("Start round 1").click()
    expect(page.get_by_role("heading", name="The tournament is over")).to_be_visible()
    assert [len(table["entrants"]) for table in client.get(path)["rounds"][2]["tables"]] == [4]

    accepted(client.request("POST", f"{path}/commands", {"type": "reopen", "reason": "A second look"}))
    client.post(f"{path}/commands", {"type": "configure", "auto_advance": True})
    open_tab(host, "Log")
    finished, switched = page.locator(".audit > li").nth(0), page.locator(".audit > li").nth(1)
    expect(finished).to_contain_text(re.compile("Tournament finished.*Server"))
    expect(switched).to_contain_text("Next round: The server starts it")


def test_the_desk_says_what_it_waits_for_and_a_host_takes_over(visit, service):
    desk = Desk(service.player(), mode="online", table_size=2, auto_advance=True)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    host, finn = visit(desk.host), visit(desk.host, locale="fi-FI")
    step, askel = (each.open(f"/tournaments/{desk.id}#round").locator(".next-step") for each in (host, finn))
    expect(step).to_contain_text("when every table has a result")

    opened = dispute(join_table(table, players)[0], table["match"])
    desk.command("void_table", round=1, table=1, absent=[])
    expect(step).to_contain_text("waits for a ruling")
    expect(askel).to_contain_text("Palvelin odottaa, että avoimet")
    rule(desk.host, opened, "dismiss")
    expect(step.get_by_role("heading")).to_have_text("Round 2")
    desk.command("void_table", round=2, table=1, absent=table["entrants"])
    expect(step).to_contain_text("too few came to their tables")
    host.check_accessible()

    host.button("Undo round 2").click()
    expect(host.page.get_by_role("dialog")).to_contain_text("stops the tournament advancing")
    dialog_button(host, "Cancel").click()
    host.button("Stop advancing automatically").click()
    expect(step).not_to_contain_text("The server")
    assert desk.get()["settings"]["auto_advance"] is False


def test_a_host_withdraws_a_dead_bot_while_it_holds_up_a_second_round(visit, service):
    desk = Desk(service.player(), mode="online", table_size=3, auto_advance=True)
    desk.seat_players(service, 3)
    (table,) = desk.start_round()
    host = visit(desk.host)
    step = host.open(f"/tournaments/{desk.id}#round").locator(".next-step")
    dead = table["entrants"][0]
    desk.command("void_table", round=1, table=1, absent=[dead])
    expect(step).to_contain_text("holding up this one")
    host.button("Withdraw no-shows").click()
    dialog_button(host, "Withdraw").click()
    expect(step).not_to_contain_text("holding up this one")
    assert [each["id"] for each in desk.get()["entrants"] if each["status"] == "withdrawn"] == [dead]


def test_the_desk_offers_no_step_that_the_server_is_taking(visit, service):
    desk = Desk(service.player(), table_size=2)
    desk.import_names(2)
    desk.play_paper_round()
    host = visit(desk.host)

    def in_mid_step(route):
        route.fulfill(json=desk.get() | {"waiting_for": "server"})

    host.page.route(re.compile(rf"/v1/tournaments/{desk.id}(\?.*)?$"), in_mid_step)
    step = host.open(f"/tournaments/{desk.id}#round").locator(".next-step")
    expect(step.get_by_role("button")).to_have_text(
        ["Pause all clocks", "Undo round 1", "Stop advancing automatically"]
    )


def test_a_phone_shows_the_interval_only_in_a_long_tournament(visit, service):
    desk = Desk(service.player(), table_size=2, rounds=10)
    desk.import_names(2)
    for _ in range(4):
        desk.play_paper_round()
    # Seats rotate and the first seat wins, so each wins every other round.
    phone, laptop = (
        visit(**options).open(f"/tournaments/{desk.id}#standings").locator(".standings tbody tr").first
        for options in ({}, {"viewport": LAPTOP})
    )
    expect(laptop).to_contain_text("0.50 (0.15–0.85)", use_inner_text=True)
    expect(phone).to_contain_text("2.00")
    expect(phone).not_to_contain_text("0.15", use_inner_text=True)
    for _ in range(6):
        desk.play_paper_round()
    expect(phone).to_contain_text("Per round 0.50 (0.24–0.76)", use_inner_text=True)
    tablet = visit(locale="fi-FI", viewport={"width": 768, "height": 1024})
    expect(tablet.open(f"/tournaments/{desk.id}#standings").locator(".interval").first).to_be_visible()
