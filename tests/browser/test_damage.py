"""A damaged table, at the desk and on its players' phones."""

from playwright.sync_api import expect

from tests.support.damage import Vandal, truncated
from tests.support.desk_page import dialog_button
from tests.support.disputes import dispute
from tests.support.tournaments import Desk, join_table


def test_the_desk_shows_a_damaged_table_and_its_players_are_told(visit, own_service):
    node = own_service
    desk = Desk(node.player(), mode="online", table_size=2, move_seconds=None)
    players = desk.seat_players(node, 4)
    damaged, sound = desk.start_round()
    victim, finnish = join_table(damaged, players)
    lucky = join_table(sound, players)
    dispute(lucky[0], sound["match"])
    with Vandal(node) as vandal:
        vandal.damage(damaged["match"], truncated(1))
        vandal.damage(f"d_{sound['match']}", truncated(1))
    host, player, neighbour = (visit(each, node) for each in (desk.host, victim, lucky[0]))
    finn = visit(finnish, node, locale="fi-FI")
    for each in player, finn, neighbour:
        each.expect_errors("409")

    player.open("/").get_by_role("link", name="A damaged match").click()
    expect(player.page.get_by_role("alert").first).to_contain_text("This match is damaged")
    expect(player.page.locator("main")).to_contain_text(damaged["match"])
    expect(finn.open(f"/matches/{damaged['match']}").locator("main")).to_contain_text(
        "Tämä peli on vioittunut"
    )
    expect(finn.open(f"/tournaments/{desk.id}").locator(".own-card")).to_contain_text("on vioittunut")
    card = player.open(f"/tournaments/{desk.id}").locator(".own-card")
    expect(card).to_contain_text("Your table's match is damaged")
    neighbour.open(f"/matches/{sound['match']}")

    panel = host.open(f"/tournaments/{desk.id}#round").get_by_role("region", name="Damaged tables")
    expect(panel.get_by_role("listitem")).to_have_count(1)
    expect(host.page.get_by_role("region", name="Table 1", exact=True)).to_contain_text("Damaged")
    host.check_fits()
    host.check_accessible()
    panel.get_by_role("button", name="Void the table").click()
    dialog_button(host, "Void the table").click()
    expect(card).to_contain_text("Void: half a point each")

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
