"""A host mends an evening that has gone wrong, from the desk."""

import re

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import accepted
from tests.support.desk_page import dialog_button, open_tab, person
from tests.support.tournaments import Desk


def seating(desk):
    """Each name's table in the latest round."""
    view = desk.get()
    names = {each["id"]: each["name"] for each in view["entrants"]}
    return {
        names[each]: table["table"] for table in view["rounds"][-1]["tables"] for each in table["entrants"]
    }


def with_reason(host, button, reason):
    host.button(button).click()
    host.page.get_by_label("Reason").fill(reason)
    host.check_fits()
    dialog_button(host, button).click()


def test_a_host_mends_a_preview_and_a_started_round_and_takes_steps_back(visit, service):
    desk = Desk(service.player())
    desk.import_names([TRICKY_NAME, *(f"Fuksi {letter}" for letter in "ABCDEFGH")])
    first, *_ = desk.command("pair_round")["rounds"][0]["tables"]
    called_out = seating(desk)
    desk.command("withdraw", entrant=first["entrants"][0])
    host = visit(desk.host)
    host.expect_errors("ERR_FAILED|status of 409")
    page = host.open(f"/tournaments/{desk.id}")
    host.check_fits()
    expect(page.locator(".next-step .primary")).to_have_text("Mend the seating")
    host.button("Mend the seating").click()
    expect(page.locator(".next-step .primary")).to_have_text("Start round 1")
    moves = [f"{name} → Table {table}" for name, table in seating(desk).items() if called_out[name] != table]
    assert 0 < len(moves) <= 3
    assert sorted(page.locator(".moves li").all_inner_texts()) == sorted(moves)
    host.check_fits()

    page.route("**/commands*", lambda route: route.abort())
    host.button("Pair again").click()
    host.button("Start round 1").click()
    expect(page.get_by_text("still on its way")).to_be_visible()
    desk.command("pair_round")
    others = seating(desk)
    page.unroute("**/commands*")
    expect(page.get_by_text("The seating changed first")).to_be_visible()
    assert seating(desk) == others
    host.button("Start round 1").click()

    expect(host.button("Change seats")).to_be_visible()
    desk.command("add_entrant", name="Wappu")
    host.button("Wappu").click()
    host.check_fits()
    host.button("Move here: Table 2").click()
    expect(page.locator(".moves li")).to_have_text(["Wappu → Table 2"])
    one, two = (next(name for name in others if others[name] == table) for table in (1, 2))
    host.button(one).click()
    host.button(two).click()
    expect(page.locator(".moves li")).to_have_count(2)
    assert seating(desk) == others | {"Wappu": 2, one: 2, two: 1}
    host.button("Done with seats").click()

    tables = desk.get()["rounds"][0]["tables"]
    accepted(desk.report(1, tables[1]))
    *came, late, gone = tables[0]["entrants"]
    scores = [{"entrant": each, "score": 1} for each in came]
    desk.command("report_result", round=1, table=1, scores=scores, absent=[late, gone])
    host.button("Withdraw no-shows").wait_for()
    host.check_fits()
    host.button("Withdraw no-shows").click()
    page.locator(f"input[name={late}]").uncheck()
    host.check_fits()
    dialog_button(host, "Withdraw").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    withdrawn = {each["id"] for each in desk.get()["entrants"] if each["status"] == "withdrawn"}
    assert withdrawn == {first["entrants"][0], gone}

    # Another desk undoes the same round while this one gives its reason.
    desk.start_round()
    host.button("Undo round 2").click()
    page.get_by_label("Reason").fill("Wrong tables")
    desk.command("undo_round", reason="Wrong tables")
    dialog_button(host, "Undo round 2").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert desk.get()["round"] == 1

    desk.command("finish")
    with_reason(host, "Reopen", "Too early")
    expect(host.button("Pair round 2")).to_be_visible()
    open_tab(host, "People")
    person(host, "Wappu").click()
    with_reason(host, "Disqualify", TRICKY_NAME)
    expect(page.locator(".people li", has_text="Wappu")).to_contain_text("Disqualified")
    with_reason(host, "Reinstate", "Another Wappu")
    expect(page.locator(".people .active", has_text="Wappu")).to_have_count(1)


def test_a_playing_host_sets_a_time_limit_hears_of_a_rejection_and_undoes_a_final(visit, service):
    desk = Desk(service.player(), rounds=1)
    (first, proposer), (_, objector) = desk.seat_players(service, 2).items()
    desk.command("enter")
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}#setup")
    host.button("Change settings").click()
    page.get_by_label("Time for a round, in minutes").fill("45")
    page.get_by_label("Players may report").check()
    host.check_fits()
    host.button("Save").click()
    expect(page.locator(".settings")).to_contain_text("45 min")
    assert desk.get()["settings"].items() >= {"round_seconds": 2700, "player_reports": True}.items()

    open_tab(host, "Round")
    host.button("Pair round 1").click()
    expect(page.locator(".next-step")).to_contain_text(
        "Every official plays at table 1. Its players will report"
    )
    host.check_fits()
    host.button("Start round 1").click()
    host.button("Pause all clocks").click()
    expect(page.locator(".next-step .round-clock")).to_contain_text("Clock stopped")
    host.button("Resume the clocks").click()
    expect(page.locator(".next-step .round-clock")).to_contain_text("Time left")

    place = {"round": 1, "table": 1}
    scores = [{"entrant": each, "score": int(each == first)} for each in desk.table(1, 1)["entrants"]]
    desk.command("propose_result", by=proposer, scores=scores, **place)
    expect(page.locator(".next-step")).to_contain_text("waiting for a second player: table 1")
    host.check_fits()
    desk.command("reject_result", by=objector, proposal=desk.table(1, 1)["proposal"]["id"], **place)
    flagged = page.get_by_role("region", name="Players disagree on a result")
    expect(flagged).to_contain_text("Rejected by Teekkari 1")
    host.check_fits()
    desk.command("report_result", by=service.operator, scores=scores, **place)
    expect(flagged).to_have_count(0)

    desk.command("cut")
    desk.command("start_round")
    with_reason(host, "Undo the final", "A mistyped score")
    expect(page.get_by_role("heading", name="Round 1 is over")).to_be_visible()
    open_tab(host, "Log")
    undone = page.locator(".audit li").first
    for words in ("Round undone · Final", "By a host who played in it", "A mistyped score"):
        expect(undone).to_contain_text(words)


def test_void_tables_of_a_round_that_is_over_are_reseated(visit, service):
    desk = Desk(service.player(), table_size=2)
    desk.import_names(["Aamu", "Ilta", "Kuura", "Usva"])
    for table in desk.start_round():
        accepted(desk.report(1, table))
    seats = seating(desk)
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}")
    expect(page.locator(".next-step")).to_contain_text("Round 1 is over")
    expect(host.button("Change seats")).to_have_count(0)

    for table in (1, 2):
        desk.command("void_table", round=1, table=table)
    expect(page.get_by_text("Void", exact=True)).to_have_count(2)
    host.button("Change seats").click()
    one, two = (next(name for name in seats if seats[name] == table) for table in (1, 2))
    host.button(one).click()
    host.button(two).click()

    expect(page.locator(".next-step")).to_contain_text("0 of 2 tables done")
    assert seating(desk) == seats | {one: 2, two: 1}


def test_a_new_tournament_keeps_its_tables_after_a_removal_and_brings_the_seats_into_view(visit, service):
    desk = Desk(service.player())
    host = visit(desk.host)
    page = host.open("/tournaments")
    host.button("Host a tournament").first.click()
    page.get_by_label("Tournament's name").fill("Wappucup")
    page.get_by_role("radio", name="On paper").check()
    page.get_by_label("Players may report").check()
    page.get_by_text("Clocks and tie-breaks").click()
    page.get_by_label("Time for a round, in minutes").fill("20")
    host.button("Create").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wappucup")
    desk.path = "/v1/tournaments/" + re.search(r"/tournaments/(\w+)", page.url)[1]
    assert desk.get()["settings"].items() >= {"round_seconds": 1200, "player_reports": True}.items()

    desk.import_names(["Wappu", *(f"Fuksi {letter}" for letter in "ABCDEFGHIJKLMNOPQ")])
    desk.command("add_bot", strategy="random", count=1)
    desk.command("enter")
    desk.command("pair_round")
    called_out = seating(desk)
    person(host, "Wappu").click()
    dialog_button(host, "Remove").click()
    expect(page.get_by_role("dialog")).to_have_count(2)
    dialog_button(host, "Remove").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    open_tab(host, "Round")
    host.button("Pair round 1").click()
    expect(page.locator(".next-step")).to_contain_text("1 table has a bot, and is not rated.")
    del called_out["Wappu"]
    assert seating(desk) == called_out

    host.button("Start round 1").click()
    host.button("Change seats").click()
    expect(host.button("Done with seats")).to_be_in_viewport(ratio=1)
