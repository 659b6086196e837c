"""A table's result on its way from the slip or a phone to the standings."""

import json

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.client import accepted, play_out
from tests.support.desk_page import dialog_button, enter_scores
from tests.support.tournaments import Desk, join_table


def figures(desk, number=1, field="score"):
    return [each[field] for each in desk.table(1, number)["result"]]


def press(page, *keys):
    """Text is typed key by key, so that it meets whatever the box holds."""
    for key in keys:
        if key in ("Tab", "Enter"):
            page.keyboard.press(key)
        else:
            page.keyboard.type(key)


def test_a_printed_slip_is_copied_at_the_desk_and_corrected_by_keyboard(visit, service):
    desk = Desk(service.player())
    desk.import_names(8)
    _, second = desk.start_round()
    host = visit(desk.host)
    page = host.open(f"/print?sheet=seating&tournament={desk.id}&round=1")
    slip = page.locator(".score-slip").first
    *columns, resigned, absent = slip.locator("thead th").all_inner_texts()
    assert (columns, resigned, absent) == (["Credits", "Motivation"], "Resigned", "Absent")
    names = slip.locator("tbody th").all_inner_texts()

    host.open(f"/tournaments/{desk.id}")
    host.button("Enter scores: Table 1").click()
    for name, written in zip(names, ["18/0", "16/5", "15/4", "10/1"], strict=True):
        for column, figure in zip(columns, written.split("/"), strict=True):
            expect(page.get_by_label(f"{column}: {name}")).to_be_focused()
            press(page, figure, "Tab")
    host.button("Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (figures(desk), figures(desk, field="rank")) == ([18, 21, 19, 11], [3, 1, 2, 4])

    host.button("Correct: Table 1").click()
    last = page.get_by_label(f"Credits: {names[3]}")
    expect(last).to_have_value("10")
    press(page, "17")
    last.click()
    press(page, "121", "Enter")
    expect(page.get_by_role("dialog").last).to_contain_text(f"{names[3]}: Credits 121")
    host.button("Change it").click()
    expect(last).to_be_focused()
    press(page, "12", "Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert figures(desk) == [17, 21, 19, 13]

    host.button("Enter scores: Table 2").click()
    press(page, "a", "r", "Tab", "Tab", "50", "Tab", "1", "Enter")
    expect(page.locator(".score-sheet input").nth(-2)).to_be_focused()
    press(page, "9", "Tab", "2", "Enter")
    host.check_fits()
    host.button("Yes, it is right").click()
    card = page.get_by_role("region", name="Table 2", exact=True)
    expect(card.locator(".seat-score")).to_have_text(["51 (1)", "11 (2)", "Resigned", "Absent"])
    table = desk.table(1, 2)
    assert table["absent"] + table["resigned"] == second["entrants"][:2]


def test_group_sizes_or_a_total_count_and_a_correction_online_keeps_the_no_show_last(visit, service):
    paper = Desk(service.player(), game="fuksimatrikkeli", table_size=3)
    paper.import_names(3)
    paper.start_round()
    host = visit(paper.host)
    page = host.open(f"/tournaments/{paper.id}")
    enter_scores(host, "Enter scores: Table 1", [("4,3 1", ""), ("", "7,5"), ("2", "3")], wait=False)
    expect(page.locator(".score-sheet :invalid")).to_be_focused()
    page.keyboard.press("Backspace")
    host.button("Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert figures(paper, field="slip") == [{"groups": [4, 3, 1]}, {"total": 7.5}, {"groups": [2]}]

    desk = Desk(paper.host, mode="online", table_size=3)
    players = desk.seat_players(service, 3)
    (table,) = desk.start_round()
    no_show = table["entrants"][2]
    desk.command("withdraw", entrant=no_show)
    del players[no_show]
    play_out(table["match"], join_table(table, players))
    host.open(f"/tournaments/{desk.id}")
    host.button("Correct: Table 1").click()
    tie_breaks = figures(desk, field="tie_break")[:2]
    press(page, "40", "Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (figures(desk, field="rank"), desk.table(1, 1)["absent"]) == ([1, 2, 3], [no_show])
    assert figures(desk, field="tie_break")[:2] == tie_breaks

    host.open(f"/matches/{table['match']}/replay")
    result = page.get_by_role("region", name="Result", exact=True)
    expect(result).to_contain_text("An official has entered this result")
    expect(result.locator(".ranking").first.locator(".numeric").last).to_have_text("\u2013")
    desk.command("undo_round", reason="Wrong deck")
    expect(result.get_by_role("heading")).to_have_text("This round was taken back")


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
    name = f"kiltis.outbox.{desk.host.id}.{desk.path}/commands?show=mine"
    host.open("/").evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(letters)])
    page = host.open(f"/tournaments/{desk.id}")
    expect(page.locator(".unsent")).to_be_empty()
    assert [figures(desk, number) for number in (1, 2, 3)] == [[7, 8], [20, 21], [3, 4]]

    host.button("Edit mine").click()
    expect(page.get_by_label("Final score:").last).to_have_value("10")
    press(page, "11", "Enter")
    expect(page.locator(".conflict")).to_have_count(0)
    assert figures(desk, 2) == [11, 10]


def test_players_report_their_table_and_a_rejection_reaches_the_desk(visit, service):
    desk = Desk(service.player(), table_size=3, player_reports=True, round_seconds=1200)
    players = desk.seat_players(service, 3)
    (table,) = desk.start_round()
    first, second, third = (players[entrant] for entrant in table["entrants"])
    reporter, checker, host = visit(first), visit(second), visit(desk.host)
    page = reporter.listen(f"/tournaments/{desk.id}")
    checker.listen("/")
    host.listen("/")
    expect(page.get_by_role("timer")).to_contain_text("Time left")
    reporter.button("Report our result").click()
    press(page, "18", "Tab", "0", "Tab", "16", "Tab", "5", "Tab", "15", "Tab", "4", "Enter")
    expect(page.locator(".own-card")).to_contain_text("Ask another player")

    checker.news.filter(has_text="Is your table's result right?").get_by_role("link").click()
    expect(checker.page.locator(".own-card .seat-score")).to_have_text(["18 (0)", "21 (5)", "19 (4)"])
    checker.check_fits()
    checker.button("It is wrong").click()
    dialog_button(checker, "Reject").click()
    expect(page.locator(".own-card")).to_contain_text("The officials have been told")
    checker.button("It is right after all").click()
    expect(page.locator(".own-outcome")).to_contain_text("3rd")
    desk.command("reject_result", by=third, round=1, table=1, proposal=desk.table(1, 1)["proposal"]["id"])
    expect(page.locator(".own-card")).to_contain_text("It counts until it is corrected")

    host.news.filter(has_text="A player has rejected a result").get_by_role("link").click()
    host.page.get_by_role("region", name="Table 1", exact=True).get_by_role("button", name="Correct").click()
    expect(host.page.get_by_role("region", name="The players' report")).to_contain_text("Rejected by")
    press(host.page, "22", "Enter")
    expect(page.locator(".own-outcome")).to_contain_text("1st")

    desk.command("undo_round", reason="Wrong deck")
    expect(reporter.news).to_contain_text("A round has been taken back")
    desk.play_paper_round()
    desk.command("disqualify", entrant=table["entrants"][0], reason="Marked cards")
    expect(page.locator(".own-headline")).to_have_text("You are disqualified")
    reporter.open(f"/tournaments/{desk.id}#standings")
    expect(page.locator(".standings tbody tr").last).to_contain_text("Disqualified")
