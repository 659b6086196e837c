"""A tournament's desk as an official uses it."""

from playwright.sync_api import expect


def open_tab(visitor, name):
    visitor.page.get_by_role("navigation", name="Parts of the tournament").get_by_text(name).click()


def dialog_button(visitor, name):
    """In the dialog that is on top."""
    return visitor.page.get_by_role("dialog").last.get_by_role("button", name=name, exact=True)


def person(visitor, name):
    return visitor.page.locator("button.person", has_text=name)


def choose_file(visitor, content):
    visitor.button("Import a list").click()
    file = {"name": "entrants.csv", "mimeType": "text/csv", "buffer": content}
    visitor.page.get_by_label("Sign-up sheet").set_input_files(file)


def enter_scores(visitor, button, rows, *, reason=None, wait=True):
    """By keyboard: each row is a player's line on the slip, from the first seat on."""
    page = visitor.page
    visitor.button(button).click()
    for text in (text for row in rows for text in row):
        page.locator(":focus").fill(text)
        page.keyboard.press("Tab")
    if reason:
        page.get_by_label("Reason, if any").fill(reason)
    visitor.check_fits()
    visitor.button("Save").click()
    if wait:
        expect(page.get_by_role("dialog")).to_have_count(0)


def figures(desk, number=1, field="score"):
    return [each[field] for each in desk.table(1, number)["result"]]


def press(page, *keys):
    """Text is typed key by key, so that it meets whatever the box holds."""
    for key in keys:
        if key in ("Tab", "Enter"):
            page.keyboard.press(key)
        else:
            page.keyboard.type(key)
