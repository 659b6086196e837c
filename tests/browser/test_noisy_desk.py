"""A desk whose typist does not look up."""

from playwright.sync_api import expect

from tests.support.client import accepted, eventually
from tests.support.desk_page import dialog_button, figures, open_tab, press
from tests.support.tournaments import Desk


def slip(*figures):
    return [*(key for figure in figures for key in ("Tab", str(figure)))][1:]


def test_each_slip_reaches_its_own_table_however_the_last_form_closed(visit, service):
    desk = Desk(service.player(), table_size=2)
    desk.import_names(6)
    desk.start_round()
    host = visit(desk.host)
    host.expect_errors("ERR_FAILED|ERR_INTERNET_DISCONNECTED")
    page = host.open(f"/tournaments/{desk.id}")
    search = page.get_by_role("searchbox")

    def form_closes():
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(search).to_have_value("")

    def open_table(number):
        press(page, str(number), "Enter")
        expect(page.get_by_role("dialog", name=f"Table {number}")).to_be_visible()

    search.focus()
    open_table(3)
    page.keyboard.press("Escape")
    form_closes()

    page.route("**/commands*", lambda route: route.abort())
    open_table(1)
    press(page, *slip(10, 1, 12, 2), "Enter", "2")
    expect(page.locator(":focus")).to_have_value("2")
    host.button("Carry on").click()
    form_closes()

    page.context.set_offline(True)
    for number in (2, 3):
        open_table(number)
        press(page, *slip(number, 0, 9, 0), "Enter")
        form_closes()
    page.unroute("**/commands*")
    page.context.set_offline(False)

    eventually(lambda: desk.table(1, 3)["result"])
    assert [figures(desk, number) for number in (1, 2, 3)] == [[11, 14], [2, 9], [3, 9]]

    host.button("Correct: Table 1").click()
    first = page.locator(".score-sheet input").first
    first.click(position={"x": first.bounding_box()["width"] / 2, "y": 15}, delay=50)
    press(page, "17")
    expect(first).to_have_value("17")


def test_totals_in_the_box_for_groups_are_questioned(visit, service):
    desk = Desk(service.player(), game="fuksimatrikkeli")
    desk.import_names(2)
    desk.start_round()
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}")

    host.button("Enter scores: Table 1").click()
    press(page, "14", "Tab", "Tab", "12", "Enter")

    expect(page.get_by_role("dialog", name="One number each?")).to_contain_text("under “Total”")
    assert desk.table(1, 1)["result"] is None
    dialog_button(host, "Yes, it is right").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert figures(desk, field="slip") == [{"groups": [14]}, {"groups": [12]}]


def test_the_door_tells_namesakes_apart_and_a_playing_host_stays_checked_in(visit, service):
    desk = Desk(service.player("Isäntä"), check_in=True)
    desk.import_names(["Aamu", "Aamu", "Isäntä"])
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}")
    open_tab(host, "People")
    expect(page.locator(".people .name")).to_have_text(["Aamu #1", "Aamu #2", "Isäntä"])

    page.get_by_role("searchbox").focus()
    for typed, answer in (
        ("isäntä", "is checked in."),
        ("isäntä", "already"),
        ("aamu 2", "#2 is checked in"),
    ):
        press(page, typed, "Enter")
        expect(page.locator(".toast")).to_contain_text(answer)
    open_tab(host, "Setup")
    host.button("I play too").click()
    host.button("That is me: replace it").click()

    expected = [(1, "expected"), (2, "active"), (4, "active")]
    eventually(lambda: [(each["number"], each["status"]) for each in desk.get()["entrants"]] == expected)
    desk.start_round()
    host.open(f"/print?sheet=seating&tournament={desk.id}")
    expect(page.locator(".score-slip")).to_contain_text("Aamu #2")


def test_a_correction_that_changes_the_finalists_is_pointed_out(visit, service):
    desk = Desk(service.player(), rounds=1)
    desk.import_names(["Aamu", "Ilta", "Usva"])
    (table,) = desk.start_round()
    accepted(desk.report(1, table, [27, 9, 8]))
    desk.command("cut", size=2)
    view = desk.command("start_round")
    page = visit(desk.host).open(f"/tournaments/{desk.id}")
    expect(page.locator(".next-step")).not_to_contain_text("should have had")

    accepted(desk.report(1, table, [7, 9, 8]))

    third = next(each["name"] for each in view["entrants"] if each["id"] == table["entrants"][2])
    expect(page.locator(".next-step")).to_contain_text(f"the final should have had: {third}.")


def test_a_player_hears_that_a_confirmation_came_too_late(visit, service):
    desk = Desk(service.player(), table_size=2, player_reports=True)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    one, other = table["entrants"]

    def propose(score):
        scores = [{"entrant": one, "score": score}, {"entrant": other, "score": 5}]
        desk.command("propose_result", by=players[one], round=1, table=1, scores=scores)

    propose(1)
    phone = visit(players[other])
    phone.expect_errors("ERR_FAILED|status of 409")
    page = phone.open(f"/tournaments/{desk.id}")
    page.route("**/commands*", lambda route: route.abort())
    phone.button("Confirm").click()
    propose(9)
    page.unroute("**/commands*")

    expect(page.locator(".toast.bad")).to_contain_text("changed")
    assert desk.table(1, 1)["result"] is None
