import re
import shutil

import pytest
from playwright.sync_api import expect

from kiltis_domain.match.ranking import rounded
from tests.support.browser import TRICKY_NAME
from tests.support.client import play_out, start_match
from tests.support.disputes import dispute, rule
from tests.support.table_page import small_deck


def numbers(cells):
    return [float(re.sub(r"[\s%]", "", text).replace("−", "-")) for text in cells.all_inner_texts()]


def test_a_loser_goes_from_the_table_to_the_analysis_and_on_to_the_costliest_turn(visit, service):
    rival, loser = service.player(), service.player(TRICKY_NAME)
    match = start_match([rival, loser], practice_seed="tuuri", move_seconds=None)
    visitor = visit(loser)
    for turn in range(10):
        if turn == 9:
            page = visitor.open(f"/matches/{match}")
            expect(page.get_by_role("link", name="Was it luck?")).to_have_count(0)
        rival.move(match, "work" if turn % 2 else "dronk")
        loser.move(match, "dronk" if turn % 4 == 0 else "home")
    analysis = loser.get(f"/v1/matches/{match}/analysis")
    assert analysis["final_chances"] == [1, 0]

    page.get_by_role("link", name="Was it luck?").click()
    own = page.locator(".analysis .luck li").first
    expect(own).to_contain_text(TRICKY_NAME)
    expect(own).to_contain_text(analysis["seats"][1]["text"])
    expect(own).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("region", name="Was it luck?")).to_be_focused()

    expect(page.locator(".swings h2")).to_have_text(f"Chance of winning: {TRICKY_NAME}")
    expect(page.get_by_role("img", name="chance of winning").locator(".point")).to_have_count(10)
    starts, choices, dice = (numbers(page.locator(f".swings td.numeric:nth-child({n})")) for n in (2, 3, 4))
    assert starts == [int(100 * each["win_chances"][1] + 0.5) for each in analysis["rounds"]] + [0]
    for shown, part in ((choices, "choice"), (dice, "dice")):
        assert shown == [float(rounded(100 * each["swing"][part][1], 1)) for each in analysis["rounds"]]
    assert any(dice)
    causes, totals = numbers(page.locator(".causes dd")), analysis["seats"][1]["swings"]
    assert causes == [
        float(rounded(100 * totals[cause], 1))
        for cause in ("dice", "guesses", "own_choices", "rival_choices")
    ]
    assert sum(causes) == pytest.approx(-50, abs=0.2)
    if shutil.which("npm"):
        visitor.check_accessible()

    worst = analysis["costliest"][0]
    page.locator(".costliest button").filter(has_text=worst["text"]).first.click()
    expect(page.locator(".frame")).to_have_attribute("data-seq", str(worst["seq"]))
    expect(page.locator(".caption")).to_be_in_viewport()
    visitor.button(re.compile("^Turn 7[^·]*$")).click()
    expect(page.locator(".caption")).to_have_text("Turn 7 begins.")


def test_luck_comes_to_the_replay_and_the_evidence_only_at_the_end_in_finnish_too(visit, service):
    players = service.players(2)
    match = start_match(
        players, "fuksimatrikkeli", options={"deck": small_deck(players[0])}, move_seconds=None
    )
    opened = dispute(players[0], match)
    visitor = visit(players[0], locale="fi-FI")
    page = visitor.open(f"/matches/{match}/replay")
    page.locator(".case summary").first.click()
    expect(page.locator(".case .story").first).to_be_visible()
    expect(page.locator(".luck")).to_have_count(0)
    assert not any("analysis" in url for url in visitor.requested)

    play_out(match, players)
    texts = [seat["text"] for seat in players[0].get(f"/v1/matches/{match}/analysis", lang="fi")["seats"]]
    expect(page.get_by_role("region", name="Oliko se tuuria?").locator(".luck p")).to_contain_text(texts)
    expect(page.locator(".case .luck p")).to_contain_text(texts)
    expect(page.locator(".swings")).to_have_count(0)

    rule(service.operator, opened, "void")
    expect(page.locator(".analysis .notice")).to_contain_text("sellaisena kuin se pelattiin")


def test_an_analysis_that_did_not_come_can_be_asked_for_again(visit, service):
    player = service.player()
    match = start_match([player], bots=["random"])
    player.command(match, "resign")
    visitor = visit()
    visitor.expect_errors("analysis")
    visitor.page.route(
        "**/analysis?*", lambda route: route.fulfill(status=404, json={"code": "internal"}), times=1
    )
    page = visitor.open(f"/matches/{match}/replay#analysis")
    page.locator(".analysis").get_by_role("button", name="Try again").click()
    expect(page.locator(".causes div").last).to_have_text("Timeouts and leaving−50")
