"""A table's result on its way from the slip or a phone to the standings."""

from playwright.sync_api import expect

from tests.support.client import play_out
from tests.support.desk_page import dialog_button, enter_scores, figures, press
from tests.support.tournaments import Desk, join_table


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
    stand_in = next(each["score"] for each in desk.host.match(table["match"])["result"] if each["seat"] == 2)
    shown = result.locator(".ranking").first.locator(".numeric")
    expect(shown.last).to_have_text(f"{stand_in:g}")
    scores = [{"entrant": table["entrants"][0], "score": 40}]
    desk.command("report_result", round=1, table=1, scores=scores, absent=table["entrants"][1:])
    expect(shown).to_have_text(["40", "\u2013", f"{stand_in:g}"])
    desk.command("undo_round", reason="Wrong deck")
    expect(result.get_by_role("heading")).to_have_text("This round was taken back")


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


def test_a_void_keeps_who_was_absent_and_the_match_and_the_lobby_follow_the_desk(visit, service):
    desk = Desk(service.player(), mode="online", table_size=3)
    players = desk.seat_players(service, 3)
    (table,) = desk.start_round()
    join_table(table, players)
    gone = table["entrants"][0]
    host, player = visit(desk.host), visit(players[gone])
    page = host.open(f"/tournaments/{desk.id}")
    result = player.listen(f"/matches/{table['match']}").get_by_role("region", name="Result", exact=True)
    host.button("Enter scores: Table 1").click()
    press(page, "a", "9", "Tab", "1", "Tab", "5", "Tab", "0", "Enter")
    expect(result.locator(".ranking .numeric")).to_have_text(["10", "5", "\u2013"])
    listed = player.open("/").locator(f"a[href='/matches/{table['match']}']", has=player.page.locator("time"))
    expect(listed).to_contain_text("Place 3")
    expect(listed).not_to_contain_text("point")

    host.button("Correct: Table 1").click()
    host.button("Void the table").click()
    dialog_button(host, "Void the table").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (desk.table(1, 1)["status"], desk.table(1, 1)["absent"]) == ("void", [gone])
    player.open("/")
    expect(listed).to_contain_text("Void")
    player.open(f"/matches/{table['match']}")
    expect(result.get_by_role("heading")).to_have_text("An official has voided this table")
    player.open(f"/tournaments/{desk.id}")
    expect(player.page.locator(".own-outcome")).to_have_text("Absent: no points")


def test_a_table_where_the_only_official_plays_settles_itself_after_the_next_pairing(visit, service):
    desk = Desk(service.player(), table_size=2)
    (opponent,) = desk.seat_players(service, 1).values()
    desk.command("enter")
    desk.start_round()
    host, player = visit(desk.host), visit(opponent, locale="fi-FI")
    page = host.open(f"/tournaments/{desk.id}")
    host.button("Report our result").click()
    press(page, "18", "Tab", "0", "Tab", "16", "Tab", "5", "Enter")
    player.open(f"/tournaments/{desk.id}")
    player.button("Vahvista").click()
    expect(player.page.locator(".own-outcome")).to_be_visible()

    desk.command("pair_round")
    player.page.get_by_text("Pelaajien ilmoitus").click()
    player.button("Tulos on väärin").click()
    dialog_button(player, "Kiistä").click()
    host.button("Report it anew").click()
    press(page, "22", "Enter")
    player.button("Vahvista").click()
    expect(page.get_by_text("Players disagree on a result")).to_have_count(0)
    assert (figures(desk), desk.table(1, 1)["flagged"]) == ([22, 21], False)


def test_a_long_name_is_whole_on_the_slip(visit, service):
    desk = Desk(service.player(), game="fuksimatrikkeli")
    desk.import_names(["Anna-Maija Ahonen-Väisänen", "Kvarkki Fotoninen", "Öljy"])
    desk.start_round()
    page = visit(desk.host).open(f"/print?sheet=seating&tournament={desk.id}&round=1")
    names = page.locator(".score-slip .name")
    expect(names).to_have_count(3)
    hidden_lines = (
        "(name) => (name.scrollHeight - name.clientHeight) / parseFloat(getComputedStyle(name).lineHeight)"
    )
    assert all(name.evaluate(hidden_lines) < 0.5 for name in names.all())
