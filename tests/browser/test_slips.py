"""No move that the player did not mean, and none lost that they did."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import eventually, play_out, start_match
from tests.support.disputes import audit
from tests.support.table_page import choose, form_of, moves_of, send, small_deck


def middle_of(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def commands_of(visitor):
    sent = []
    visitor.page.on("request", lambda r: r.url.endswith("/commands") and sent.append(r.post_data_json))
    return sent


def hold_one_card(service):
    """A player in a match against a bot, with one card in hand."""
    player = service.player()
    options = {"deck": small_deck(player, 30, group_effects=False)}
    match = start_match(
        [player], "fuksimatrikkeli", ["greedy"], options=options, move_seconds=None, practice_seed="slips"
    )
    while (prompt := player.match(match)["prompt"])["kind"] != "play" or prompt["min"]:
        player.move(match, *prompt["options"][: prompt["max"]])
    return player, match, prompt


def test_a_second_tap_on_play_does_not_pass_the_next_round(visit, service):
    player, match, prompt = hold_one_card(service)
    visitor = visit(player, has_touch=True)
    page, sent = visitor.open_with_time_stopped(f"/matches/{match}"), commands_of(visitor)

    # The question is answered elsewhere, as by the clock, just before the thumb comes down.
    choose(visitor, prompt, *prompt["options"])
    prompt = player.move(match, *prompt["options"])["match"]["prompt"]
    assert prompt["min"] == 0
    page.evaluate("dispatchEvent(new Event('online'))")  # With time stopped, no stream tells of it.
    expect(visitor.button("Pass")).to_be_disabled()
    page.clock.run_for(600)
    expect(visitor.button("Pass")).to_be_enabled()

    choose(visitor, prompt, *prompt["options"])
    thumb = middle_of(visitor.button("Play"))
    page.touchscreen.tap(*thumb)
    expect(visitor.button("Pass")).to_be_visible()
    box = visitor.button("Pass").bounding_box()
    assert box["y"] < thumb[1] < box["y"] + box["height"], "Pass must come under the thumb"
    page.touchscreen.tap(*thumb)
    page.clock.run_for(600)
    assert visitor.stored(f"outbox.{player.id}./v1/matches/{match}/commands") is None
    assert [command["choices"] for command in sent] == [prompt["options"]]

    # Having seen it, the player may pass.
    prompt = player.match(match)["prompt"]
    page.touchscreen.tap(*thumb)
    expect(form_of(visitor, prompt)).to_have_count(0)
    assert moves_of(player, match)[-1]["choices"] == []


def test_a_second_tap_on_the_last_move_does_not_start_a_rematch(visit, service):
    player = service.player()
    over, match = (start_match([player], bots=["greedy"], move_seconds=None) for _ in range(2))
    play_out(over, [player])
    for _ in range(9):
        prompt = player.move(match, "home")["match"]["prompt"]
    visitor = visit(player)
    visitor.open(f"/matches/{over}")
    thumb = middle_of(visitor.button("Play again"))

    # The page is scrolled so that Play is where Play again will come.
    page = visitor.open_with_time_stopped(f"/matches/{match}")
    choose(visitor, prompt, "home")
    page.evaluate("by => scrollBy(0, by)", middle_of(visitor.button("Play Home"))[1] - thumb[1])
    page.mouse.click(*thumb)
    expect(visitor.button("Play again")).to_be_visible()
    assert middle_of(visitor.button("Play again")) == pytest.approx(thumb, abs=15)
    page.mouse.click(*thumb)
    assert visitor.button("Play again").get_attribute("aria-busy") is None
    assert not [url for url in visitor.requested if url.endswith("/rematch")]


def test_a_second_tap_spares_what_has_just_come_but_a_button_that_stays_repeats(visit, service):
    host = service.player()
    match = host.create(seats=6)
    visitor = visit(host)
    page, sent = visitor.open_with_time_stopped(f"/matches/{match}"), commands_of(visitor)

    thumb = middle_of(visitor.button("Take a seat"))
    page.mouse.click(*thumb)
    expect(visitor.button("Leave my seat")).to_be_visible()
    for nudge in (-25, 0, 25):
        page.mouse.click(thumb[0] + nudge, thumb[1])
    page.clock.run_for(600)

    thumb = middle_of(visitor.button("Greedy bot"))
    for bots in (1, 2):
        page.mouse.click(*thumb)
        expect(page.get_by_role("button", name="Unseat")).to_have_count(bots)
        expect(page.locator("[aria-busy]")).to_have_count(0)
    assert [command.get("strategy", command["type"]) for command in sent] == ["join", "greedy", "greedy"]

    # A dialog is not closed by the second tap, nor answered by a held or doubled Enter.
    thumb = middle_of(visitor.button("Call off"))
    page.mouse.dblclick(*thumb)
    expect(visitor.button("Cancel")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.keyboard.press("Enter")
    page.keyboard.down("Enter")
    page.clock.run_for(600)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(visitor.button("Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_move_saved_offline_waits_out_a_pause_and_a_reload(visit, service):
    host, _ = players = service.players(2)
    match = start_match(players, move_seconds=None)
    visitor, prompt = visit(host), host.match(match)["prompt"]
    visitor.expect_errors("ERR_INTERNET_DISCONNECTED|ERR_NETWORK_CHANGED|status of 409")
    page = visitor.open(f"/matches/{match}")
    visitor.context.set_offline(True)
    choose(visitor, prompt, "dronk")
    send(visitor, prompt)
    expect(page.get_by_text("Your move is saved on this device")).to_be_visible()
    host.command(match, "pause")

    with page.expect_response(re.compile("/commands$")) as refused:
        visitor.context.set_offline(False)
    assert refused.value.json()["code"] == "match_paused"
    expect(page.locator(".held-move")).to_contain_text("is sent when play resumes")
    page.reload()
    expect(page.locator(".held-move")).to_be_visible()
    expect(page.locator(".options.idle .chosen")).to_contain_text("Dronk")

    visitor.button("Resume").click()
    assert [move["choices"] for move in eventually(lambda: moves_of(host, match))] == [["dronk"]]
    expect(page.locator(".held-move")).to_have_count(0)
    assert [entry["code"] for entry in audit(host, match, kind="refused")] == ["match_paused"]
