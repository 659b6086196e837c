from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME


def type_row(page, *texts):
    for text in texts:
        page.keyboard.type(text)
        page.keyboard.press("Enter")


def test_a_whole_table_is_scored_outlasts_a_reload_and_keeps_its_names_for_the_next_game(visit):
    visitor = visit()
    page = visitor.open("/score")
    tally, results = page.locator(".tally"), page.locator(".player-result")
    page.get_by_label("Name of player 1").fill(TRICKY_NAME)
    type_row(page, "", "8", "", "Aino", *"22222222")
    visitor.button("Add a player").click()
    type_row(page, "Eero")
    expect(tally).to_contain_text("Leading so far")
    type_row(page, "4")
    page.reload()
    expect(tally).to_have_text(f"Shared win{TRICKY_NAME}, Aino22.627")
    expect(results).to_have_text(["22.627Place 1", "22.627Place 1", "8Place 3"])
    visitor.check_fits()

    visitor.button("Next game").click()
    visitor.button("Clear the numbers").dispatch_event("click", {"detail": 2})
    visitor.button("Cancel").click()
    expect(page.get_by_label("Group 1: Eero")).to_have_value("4")
    visitor.button("Next game").click()
    visitor.button("Clear the numbers").click()
    expect(results).to_have_text(["–"] * 3)

    visitor.button(f"Remove: {TRICKY_NAME}").click()
    visitor.button("Remove").click()
    page.get_by_role("radio", name="Insinööriksi").check()
    page.get_by_label("Credits: Aino").focus()
    type_row(page, "9", "1", "7", "3")
    expect(tally).to_have_text("WinnerEero10")


def test_offline_no_score_stands_beside_other_numbers_and_they_fill_in_later(visit):
    visitor = visit()
    visitor.expect_errors("ERR_INTERNET_DISCONNECTED")
    page = visitor.open("/score")
    tally, results = page.locator(".tally"), page.locator(".player-result")
    page.get_by_label("Group 1: Player 1").fill("9")
    page.get_by_label("Group 1: Player 2").fill("4")
    expect(results).to_have_text(["27Place 1", "8Place 2"])

    visitor.context.set_offline(True)
    page.get_by_label("Group 1: Player 2").fill("1")
    expect(tally).to_contain_text("when the network is back")
    page.get_by_label("Group 1: Player 2").fill("16")
    expect(results).to_have_text(["27", "…"])
    page.get_by_role("radio", name="Σ x", exact=True).check()
    expect(results).to_have_text(["…", "…"])
    visitor.context.set_offline(False)
    expect(results).to_have_text(["9Place 2", "16Place 1"])
    expect(tally).to_have_text("WinnerPlayer 216")
