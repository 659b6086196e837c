import json

import pytest
from playwright.sync_api import expect

from tests.support.client import start_match
from tests.support.table_page import answer, choose, form_of, moves_of, send


@pytest.fixture
def table(service):
    players = service.players(2)
    return start_match(players, move_seconds=None), *players


@pytest.mark.parametrize("status", [500, 503])
def test_a_failed_send_is_retried_under_its_key_and_takes_effect_once(visit, table, status):
    match, player, _ = table
    visitor, keys, lost = visit(player), [], []
    visitor.expect_errors(f"ERR_FAILED|{status}")

    def mishaps(route):
        request = route.request
        keys.append(request.headers["idempotency-key"])
        if len(keys) == 1:
            route.fulfill(status=status, body="A proxy's own page")
        elif len(keys) == 2:
            lost.append(player.post(f"/v1/matches/{match}/commands", request.post_data_json, key=keys[-1]))
            route.abort()
        else:
            route.continue_()

    visitor.page.route("**/commands", mishaps)
    visitor.open(f"/matches/{match}")
    answer(visitor, player.match(match)["prompt"], "work")

    expect(visitor.button("Receipts (1)")).to_be_visible()
    assert keys == [keys[0]] * 3
    assert visitor.stored(f"receipts.{match}") == [lost[0]["receipt"]]
    assert [move["choices"] for move in moves_of(player, match)] == [["work"]]


def test_a_move_that_has_not_got_through_outlives_a_reload(visit, table):
    match, player, _ = table
    visitor, prompt = visit(player), player.match(match)["prompt"]
    visitor.expect_errors("ERR_FAILED")
    page = visitor.open(f"/matches/{match}")
    page.route("**/commands", lambda route: route.abort())
    choose(visitor, prompt, "dronk")
    with page.expect_request("**/commands") as first:
        send(visitor, prompt)
    expect(page.get_by_text("Your move is saved on this device")).to_be_visible()
    key = first.value.headers["idempotency-key"]

    page.goto("about:blank")
    page.unroute("**/commands")
    assert moves_of(player, match) == []
    with page.expect_request("**/commands") as second:
        visitor.open(f"/matches/{match}")
    expect(page.locator(".options.idle .chosen")).to_contain_text("Dronk")
    assert second.value.headers["idempotency-key"] == key
    assert [move["choices"] for move in moves_of(player, match)] == [["dronk"]]


def test_a_phone_that_goes_offline_says_so_and_catches_up(visit, table):
    match, player, rival = table
    visitor = visit(player)
    visitor.expect_errors("ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED")
    with visitor.page.expect_response("**/stream?*"):
        page = visitor.open(f"/matches/{match}")
    visitor.context.set_offline(True)
    expect(page.locator(".offline")).to_contain_text("this page keeps trying")
    for each in (player, rival) * 3:
        each.move(match, "home")
    expect(page.locator(".match-head")).to_contain_text("Turn 1 of 10")

    visitor.context.set_offline(False)
    expect(page.get_by_role("heading", name="What happened in turn 3")).to_be_visible()
    expect(page.locator(".offline")).to_be_empty()
    answer(visitor, player.match(match)["prompt"], "work")
    assert moves_of(player, match)[-1]["choices"] == ["work"]


def test_a_move_made_while_the_page_loads_is_not_missed(visit, table):
    match, player, rival = table
    before = player.move(match, "home")["match"]
    rival.move(match, "home")
    visitor = visit(player)
    # The reply about the match was written before the rival's move, and the list of events after it.
    visitor.page.route(
        f"**/v1/matches/{match}", lambda route: route.fulfill(body=json.dumps(before)), times=1
    )
    visitor.open(f"/matches/{match}")
    expect(form_of(visitor, player.match(match)["prompt"])).to_be_visible()


def test_a_page_that_cannot_load_says_so_and_comes_by_itself(visit, table):
    match, player, _ = table
    visitor = visit(player)
    visitor.expect_errors("ERR_FAILED")
    visitor.page.route("**/v1/**", lambda route: route.abort())
    page = visitor.open(f"/matches/{match}")
    expect(page.get_by_role("alert")).to_contain_text("Check your network")
    page.unroute("**/v1/**")
    expect(page.get_by_role("heading", name="Choose a card")).to_be_visible()
