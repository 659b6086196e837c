"""A tournament on the wall."""

import re

from playwright.sync_api import expect

from tests.support.browser import TRICKY_NAME
from tests.support.client import accepted
from tests.support.tournaments import Desk, join_table

WALL = {"width": 1280, "height": 720}
LONG = "Maria-Helena Hämäläinen-Lindström af Otaniemi"
IN_ORDER = [
    *(TRICKY_NAME, "Anna Aho", "Anna Aho", f"{LONG} I", f"{LONG} II"),
    *(f"Teekkari {number}" for number in range(190)),
    *("W" * 100, "Zorro", "Åke", "Äijä", "Örjan"),
]

# The names that the room can read whole: inside their list, and with no letter outside their own line.
IN_VIEW = """list => [...list.children].flatMap((line) => {
  const name = line.querySelector(".name"), text = new Range();
  text.selectNodeContents(name);
  const within = (inner, outer) => {
    const [a, b] = [inner, outer].map((each) => each.getBoundingClientRect());
    return a.left > b.left - 2 && a.right < b.right + 2 && a.bottom < b.bottom + 2;
  };
  return within(line, list) && within(text, name.parentElement) ? [name.textContent] : [];
})"""


def names_on_every_page(page, leaders):
    """The pages' names from the first page on. The code and these leaders stay in view all the while."""
    tabs, pages = page.locator(".wall-index > bdi"), {}
    for _ in range(tabs.count()):
        at = tabs.evaluate_all("tabs => tabs.findIndex(tab => tab.ariaCurrent === 'page')")
        pages[at] = page.locator(".wall-pages").evaluate(IN_VIEW)
        assert page.locator(".wall-top").evaluate(IN_VIEW)[: len(leaders)] == leaders
        assert page.locator(".qr").evaluate("code => code.getBoundingClientRect().bottom") < WALL["height"]
        page.clock.fast_forward(9000)
    return [name for at in sorted(pages) for name in pages[at]]


def test_the_wall_seats_200_by_name_and_keeps_the_code_and_the_leaders_in_view(visit, service):
    desk = Desk(service.player(), name=TRICKY_NAME)
    desk.import_names(IN_ORDER[::-1])
    wall = visit(desk.host, viewport=WALL)
    page = wall.open_with_time_stopped(f"/tournaments/{desk.id}?view=projector")
    expect(page.get_by_role("heading", name="Present: 200")).to_be_visible()
    expect(page.get_by_alt_text("The link as a QR code")).to_be_in_viewport(ratio=1)

    tables = desk.start_round()
    accepted(desk.report(1, tables[-1], [9.51, 9.54, 2, 1]))
    page.reload()
    expect(page.locator(".wall-score.winner")).to_have_text("9.54 pts")
    expect(page.locator(".wall-table")).to_have_text([str(table["table"]) for table in tables[:-1]])
    expect(page.locator(".wall-clock")).to_contain_text(re.compile(r"Round time\d+:\d\d"))
    standings = [line["name"] for line in desk.get("/standings")["standings"]]
    assert names_on_every_page(page, standings[:3]) == IN_ORDER
    assert page.locator(".wall-index > bdi").count() <= 3
    expect(page.locator(".seating .wall-person", has_text="Anna")).to_have_text(
        ["Anna Aho #198", "Anna Aho #199"]
    )
    first = next(each["id"] for each in desk.get()["entrants"] if each["name"] == TRICKY_NAME)
    (table,) = (each["table"] for each in tables if first in each["entrants"])
    expect(page.locator(".seating .wall-place").first).to_have_text(str(table))

    page.goto("about:blank")
    for table in tables[:-1]:
        accepted(desk.report(1, table))
    desk.command("finish")
    wall.open(f"/tournaments/{desk.id}?view=projector")
    expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
    standings = [line["name"] for line in desk.get("/standings")["standings"]]
    assert names_on_every_page(page, standings[:3]) == standings
    assert page.evaluate("document.documentElement.scrollHeight") == WALL["height"]
    assert not [url for url in wall.requested if "/invites" in url]


def test_the_wall_follows_moves_the_clock_close_points_and_a_disqualification(visit, service):
    desk = Desk(service.player(), round_seconds=1500)
    names = {each["id"]: each["name"] for each in desk.import_names(8)}
    winner = desk.play_paper_round()[0]["entrants"][0]
    desk.command("penalize", entrant=winner, points=0.001, reason="Myöhässä")
    wall = visit(viewport={"width": 1024, "height": 768})
    page = wall.open(f"/tournaments/{desk.id}?view=projector")
    expect(page.locator(".ranking .wall-points")).to_contain_text(["1.000", "0.999", "0.667"])

    (first, cheat, *_), (second, *_) = (table["entrants"] for table in desk.start_round())
    desk.command("swap", entrants=[first, second])
    desk.command("disqualify", entrant=cheat, reason="Kurkki kortteja")
    expect(page.locator(".seating .disqualified")).to_have_text(f"{names[cheat]} disqualified")
    expect(page.locator(".seating .moved .name")).to_have_text(sorted([names[first], names[second]]))
    expect(page.locator(".wall-moves")).to_contain_text(f"2 {names[first]}")
    expect(page.locator(".wall-clock")).to_contain_text(re.compile(r"Time left 2\d:\d\d"))
    desk.command("pause")
    expect(page.locator(".wall-clock")).to_contain_text("Clock stopped")
    wall.check_accessible()


def test_the_wall_counts_down_at_the_online_tables_that_are_still_playing(visit, service):
    desk = Desk(service.player(), mode="online", table_size=2, grace_seconds=600, move_seconds=180)
    players = desk.seat_players(service, 42)
    *_, last = desk.start_round()
    join_table(last, players)
    page = visit(viewport=WALL).open(f"/tournaments/{desk.id}?view=projector")
    tables = page.locator(".wall-table")
    expect(page.locator(".wall-playing")).to_contain_text("21 tables are still playing. Least time left:")
    expect(tables).to_have_count(10)
    expect(tables.last).to_have_text(re.compile(r"^21[0-3]:\d\d$"))

    desk.command("void_table", round=1, table=1, reason="Nobody came")
    expect(tables.locator(".wall-place")).to_have_text([str(number) for number in range(2, 22)])
    expect(tables.first.get_by_role("timer")).to_have_text(re.compile(r"^([7-9]|10):\d\d$"))
    for part in (tables.last, page.locator(".qr"), page.locator(".seating li").last):
        expect(part).to_be_in_viewport(ratio=1)
    desk.command("pause")
    expect(tables.last).to_have_text("21paused")
