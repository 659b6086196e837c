import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, TRICKY_NAME
from tests.support.client import play_out, start_match
from tests.support.node import kiltis
from tests.support.table_page import (
    answer,
    choose,
    download,
    form_of,
    match_on_screen,
    moves_of,
    send,
    small_deck,
)
from tests.support.tournaments import Desk

PROMPT_KINDS = {"play", "discard", "group_effect", "target", "card", "vote"}
EFFECTS = [
    *({"kind": kind} for kind in ("steal", "peek", "recover", "poach")),
    {"kind": "discard", "amount": 1},
    {"kind": "bonus", "amount": 3, "when": "now"},
    {"kind": "emphasise", "attribute": "pohina", "when": "now"},
    {"kind": "lowest_wins", "when": "next_round"},
]


def expect_result(visitor, match):
    rows = sorted(match["result"], key=lambda placing: placing["rank"])
    ranking = visitor.page.locator(".result .ranking")
    expect(ranking.locator(".name")).to_have_text([match["seats"][row["seat"]]["name"] for row in rows])
    shown = ranking.locator(".numeric").all_inner_texts()
    assert [float(score.replace(",", ".")) for score in shown] == [row["score"] for row in rows]


@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_two_browsers_finish_a_game_with_a_reload_and_the_downloads_verify(visit, service, tmp_path, game):
    players = [service.player(TRICKY_NAME), service.player()]
    options = {"deck": small_deck(players[0], 22)} if game == "fuksimatrikkeli" else {}
    match = start_match(players, game, options=options, move_seconds=None, practice_seed="two browsers")
    phone, laptop = visitors = [visit(players[0]), visit(players[1], viewport=LAPTOP, locale="fi-FI")]
    for visitor in visitors:
        visitor.open(f"/matches/{match}")

    chance, chosen = random.Random(0), [[], []]
    while (ended := service.spectator.match(match))["status"] == "running":
        for seat, player in enumerate(players):
            if prompt := player.match(match)["prompt"]:
                chosen[seat].append(chance.sample(prompt["options"], 1))
                answer(visitors[seat], prompt, *chosen[seat][-1])
                if seat == 0 and len(chosen[0]) == 3:
                    phone.page.reload()
                    expect(phone.page.locator(".board .mine")).to_contain_text(TRICKY_NAME)
                    phone.check_fits()

    assert len(chosen[0]) > 3
    assert [[move["choices"] for move in moves_of(player, match)] for player in players] == chosen
    expect_result(phone, ended)
    expect_result(laptop, ended)
    expect(phone.page.locator(".record-check")).to_contain_text(f"as you made them ({len(chosen[0])})")
    expect(phone.page.locator(".record-check")).to_contain_text("a practice match's dice were never secret")
    expect(laptop.page.locator(".record-check h2")).to_have_text("Tarkistettu tällä laitteella")
    phone.check_fits()

    receipts = download(phone, f"Receipts ({len(chosen[0])})", tmp_path)
    phone.page.get_by_role("link", name="Watch the replay").click()
    record = download(phone, "Record", tmp_path)
    assert len(json.loads(receipts.read_text())) == len(chosen[0])
    key = service.spectator.get("/v1/keys")["keys"][0]["key"]
    options = ["--key", key, "--receipt", receipts.name]  # no commitment binds a practice match
    program, *arguments = phone.page.locator("pre").inner_text().split()
    assert (program, arguments) == ("kiltis", ["verify", record.name, *options])
    verdict = kiltis(*arguments, cwd=tmp_path)
    assert verdict.returncode == 0, verdict.stdout + verdict.stderr
    assert f"{len(chosen[0])} receipts" in verdict.stdout


def eager_choices(prompt):
    """Every effect card and one fuksi, or else the last of the options."""
    options = prompt["options"]
    if prompt["kind"] != "play":
        return options[-prompt["max"] :]
    return [card for card in options if card[0] == "e"] + [card for card in options if card[0] == "f"][:1]


def test_every_kind_of_prompt_is_answered_and_the_running_total_is_the_services(visit, service):
    players = [service.player(TRICKY_NAME) for _ in range(3)]
    options = {"deck": small_deck(players[0], 18, EFFECTS), "deck_end": "vote"}
    # With this seed the first seat is asked every kind of question within three rounds.
    match = start_match(players, "fuksimatrikkeli", options=options, move_seconds=None, practice_seed="4")
    visitor = visit(players[0])
    page = visitor.open(f"/matches/{match}")

    kinds, chosen, totals = set(), [], []
    while kinds != PROMPT_KINDS:
        assert service.spectator.match(match)["status"] == "running", f"only {kinds} were asked"
        if prompt := players[0].match(match)["prompt"]:
            kinds.add(prompt["kind"])
            chosen.append(eager_choices(prompt))
            choose(visitor, prompt, *chosen[-1])
            expect(form_of(visitor, prompt).locator("[aria-pressed=true]")).to_have_count(len(chosen[-1]))
            assert not re.search("undefined|null|NaN|object", page.locator("main").inner_text())
            if prompt["kind"] == "play":
                totals.append(int(page.locator(".total strong").inner_text()))
            visitor.check_fits()
            send(visitor, prompt)
            expect(form_of(visitor, prompt)).to_have_count(0)
        for other in players[1:]:
            if prompt := other.match(match)["prompt"]:
                other.move(match, *eager_choices(prompt))

    assert [move["choices"] for move in moves_of(players[0], match)] == chosen
    counts = [event["data"] for event in players[0].events(match) if event["type"] == "total_counted"]
    assert totals == [count["total"] for count in counts if count["seat"] == 0]


def test_a_spectator_sees_who_has_moved_and_what_happened_but_no_hand(visit, service):
    first, second = players = [service.player(TRICKY_NAME), service.player()]
    match = start_match(players, "fuksimatrikkeli", options={"deck": small_deck(first)}, move_seconds=None)
    page = visit().open(f"/matches/{match}")
    expect(page.get_by_text("You are watching")).to_be_visible()
    expect(page.get_by_role("img", name="is choosing")).to_have_count(2)

    first.move(match, first.match(match)["prompt"]["options"][0])
    expect(page.locator(".owner", has_text=TRICKY_NAME).get_by_role("img", name="is ready")).to_be_visible()
    expect(page.get_by_role("heading", name="Waiting for Kvarkki")).to_be_visible()
    expect(page.locator(".fuksi-card")).to_have_count(1)  # the centre

    second.move(match, second.match(match)["prompt"]["options"][0])
    expect(page.locator(".plays .fuksi-card")).to_have_count(2)
    page.get_by_text("Why: the sums").click()
    lines = service.spectator.get(f"/v1/matches/{match}/replay", round=1)["rounds"][0]["lines"]
    for line in (line for line in lines if line["type"] in ("total_counted", "round_awarded")):
        expect(page.locator(".story")).to_contain_text(line["text"])


def test_turns_are_played_by_keyboard_and_focus_is_never_lost(visit, service):
    visitor = visit(viewport=LAPTOP)
    page = visitor.open("/")

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(12):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {target}")

    tab_to(visitor.button("Play against bots").first)
    page.keyboard.press("Enter")
    match = match_on_screen(visitor)
    for turn, card in enumerate(["Work", "Dronk"], 1):
        tab_to(visitor.button(re.compile(f"^{card}: ")))
        page.keyboard.press("Space")
        expect(page.locator(":focus")).to_have_attribute("aria-pressed", "true")
        tab_to(visitor.button(f"Play {card}"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name=f"What happened in turn {turn}")).to_be_visible()
        expect(page.get_by_role("heading", name="Choose a card")).to_be_focused()
    expect(page.locator("#announcements")).to_contain_text("The cards are turned over")

    tab_to(visitor.button("Resign"))
    page.keyboard.press("Enter")
    expect(visitor.button("Cancel")).to_be_focused()
    page.keyboard.press("Escape")
    expect(visitor.button("Resign")).to_be_focused()
    reveals = [
        event["data"] for event in service.spectator.events(match) if event["type"] == "cards_revealed"
    ]
    assert [reveal["plays"][0]["cards"] for reveal in reveals] == [["work"], ["dronk"]]


def test_the_clock_is_the_servers_and_the_host_can_stop_it(visit, service):
    host, guest = service.players(2)
    match = start_match([host, guest], move_seconds=7200)
    visitor = visit(host)
    visitor.page.clock.set_system_time("2001-01-01")
    page = visitor.open(f"/matches/{match}")
    expect(page.locator(".clock")).to_have_text(re.compile(r"^(2:00:00|1:5\d:\d\d)$"))

    visitor.button("Pause").click()
    expect(page.locator(".notice")).to_contain_text("The host has paused the match.")
    expect(page.locator(".clock, button.option")).to_have_count(0)
    visitor.button("Resume").click()
    answer(visitor, host.match(match)["prompt"], "home")
    expect(page.locator(".options.idle .chosen")).to_contain_text("Home")


def test_at_a_table_of_twelve_the_last_seat_sees_its_cards_and_motivation(visit, service):
    players = [service.player("W" * 100) for _ in range(12)]
    match = start_match(players, move_seconds=None)
    visitor = visit(players[-1])
    page = visitor.open(f"/matches/{match}")
    for size in (visitor.page.viewport_size, LAPTOP):
        page.set_viewport_size(size)
        expect(page.locator(".corner").get_by_role("img", name="Motivation 3 of 5")).to_be_in_viewport()
        expect(page.locator("button.option").first).to_be_in_viewport(ratio=1)
        visitor.check_fits()


def test_resigning_asks_first_and_bots_give_a_rematch(visit, service):
    player = service.player()
    match = start_match([player], bots=["random", "greedy"], move_seconds=300)
    visitor = visit(player)
    page = visitor.open(f"/matches/{match}")
    visitor.button("Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".ranking li").last).to_contain_text("resigned")

    visitor.button("Play again").click()
    expect(page.get_by_role("heading", name="Choose a card")).to_be_visible()
    again = player.match(match_on_screen(visitor))
    assert again["id"] != match
    assert ([seat["bot"] for seat in again["seats"]], again["move_seconds"]) == (
        [None, "random", "greedy"],
        300,
    )


def test_a_tournaments_table_seats_its_entrant_and_leads_back(visit, service):
    desk = Desk(service.player(), name=TRICKY_NAME, mode="online")
    players = desk.seat_players(service, 3)
    (table,) = desk.start_round()
    me, other, leaver = (players[entrant] for entrant in table["entrants"])
    visitor = visit(me)
    page = visitor.open(f"/matches/{table['match']}")
    expect(page.locator(".tournament-link")).to_have_text(f"{TRICKY_NAME} · round 1, table 1")
    visitor.button("Take a seat").click()
    expect(page.locator(".places .mine")).to_be_visible()
    for player in (other, leaver):
        player.command(table["match"], "join")

    desk.command("withdraw", entrant=table["entrants"][2])
    expect(page.locator(".student").last).to_contain_text("withdrew")
    play_out(table["match"], [me, other])
    expect(page.get_by_role("link", name="Back to the tournament")).to_be_visible()
