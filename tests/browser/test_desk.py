"""A tournament's officials, at the desk."""

import re

from playwright.sync_api import expect

from kiltis_domain.match.ranking import rounded
from tests.support.browser import LAPTOP, TRICKY_NAME
from tests.support.client import accepted
from tests.support.desk_page import choose_file, dialog_button, enter_scores, open_tab, person
from tests.support.tournaments import Desk, join_table

NAMES = [TRICKY_NAME, "Älyvapaa Öljy", "Kvarkki", "Fotoni", "Bosoni", "Tensori", "Vektori", "Munkki"]


def test_a_host_runs_a_paper_round_from_a_phone(visit, service):
    host = visit()
    page = host.open("/tournaments")
    host.button("Host a tournament").click()
    host.button("Continue").click()
    page.get_by_label("Tournament's name").fill(TRICKY_NAME)
    page.get_by_role("radio", name="On paper").check()
    page.get_by_label("Rounds").fill("1")
    page.get_by_label("Seat only those who have checked in").check()
    host.check_fits()
    host.button("Create").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(TRICKY_NAME)
    path = "/v1/tournaments/" + re.search(r"/tournaments/(\w+)", page.url)[1]

    sheet = "\r\n".join(["Nimi;Sähköposti", *(f"{name};x@example.org" for name in NAMES)])
    choose_file(host, sheet.encode("cp1252"))
    expect(page.locator(".found li")).to_have_text(NAMES)
    assert service.spectator.get(path)["entrants"] == []
    host.check_fits()
    host.button("Enter 8 people").click()
    expect(page.get_by_text("8 people entered.")).to_be_visible()
    page.get_by_role("searchbox").fill("oljy aly")
    page.keyboard.press("Enter")
    expect(page.locator(".people .active")).to_have_text("Älyvapaa Öljy")
    for name in (TRICKY_NAME, *NAMES[2:-1]):
        host.button(f"Check in: {name}").click()
    expect(page.locator(".people .expected")).to_contain_text(["Munkki"])
    expect(page.locator(".people .active")).to_have_count(7)
    host.check_fits()

    open_tab(host, "Round")
    host.button("Pair round 1").click()
    expect(page.locator("button.swap")).to_have_count(7)
    first, *_, last = page.locator("button.swap").all_inner_texts()
    host.button(first).click()
    host.button(last).click()
    expect(page.locator("button.swap").first).to_have_text(last)
    host.check_fits()
    host.button("Start round 1").click()
    enter_scores(host, "Enter scores: Table 1", [("16", "1"), ("14", "3"), ("9", "0"), ("0", "2")])
    enter_scores(host, "Enter scores: Table 2", [("1", "0"), ("2", "0"), ("3", "0")])
    expect(page.get_by_role("heading", name="Round 1 is over")).to_be_visible()
    enter_scores(host, "Correct: Table 2", [("10", "0")], reason=TRICKY_NAME)

    one, two = (table["result"] for table in service.spectator.get(path)["rounds"][0]["tables"])
    assert [(each["score"], each["rank"]) for each in one] == [(17, 2), (17, 1), (9, 3), (2, 4)]
    assert [(each["score"], each["rank"]) for each in two] == [(10, 1), (2, 3), (3, 2)]
    host.button("Finish").click()
    dialog_button(host, "Finish").click()
    expect(page.get_by_role("heading", name="The tournament is over")).to_be_visible()
    open_tab(host, "Standings")
    standings = service.spectator.get(f"{path}/standings")["standings"]
    expect(page.locator(".standings .name")).to_have_text([line["name"] for line in standings])
    host.check_fits()
    open_tab(host, "Log")
    expect(page.locator(".audit q")).to_have_text(TRICKY_NAME)


def test_a_list_whose_names_are_unclear_or_faulty_is_explained_and_then_entered(visit, service):
    desk = Desk(service.player())
    desk.import_names(["Kvarkki"])
    host = visit(desk.host, viewport=LAPTOP)
    host.expect_errors("status of 422")
    page = host.open(f"/tournaments/{desk.id}#people")
    choose_file(host, b"name,club\nFotoni,A\n,B\n")
    expect(page.get_by_role("dialog")).to_contain_text("Row 3: There is no name")
    page.keyboard.press("Escape")
    host.button("Discard").click()

    choose_file(host, b"Kuka,Kilta\nKvarkki,A\nFotoni,B\n")
    expect(page.get_by_role("dialog")).to_contain_text("“Kuka”, “Kilta”")
    page.get_by_label("Its heading").fill("kuka")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("“Kvarkki” is already entered")
    host.button("Enter 1 person").click()
    expect(page.locator(".people .name")).to_have_text(["Fotoni", "Kvarkki"])


def test_a_host_mends_the_field_and_an_outdated_preview_asks_before_it_starts(visit, service):
    desk = Desk(service.player())
    desk.import_names(NAMES[:5])
    desk.play_paper_round()
    desk.command("pair_round")
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}")
    expect(page.locator(".next-step")).to_contain_text("met before")

    open_tab(host, "People")
    host.button("Add a person").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Wapu")
    host.button("Add").click()
    person(host, "Wapu").click()
    host.button("Rename").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Wappu")
    host.button("Save").click()
    person(host, TRICKY_NAME).click()
    host.button("Penalty").click()
    page.get_by_label("Points off").fill("0,5")
    page.get_by_label("Reason").fill(TRICKY_NAME)
    host.button("Save").click()
    expect(page.locator(".penalty")).to_have_text(f"Penalty −0.5: {TRICKY_NAME}")
    host.check_fits()
    host.button("Lift").click()
    expect(host.button("Lift")).to_have_count(0)
    host.button("Withdraw").click()
    dialog_button(host, "Withdraw").click()
    expect(host.button("Bring back")).to_be_visible()
    page.keyboard.press("Escape")

    open_tab(host, "Round")
    expect(page.locator(".next-step")).to_contain_text("People have come or gone")
    host.button("Start round 2").click()
    host.button("Cancel").click()
    host.button("Pair again").click()
    expect(page.locator(".next-step")).not_to_contain_text("People have come or gone")
    assert sorted(page.locator("button.swap").all_inner_texts()) == sorted([*NAMES[1:5], "Wappu"])
    host.button("Cut to a final").click()
    page.get_by_label("Finalists").select_option("2")
    host.button("Preview the final").click()
    expect(page.get_by_role("heading", name="Final: preview")).to_be_focused()
    host.button("Start the final").click()
    host.button("Enter scores: Table 1").click()
    page.get_by_text("Give a reason, or void the table").click()
    host.button("Void the table").click()
    dialog_button(host, "Void the table").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    final = desk.get()["rounds"][-1]
    assert (final["final"], [(len(t["entrants"]), t["status"]) for t in final["tables"]]) == (
        True,
        [(2, "void")],
    )


def test_a_referee_is_appointed_sees_who_is_awaited_pauses_and_finds_a_dispute(visit, service):
    desk, official = Desk(service.player(), mode="online"), service.player(TRICKY_NAME)
    players = desk.seat_players(service, 2)
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}#setup")
    host.button("Appoint an official").click()
    page.get_by_label("Their player id").fill(f" {official.id} ")
    host.button("Save").click()
    expect(page.get_by_role("listitem").filter(has_text=TRICKY_NAME)).to_contain_text("Referee")
    host.button("Change settings").click()
    page.get_by_label("Time for a move").select_option("none")
    host.button("Move up: Lot").click()
    desk.command("configure", rounds=7)
    host.button("Save").click()
    expect(page.locator(".settings")).to_contain_text("No clock")
    settings = desk.get()["settings"]
    assert (settings["rounds"], settings["move_seconds"], settings["tie_breaks"][2]) == (7, None, "lot")

    (table,) = desk.start_round()
    early, late = table["entrants"]
    join_table(table, {early: players[early]})
    referee = visit(official)
    page = referee.open(f"/tournaments/{desk.id}")
    expect(page.locator(".table-card li").first).not_to_contain_text("Awaited")
    expect(page.locator(".table-card li").last).to_contain_text("Awaited")
    referee.button("Pause all clocks").click()
    expect(page.locator(".table-card header")).to_contain_text("Paused")
    referee.button("Resume the clocks").click()
    expect(referee.button("Pause all clocks")).to_be_visible()

    players[late].command(table["match"], "join")
    for player in players.values():
        player.command(table["match"], "resign")
    players[late].post(f"/v1/matches/{table['match']}/disputes", {"seq": 1, "reason": "The dice!"})
    page.get_by_role("region", name="Open disputes").get_by_role("link").click()
    expect(page.get_by_text("The dice!").first).to_be_visible()


def test_scores_saved_while_the_network_is_away_count_once_and_in_order_when_it_returns(visit, service):
    desk = Desk(service.player())
    desk.import_names(2)
    desk.start_round()
    host = visit(desk.host)
    host.expect_errors("ERR_FAILED")
    page = host.open(f"/tournaments/{desk.id}")
    tried = []

    def lose(route):
        tried.append(route.request.headers["idempotency-key"])
        route.abort()

    page.route("**/commands*", lose)
    enter_scores(host, "Enter scores: Table 1", [("3", "0"), ("4", "0")], wait=False)
    host.button("Carry on").click()
    expect(page.locator(".table-card header")).to_contain_text("Sending")
    for score in ("5", "3"):
        enter_scores(host, "Correct: Table 1", [(score, "0")], wait=False)
        page.keyboard.press("Escape")
    page.reload()
    expect(page.locator(".unsent")).to_contain_text("Sending 3 changes")
    page.unroute("**/commands*")
    expect(page.locator(".unsent")).to_be_empty()
    assert len(set(tried)) == 1
    reports = [
        entry["data"] for entry in desk.get("/audit")["entries"] if entry["command"] == "report_result"
    ]
    assert [report["placings"][0]["score_milli"] for report in reports] == [3000, 5000, 3000]


def test_a_playing_host_is_kept_from_their_own_table_and_from_overwriting_another_desk(visit, service):
    desk = Desk(service.player(), table_size=2)
    own = desk.command("enter")["you"]["entrant"]
    desk.import_names(3)
    host = visit(desk.host, viewport=LAPTOP)
    page = host.open(f"/tournaments/{desk.id}")
    host.button("Pair round 1").click()
    # The second half of a double click.
    host.button("Start round 1").dispatch_event("click", {"detail": 2})
    assert page.locator(".unsent p").count() == 0
    assert desk.get()["round"] == 0
    tables = desk.command("start_round")["rounds"][0]["tables"]
    other, mine = sorted(tables, key=lambda table: own in table["entrants"])
    own_card = page.get_by_role("region", name=f"Table {mine['table']}", exact=True)
    expect(own_card).to_contain_text("report it from your card")
    expect(own_card.get_by_role("button")).to_have_count(0)

    host.button(f"Enter scores: Table {other['table']}").click()
    for box in page.locator(".score-sheet input").all():
        box.fill("3")
    accepted(desk.report(1, other, [1, 2], by=service.operator))
    expect(page.locator(".table-card.finished .seat-score")).to_have_text(["2", "1"])
    expect(page.get_by_role("alert")).to_contain_text("changed while you typed")
    host.button("Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("Which one stands?")
    assert [each["score"] for each in desk.table(1, other["table"])["result"]] == [1, 2]
    dialog_button(host, "Save mine instead").click()
    expect(page.locator(".seat-score")).to_have_text(["6 (3)", "6 (3)"])
    expect(host.button(f"Correct: Table {other['table']}")).to_be_focused()


def test_the_standings_round_halves_as_their_csv_does(visit):
    values = [0.075, 1.005, 1.125, -2.345, 2.0624, 0.0, 1e-7]
    script = """async (values) => {
        const { fixed } = await import("/assets/tournament/standings.js");
        return values.map((value) => fixed(value, 2).replace("\\u2212", "-"));
    }"""
    assert visit().open("/").evaluate(script, values) == [str(rounded(value, 2)) for value in values]
