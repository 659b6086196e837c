"""What the real pages cost a full room, as seen on the wire."""

import asyncio
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.bench.phones import Phone
from tests.bench.wire import Browser
from tests.support.client import accepted, eventually
from tests.support.table_page import answer, form_of, moves_of
from tests.support.tap import Tap
from tests.support.tournaments import Desk, play_table


@pytest.fixture
def tap(service):
    with closing(Tap(service)) as tap:
        yield tap


def kinds(asked):
    """Ids and positions in streams differ between two phones."""
    return Counter(
        re.sub(r"\b[mpt]_\w+|(?<=after=)(?!now)[^&]+", "_", f"{method} {path}") for method, path in asked
    )


def streams_of(asked, name):
    return sum(f"/{name}/stream" in path for _, path in asked)


def test_the_benchmarks_phone_asks_for_just_what_the_pages_do(tap, visit, service):
    """They sit at one table. Two others keep them in step, by moving first and last."""
    desk = Desk(service.player(), mode="online", away_after=2)
    person, modelled, first, last = desk.seat_players(service, 4).values()
    real, wire = visit(person, tap, secure=True), Browser(service.port, modelled.token)
    model = Phone(wire, desk.id, think=lambda: 0)

    async def evening():
        with closing(wire):
            async with asyncio.timeout(120):
                await model.play_round()
                async with model.own_tab(lambda table: table["status"] != "playing") as found:
                    await found

    def both_follow(name, times):
        eventually(lambda: min(streams_of(tap.asked, name), streams_of(wire.asked, name)) >= times)

    page = real.open(f"/tournaments/{desk.id}")
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(asyncio.run, evening())
        both_follow("mine", 1)
        both_follow("feed", 1)
        match = desk.start_round()[0]["match"]
        eventually(lambda: streams_of(wire.asked, "docket"))
        real.button("Go to my match").click()
        both_follow("docket", 1)
        first.command(match, "join")
        last.command(match, "join")
        turns = 0
        while prompt := first.match(match)["prompt"]:
            turns += 1
            expect(form_of(real, prompt)).to_be_visible()
            first.command(match, "move", prompt=prompt["id"], choices=prompt["options"][:1])
            own = person.match(match)["prompt"]
            answer(real, own, own["options"][0])
            eventually(lambda: len(model.seconds["move"]) == turns)  # noqa: B023
            own = last.match(match)["prompt"]
            last.command(match, "move", prompt=own["id"], choices=own["options"][:1])
        expect(page.locator(".record-check h2")).to_have_text("Checked on this device")
        page.locator(".result a.primary").click()
        expect(page.locator(".own-outcome")).to_be_visible()
        playing.result()
    both_follow("mine", 2)
    both_follow("feed", 3)

    assert kinds(tap.asked) == kinds(wire.asked)
    asked = kinds(tap.asked)
    assert asked["GET /v1/matches/_"] <= turns + 3  # One is for the commitment, before the join.
    assert asked["GET /v1/keys?limit=1000"] == 1
    for player in (person, modelled):
        assert ["signature" in move for move in moves_of(player, match)] == [True] * turns
    assert [each for each in asked if "replay" in each] == [
        f"GET /v1/matches/_/replay?round={turn + 1}&lang=en" for turn in range(turns)
    ]


def test_a_phone_on_its_own_tab_receives_under_60_kb_while_20_other_tables_report(tap, visit, service):
    desk = Desk(service.player(), table_size=2)
    ((own, player),) = desk.seat_players(service, 1).items()
    desk.import_names([f"Hinaaja {number}" for number in range(299)])
    others = [table for table in desk.start_round() if own not in table["entrants"]][:20]
    page = visit(player, tap).open(f"/tournaments/{desk.id}")
    eventually(lambda: streams_of(tap.asked, "mine") and streams_of(tap.asked, "feed"))
    received, asked = tap.received, len(tap.asked)
    for table in others:
        accepted(desk.report(1, table))
    (rank,) = (each["rank"] for each in desk.get("/standings")["standings"] if each["entrant"] == own)
    expect(page.locator(".figures")).to_contain_text(f"{rank} / 300")
    assert rank > 20
    assert tap.asked[asked:] == []
    assert 0 < tap.received - received < 60_000


def test_a_spectator_lands_on_the_tables_and_fetches_only_what_that_tab_shows(tap, visit, service):
    desk = Desk(service.player())
    desk.import_names(8)
    early = visit().open(f"/tournaments/{desk.id}")
    early.get_by_label("Your name").fill("Kvark")
    table, _ = desk.start_round()
    page = visit(node=tap).open(f"/tournaments/{desk.id}")
    expect(page.locator(".table-card")).to_have_count(2)
    accepted(desk.report(1, table, [41, 3, 2, 1]))
    expect(page.locator(".table-card").first).to_contain_text("41")
    assert not [path for _, path in tap.asked if "standings" in path]
    expect(early.get_by_role("link", name="Take part")).to_have_attribute("aria-current", "page")
    page.get_by_role("link", name="Standings").click()
    expect(page.locator(".standings tbody tr")).to_have_count(8)


def test_every_open_page_of_a_match_learns_of_a_changed_official_result(visit, service):
    desk = Desk(service.player(), mode="online", table_size=2)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    play_table(table, players)
    eventually(lambda: desk.table(1, 1)["result"])
    pages = [
        visit(client).open(f"/matches/{table['match']}{part}")
        for client in (None, players[table["entrants"][0]])
        for part in ("", "/replay")
    ]
    accepted(desk.report(1, table, [77, 78]))
    for page in pages:
        expect(page.locator(".result")).to_contain_text("An official has entered this result")


def test_a_desk_opened_during_a_final_knows_who_is_next_in_line(visit, service):
    desk = Desk(service.player(), rounds=1)
    desk.import_names(8)
    desk.play_paper_round()
    desk.command("cut")
    desk.command("start_round")
    names = [line["name"] for line in desk.get("/standings")["standings"]]
    host = visit(desk.host)
    page = host.open(f"/tournaments/{desk.id}")
    host.button("Change seats").click()
    host.button(names[0]).click()
    expect(page.locator(".unseated button").first).to_have_text(names[4])
