"""The desk says that a table with a bot is not rated."""

from playwright.sync_api import expect

from tests.support.tournaments import Desk


def test_a_preview_counts_the_tables_that_bots_leave_unrated(visit, service):
    desk = Desk(service.player(), mode="online", table_size=2)
    desk.import_names(3)
    desk.command("add_bot")
    desk.command("pair_round")

    page = visit(desk.host).open(f"/tournaments/{desk.id}")

    expect(page.get_by_text("1 table has a bot, and is not rated.")).to_be_visible()
