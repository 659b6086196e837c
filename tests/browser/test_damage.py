"""Damaged tables and tournaments, at the desk, on the wall and on the players' phones."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.damage import Vandal, truncated
from tests.support.desk_page import dialog_button
from tests.support.disputes import dispute
from tests.support.tournaments import Desk, join_table


def wait_less(visitor):
    """Each tab's next look comes now, and it is the tab's own timer that brings it."""
    visitor.context.clock.fast_forward(5000)


def test_every_page_tells_of_damage_and_goes_on_after_a_void_or_a_repair(visit, own_service):
    node = own_service
    desk = Desk(node.player(), mode="online", table_size=2, move_seconds=None)
    players = desk.seat_players(node, 6)
    damaged, sound, mended = desk.start_round()
    victim, finnish = join_table(damaged, players)
    lucky = join_table(sound, players)
    patient, _ = join_table(mended, players)
    dispute(lucky[0], sound["match"])
    next_door = Desk(patient)
    host, player, neighbour, waiter = (visit(each, node) for each in (desk.host, victim, lucky[0], patient))
    finn = visit(finnish, node, locale="fi-FI")
    for each in host, player, finn, neighbour, waiter:
        each.expect_errors("409|ERR_CONNECTION|ERR_INCOMPLETE|ERR_EMPTY")
    waiter.context.clock.install()
    open_table = waiter.open(f"/matches/{mended['match']}")
    open_wall = waiter.open_tab(f"/tournaments/{next_door.id}?view=projector")
    open_wall.evaluate("window.neverReloaded = true")
    with Vandal(node) as vandal:
        for stream in damaged["match"], f"d_{sound['match']}", mended["match"], next_door.id:
            vandal.damage(stream, truncated(1))
    wait_less(waiter)

    table = player.open("/")
    table.get_by_role("link", name="A damaged match").click()
    expect(table.get_by_role("alert").first).to_contain_text("This match is damaged")
    expect(table.locator("main")).to_contain_text(damaged["match"])
    replay = finn.open(f"/matches/{damaged['match']}/replay")
    expect(replay.locator("main")).to_contain_text("Tämä peli on vioittunut")
    for page, label in (table, "Back to the tournament"), (replay, "Takaisin turnaukseen"):
        expect(page.get_by_role("link", name=label)).to_have_attribute("href", f"/tournaments/{desk.id}")
    expect(finn.open_tab(f"/tournaments/{desk.id}").locator(".own-card")).to_contain_text("on vioittunut")
    card = player.open_tab(f"/tournaments/{desk.id}").locator(".own-card")
    expect(card).to_contain_text("Your table's match is damaged")
    neighbour.open(f"/matches/{sound['match']}")

    wall = host.open(f"/tournaments/{desk.id}?view=projector")
    expect(wall.locator(".wall-playing")).to_have_text(
        ["Still playing at:2", "Damaged, waiting for an official:13"]
    )
    panel = host.open(f"/tournaments/{desk.id}#round").get_by_role("region", name="Damaged tables")
    first, second, third = (host.page.get_by_role("region", name=f"Table {n}", exact=True) for n in (1, 2, 3))
    expect(panel.get_by_role("listitem")).to_have_count(2)
    expect(first).to_contain_text("Damaged")
    assert [each.get_by_role("link").count() for each in (first, second, third)] == [0, 1, 0]
    expect(host.page.locator(".next-step")).to_contain_text("Damaged tables wait for an official")
    box = panel.get_by_role("button", name="Enter scores").first.bounding_box()
    assert box["y"] + box["height"] <= PHONE["height"]
    host.check_fits()
    host.check_accessible()

    # Pages that were open when the damage was found, and pages that were opened later.
    late_replay = waiter.open_tab(f"/matches/{mended['match']}/replay")
    late_desk = waiter.open_tab(f"/tournaments/{next_door.id}")
    waiting = open_table, open_wall, late_replay, late_desk
    for page in waiting:
        expect(page.locator(".failure")).to_contain_text("comes back by itself")
    vandal.repair(mended["match"], next_door.id)
    wait_less(waiter)
    for page, part in zip(waiting, (".playing", ".wall", ".frame", ".next-step"), strict=True):
        expect(page.locator(part)).to_be_visible()
    assert open_wall.evaluate("window.neverReloaded")
    next_door.seat_players(node, 1)
    expect(open_wall.locator(".wall li")).to_have_count(1)

    panel.get_by_role("button", name="Void the table").first.click()
    dialog_button(host, "Void the table").click()
    expect(card).to_contain_text("Void: half a point each")
    expect(table.locator("main")).to_contain_text("Your table has been voided")
    expect(replay.locator("main")).to_contain_text("Pöytäsi on mitätöity")
    expect(first).to_contain_text("Void")
    expect(third.get_by_role("link", name="Watch")).to_be_visible()
    assert [each.get_by_role("link", name="Replay").count() for each in (first, player.page)] == [0, 0]
    desk.command("void_table", round=1, table=3)

    # Its docket holds nothing up until there is a result to take.
    for each in lucky:
        each.command(sound["match"], "resign")
    expect(neighbour.page.get_by_role("link", name="Replay")).to_be_visible()
    expect(panel).to_contain_text(sound["match"])
    panel.get_by_role("button", name="Void the table").click()
    dialog_button(host, "Void the table").click()
    host.button("Pair round 2").click()
    host.button("Start round 2").click()
    expect(card.get_by_role("button")).to_be_visible()
    expect(panel).to_have_count(0)
