"""A tournament on an entrant's phone."""

import re

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import Client, accepted, eventually
from tests.support.desk_page import dialog_button, person
from tests.support.table_page import match_on_screen
from tests.support.tournaments import Desk, join_table


def test_an_invite_leads_to_a_table_and_a_new_code_moves_the_seat_to_another_phone(visit, service):
    desk = Desk(service.player(), mode="online", sign_up="closed")
    (entrant,) = desk.import_names([TRICKY_NAME])
    desk.command("add_bot")
    phone = visit()
    page = phone.open(f"/tournaments/{desk.id}#invite={entrant['invite']}&for={entrant['number']}")
    expect(page.locator(".own-headline")).to_have_text(TRICKY_NAME)
    assert entrant["invite"] not in page.url
    phone.button("Claim my place").click()
    expect(page.locator(".own-headline")).to_have_text("You are in")
    (table,) = desk.start_round()
    expect(page.get_by_role("region", name="Your table now")).to_contain_text("Table 1")
    phone.check_fits()
    phone.button("Go to my match").click()
    assert match_on_screen(phone) == table["match"]
    expect(page.get_by_role("heading", name="Choose a card")).to_be_visible()
    phone.open(f"/tournaments/{desk.id}")

    host = visit(desk.host)
    host.open(f"/tournaments/{desk.id}#people")
    person(host, TRICKY_NAME).click()
    host.button("New code").click()
    dialog_button(host, "New code").click()
    code = host.page.locator(".invite-code").inner_text()
    expect(page.get_by_role("alert")).to_contain_text("The host has taken your place off this browser")

    spare = visit(locale="fi-FI")
    spare.expect_errors("status of 4")
    expect(spare.open(f"/tournaments/{desk.id}").locator(".table-card")).to_contain_text(TRICKY_NAME)
    spare.page.get_by_role("link", name="Osallistu").click()
    spare.page.get_by_label("Kutsukoodi").fill(entrant["invite"])
    spare.button("Lunasta paikkani").click()
    expect(spare.page.locator(".toast")).to_contain_text("Koodi on väärä, käytetty tai vaihdettu")
    spare.page.get_by_label("Kutsukoodi").fill(code.lower())
    spare.button("Lunasta paikkani").click()
    eventually(lambda: spare.stored("identity")["name"] == TRICKY_NAME)
    assert Client(service.url, spare.stored("identity")["token"]).get("/v1/me")["name"] == TRICKY_NAME
    spare.button("Siirry otteluun").click()
    expect(spare.page.locator("button.option")).to_have_count(3)
    assert not [url for url in phone.requested + spare.requested if entrant["invite"] in url.split("#")[0]]


def test_one_who_mistypes_a_code_and_then_scans_it_has_the_listed_name(visit, service):
    desk = Desk(service.player(), sign_up="closed")
    (entrant,) = desk.import_names(["Anna Aho"])
    phone = visit()
    phone.expect_errors("status of 4")
    page = phone.open(f"/tournaments/{desk.id}")
    page.get_by_label("Invite code").fill("AAAA-AAAA-AAAA")
    phone.button("Claim my place").click()
    expect(page.locator(".toast")).to_be_visible()

    phone.open("/tournaments")
    phone.open(f"/tournaments/{desk.id}#invite={entrant['invite']}&for={entrant['number']}")
    phone.button("Claim my place").click()

    eventually(lambda: phone.stored("identity")["name"] == "Anna Aho")
    assert Client(service.url, phone.stored("identity")["token"]).get("/v1/me")["name"] == "Anna Aho"


def test_a_newcomer_finds_a_tournament_signs_up_and_follows_a_paper_round(visit, own_service):
    desk = Desk(own_service.player(), name=TRICKY_NAME, check_in=True)
    desk.command("add_entrant", name="Kvarkki")
    phone = visit(node=own_service)
    page = phone.open("/tournaments")
    page.get_by_role("link", name=TRICKY_NAME).click()
    page.get_by_label("Your name").fill(TRICKY_NAME)
    phone.button("Sign up").click()
    phone.button("I am here").click()
    expect(page.locator(".own-card")).to_contain_text("your table appears here")
    (table,) = desk.start_round()
    expect(page.locator(".own-seats .me")).to_have_text(TRICKY_NAME)
    mine = desk.get()["entrants"][1]["id"]
    accepted(desk.report(1, table, [12.5 if entrant == mine else 3 for entrant in table["entrants"]]))
    expect(page.locator(".own-outcome")).to_have_text("1st with a score of 12.5")
    page.get_by_role("link", name="Tables").click()
    expect(page.locator(".table-card .mine")).to_contain_text(TRICKY_NAME)


def test_the_lobby_and_the_last_result_both_lead_an_entrant_to_their_next_table(visit, service):
    desk = Desk(service.player(), mode="online")
    player, _ = desk.seat_players(service, 2).values()
    (table,) = desk.start_round()
    phone = visit(player)
    page = phone.open("/")
    page.locator(".awaited").get_by_role("link", name=re.compile("Round 1, table 1.*Take your seat")).click()
    expect(page.locator(".waiting-room")).to_be_visible()
    accepted(desk.report(1, table))
    expect(page.locator(".result")).to_contain_text("An official has entered this result")
    (table,) = desk.start_round()
    phone.button("Join table 1").click()
    page.wait_for_url(f"**/matches/{table['match']}")
    assert not [url for url in phone.requested if url.endswith(desk.path)], "a phone fetched the whole field"


def test_the_next_round_is_not_lost_when_its_news_overtakes_the_last_match(visit, service):
    desk = Desk(service.player(), mode="online")
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    phone = visit(join_table(table, players)[0])
    phone.expect_errors("ERR_")
    page = phone.listen(f"/matches/{table['match']}")
    expect(page.locator(".goal")).to_be_visible()
    page.route(f"**/v1/matches/{table['match']}**", lambda route: route.abort())

    accepted(desk.report(1, table))
    (table,) = desk.start_round()
    inbox = f"news.{phone.stored('identity')['id']}"
    eventually(lambda: table["match"] in [each.get("about") for each in phone.stored(inbox)["items"]])
    page.unroute_all()

    expect(phone.button("Join table 1")).to_be_visible()


def test_a_finnish_phone_keeps_the_bots_names_finnish_as_news_comes(visit, service):
    desk = Desk(service.player())
    (player,) = desk.seat_players(service, 1).values()
    page = visit(player, locale="fi-FI").open(f"/tournaments/{desk.id}")
    desk.command("add_bot", strategy="greedy")
    desk.command("pair_round")
    expect(page.locator(".own-seats")).to_contain_text("Ahne botti")
