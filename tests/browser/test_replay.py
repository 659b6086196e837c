import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, TRICKY_NAME
from tests.support.client import play_out, start_match
from tests.support.disputes import dispute
from tests.support.table_page import small_deck


@pytest.fixture
def played(service):
    players = [service.player(TRICKY_NAME), service.player()]
    options = {"deck": small_deck(players[0], 22)}
    match = start_match(players, "fuksimatrikkeli", options=options, practice_seed="replay")
    play_out(match, players)
    return match, *players


def first_line(client, match, kind, round_number):
    lines = client.get(f"/v1/matches/{match}/replay", round=round_number)["rounds"][0]["lines"]
    return next(line for line in lines if line["type"] == kind)


def expect_event(page, seq):
    expect(page.locator(".frame")).to_have_attribute("data-seq", str(seq))


def test_a_replay_is_scrubbed_stepped_and_seen_from_each_seat(visit, service, played):
    match, player, _ = played
    visitor, move = visit(), first_line(player, match, "move_made", 1)
    page = visitor.open(f"/matches/{match}/replay")
    page.get_by_role("slider").fill(str(move["seq"]))
    expect_event(page, move["seq"])
    expect(page.locator(".caption")).to_have_text(move["text"])
    assert TRICKY_NAME in move["text"]

    hands = page.locator(".holdings li").filter(has=page.locator(".held"))
    expect(hands).to_have_count(2)
    page.get_by_label("Point of view").select_option(label="Kvarkki")
    expect(hands.locator(".holder strong")).to_have_text(["Kvarkki"])
    expect(page.locator(".caption")).to_have_text(f"{TRICKY_NAME} has chosen.")

    visitor.button("Next event").click()
    page.keyboard.press("ArrowRight")
    expect_event(page, move["seq"] + 2)
    page.keyboard.press("Shift+ArrowRight")
    second = player.get(f"/v1/matches/{match}/replay", round=2)["rounds"][0]
    expect_event(page, second["first_seq"])
    expect(page.locator(".chart .series")).to_have_count(2)
    assert [float(score) for score in page.locator(".legend strong").all_inner_texts()] == second["scores"]
    visitor.check_fits()

    expect(page).to_have_url(re.compile(rf"\?as=1#{second['first_seq']}$"))
    page.reload()
    expect_event(page, second["first_seq"])
    expect(page.get_by_label("Point of view")).to_have_value("1")
    expect(visitor.button("Dispute this event")).to_have_count(0)


def test_a_player_disputes_the_event_on_screen_and_a_referee_rules(visit, service, played):
    match, player, _ = played
    award = first_line(player, match, "round_awarded", 2)
    claimant, referee = visit(player), visit(service.operator, viewport=LAPTOP)
    claimant.open(f"/matches/{match}/replay").get_by_role("slider").fill(str(award["seq"]))
    claimant.button("Dispute this event").click()
    claimant.page.get_by_label("What is wrong?").fill(f"{TRICKY_NAME} had more.")
    claimant.button("Send the dispute").click()
    expect(claimant.page.locator(".case")).to_be_focused()
    (opened,) = player.get(f"/v1/matches/{match}/disputes")["disputes"]
    assert (opened["seq"], opened["reason"]) == (award["seq"], f"{TRICKY_NAME} had more.")
    expect(claimant.button("Make a ruling")).to_have_count(0)

    page = referee.open("/")
    page.get_by_role("region", name="Disputes to rule on").get_by_role("link", name=match).click()
    expect_event(page, award["seq"])
    expect(page.locator(".case .words")).to_have_text(opened["reason"])
    page.get_by_text("Evidence", exact=True).click()
    expect(page.locator(".case")).to_contain_text("The record is sound")
    expect(page.locator(".case .disputed")).to_contain_text(award["text"])
    expect(page.locator(".audit")).to_contain_text(f"{TRICKY_NAME} chooses")
    referee.button("Make a ruling").click()
    page.get_by_role("radio", name="Adjust").check()
    for name, rank, score in ((TRICKY_NAME, "1", "99.5"), ("Kvarkki", "2", "3")):
        page.get_by_label(f"Rank: {name}").fill(rank)
        page.get_by_label(f"Score: {name}").fill(score)
    page.get_by_label("Grounds").fill("So it had.")
    referee.button("Give the ruling").click()

    expect(claimant.page.locator(".case .ruling")).to_contain_text("So it had.")
    expect(claimant.page.locator(".result")).to_contain_text("A referee has adjusted this result.")
    official = player.match(match)["official_result"]
    assert [(placing["rank"], placing["score"]) for placing in official] == [(1, 99.5), (2, 3)]


def test_the_replay_of_a_running_match_keeps_secrets_until_the_end(visit, service):
    player, rival = service.players(2)
    match = start_match([player, rival], move_seconds=None)
    seq = rival.move(match, "dronk")["receipt"]["seq"]
    dispute(rival, match, seq, "I meant to work.")
    visitor = visit(player)
    page = visitor.open(f"/matches/{match}/replay")
    expect(page.locator(".caption")).to_have_text("Fuksi 1 has chosen.")
    expect(page.locator(".case")).to_contain_text("Withheld until the match has ended.")
    expect(page.get_by_label("Point of view")).to_have_count(0)
    expect(visitor.button("Record")).to_have_count(0)

    play_out(match, [player, rival])
    expect(page.locator(".case .words")).to_have_text("I meant to work.")
    expect(visitor.button("Record")).to_be_visible()
    expect_event(page, player.match(match)["seq"])
