"""Many tabs of one browser, which share six connections to a plain HTTP host."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.support.client import eventually, start_match
from tests.support.table_page import answer, form_of, moves_of
from tests.support.tournaments import Desk

HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def watch_streams(visitor):
    """A function that gives the addresses of the streams that a tab, or the whole browser, has open."""
    streams = {}

    def opened(request):
        if "/stream" in request.url:
            streams[request] = request.frame.page

    visitor.context.on("request", opened)
    for ending in ("requestfinished", "requestfailed"):
        visitor.context.on(ending, lambda request: streams.pop(request, None))

    def open_now(tab=None):
        visitor.page.evaluate("0")  # Playwright delivers events only during its own calls.
        return [request.url for request, page in streams.items() if tab in (None, page)]

    return open_now


def test_ten_tabs_all_update_and_each_can_move_whatever_happens_to_the_others(visit, service):
    player, rival = service.players(2)
    matches = [start_match([player, rival], move_seconds=None) for _ in range(7)]
    desk = Desk(service.player())
    visitor = visit(player)
    streams = watch_streams(visitor)
    lobby = visitor.listen("/")
    assert lobby.evaluate("[isSecureContext, 'locks' in navigator]") == [False, False]
    replay = visitor.open_tab(f"/matches/{matches[0]}/replay")
    tournament = visitor.open_tab(f"/tournaments/{desk.id}")
    tables = [visitor.open_tab(f"/matches/{match}") for match in matches]

    def streaming():
        return sorted(url.split("/")[5] for url in streams())

    eventually(lambda: streaming() == sorted(matches[-3:]))
    # The first table has no stream, and takes one when it is used.
    visitor.page = tables[0]
    answer(visitor, player.match(matches[0])["prompt"], "work")
    eventually(lambda: streaming() == sorted([matches[0], *matches[-2:]]))

    for match in matches[1:]:
        player.move(match, "home")
    for match in matches:
        rival.move(match, "home")
    desk.import_names(3)
    rival.create(invite=[player.id])
    for tab in tables:
        expect(tab.locator(".match-head")).to_contain_text("Turn 2 of 10")
    expect(replay.locator(".frame")).to_have_attribute("data-seq", str(player.match(matches[0])["seq"]))
    expect(tournament.locator(".tournament-head")).to_contain_text("3 entrants")
    for tab in (lobby, replay, tournament, *tables):
        expect(tab.locator(".news-card")).to_contain_text("An invitation")

    # Of the three that hold a stream, one hangs, one crashes and one is closed.
    hung = visitor.context.new_cdp_session(tables[0])
    hung.send("Debugger.enable")
    hung.send("Debugger.pause")
    with tables[-1].expect_event("crash"), suppress(Error):
        tables[-1].goto("chrome://crash")
    tables[-2].close()
    visitor.page = tables[1]
    answer(visitor, player.match(matches[1])["prompt"], "work")
    rival.move(matches[1], "home")
    expect(form_of(visitor, player.match(matches[1])["prompt"])).to_be_visible()
    assert [move["choices"] for move in moves_of(player, matches[1])] == [["home"], ["work"]]


def test_a_hidden_tab_holds_no_stream_and_calls_through_its_title(visit, service):
    player, rival = service.players(2)
    match = start_match([player, rival], move_seconds=None)
    player.move(match, "home")
    visitor = visit(player)
    streams = watch_streams(visitor)
    page = visitor.listen(f"/matches/{match}")
    eventually(lambda: len(streams()) == 3)
    page.evaluate(HIDE)
    eventually(lambda: not streams())
    rival.move(match, "home")
    rival.create(invite=[player.id])
    expect(page).to_have_title("● An invitation · ● Your move · Insinööriksi · Kiltis")


def test_the_streams_of_a_silent_tab_are_taken_over_but_still_counted(visit, service):
    player, rival = service.players(2)
    match = start_match([player, rival], move_seconds=None)
    visitor = visit(player)
    streams = watch_streams(visitor)
    leave_claims = """() => ["stream.a", "stream.b", "stream.c"].forEach((name) => {
      const claim = { name, minor: false, usedAt: 0, renewedAt: Date.now() - 60_000, open: true };
      localStorage.setItem(`kiltis.${name}`, JSON.stringify(claim));
    })"""
    visitor.listen("/score").evaluate(leave_claims)
    page = visitor.open_tab(f"/matches/{match}")
    eventually(
        lambda: [url.split("?")[0] for url in streams()] == [f"{visitor.url}/v1/matches/{match}/stream"]
    )
    for each in (player, rival):
        each.move(match, "home")
    expect(page.locator(".match-head")).to_contain_text("Turn 2 of 10")
