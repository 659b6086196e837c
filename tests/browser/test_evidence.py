"""What a referee reads, and what a ruling is about to do."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.client import eventually, play_out, refused, start_match
from tests.support.disputes import audit, dispute, placed, rule

HELSINKI = "Europe/Helsinki"


def test_a_late_move_reads_as_late_with_its_card_in_local_time_and_in_finnish(visit, service):
    aino = service.player("Aino")
    match = start_match([aino], bots=["greedy"], move_seconds=1)
    missed = eventually(lambda: audit(aino, match, by="clock"))[0]
    refused(aino.attempt(match, "move", prompt=1, choices=["dronk"]), 409, "stale_prompt")
    refused(aino.attempt(match, "join"), 409, "already_seated")
    service.operator.attempt(match, "abort")  # On a slow machine the clock has ended it.
    opened = dispute(aino, match, missed["seq"])
    deadline = datetime.fromisoformat(missed["deadline"]).astimezone(ZoneInfo(HELSINKI))
    local = f"{deadline.hour}.{deadline:%M.%S}"

    page = visit(locale="fi-FI", timezone_id=HELSINKI).open(f"/matches/{match}/replay#{opened['id']}")
    page.get_by_text("Todisteet", exact=True).click()

    log = page.locator(".audit")
    expect(log).to_contain_text(f"oletussiirto: kotiin. Siirtoa ei tullut määräaikaan ({local}) mennessä.")
    expect(log).to_contain_text(
        re.compile(r"Aino yritti tehdä siirron: dronk\. Se tuli [\d,]+\ss myöhässä eikä jäänyt voimaan")
    )
    expect(log).to_contain_text("Ahne botti 1 valitsee")
    expect(page.locator(".lines")).to_contain_text(f"{local} asti")
    assert not re.search(r"UTC|[a-z]_[a-z]|Greedy", page.locator(".disputes").inner_text())
    expect(page.locator(".board")).to_contain_text("Ahne botti 1")


def test_changing_a_ruling_shows_what_it_would_undo_and_a_text_can_be_removed(visit, service):
    aino, eino = service.player("Aino"), service.player("Eino")
    match = start_match([aino, eino], move_seconds=None)
    play_out(match, [aino, eino])
    opened = dispute(aino, match, 9, "Eino Esimerkki cheats.")
    rule(service.operator, opened, "adjust", result=placed((1, 99), (2, 3)))
    played = [
        str(each["score"]) for each in sorted(aino.match(match)["result"], key=lambda each: each["rank"])
    ]
    referee = visit(service.operator)
    page = referee.open(f"/matches/{match}/replay#{opened['id']}")
    outcomes, scores = page.locator(".outcomes"), page.locator(".outcomes .numeric")

    referee.button("Change the ruling").click()
    expect(page.get_by_role("radio", name="Adjust")).to_be_checked()
    expect(outcomes).to_contain_text("The official result stays")
    expect(page.locator(".disagreement")).to_have_count(0)
    page.get_by_label("Score: Eino").fill("100")
    expect(page.locator(".disagreement")).to_contain_text("Eino scores more than Aino")
    page.get_by_role("radio", name="Dismiss").check()
    expect(outcomes).to_contain_text("This undoes the adjustment that is in force.")
    expect(scores).to_have_text(["99", "3", *played])
    page.get_by_role("radio", name="Adjust").check()
    expect(scores).to_have_text(["99", "3", "99", "100"])
    referee.check_fits()
    page.get_by_label("Grounds").fill("The ranks stand.")
    referee.button("Give the ruling").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert aino.match(match)["official_result"] == placed((1, 99), (2, 100))

    referee.button("Remove the text").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Remove the text").click()
    expect(page.locator(".case .filing").first).to_contain_text("The words have been erased.")
    assert len(audit(aino, match, kind="text_removed")) == 1


def test_no_caption_is_cut_off_and_a_moment_can_be_shared(visit, service):
    players = [service.player(f"{'Pitkänimi ' * 9}{number}") for number in range(4)]
    match = start_match(players, move_seconds=None)
    for player in players:
        player.move(match, "work")
    lines = [
        line for told in players[0].get(f"/v1/matches/{match}/replay")["rounds"] for line in told["lines"]
    ]
    longest = max(lines, key=lambda line: len(line["text"]))
    visitor = visit()
    page = visitor.open(f"/matches/{match}/replay#1")
    keys = page.locator(".keys").bounding_box()

    page.get_by_role("slider").fill(str(longest["seq"]))

    expect(page.locator(".caption")).to_have_text(longest["text"])
    assert page.locator(".caption").evaluate("it => it.scrollHeight <= it.clientHeight")
    assert page.locator(".keys").bounding_box() == keys
    visitor.button("Share this moment").click()
    expect(page.get_by_label("Link", exact=True)).to_have_value(
        f"{visitor.url}/matches/{match}/replay#{longest['seq']}"
    )


def test_a_move_that_came_early_or_twice_is_not_called_late(visit, service):
    aino = service.player("Aino")
    match = start_match([aino], bots=["greedy"], move_seconds=None)
    refused(aino.attempt(match, "move", prompt=2, choices=["work"]), 409, "stale_prompt")
    aino.move(match, "home")
    seq = aino.move(match, "home")["receipt"]["seq"]
    refused(aino.attempt(match, "move", prompt=2, choices=["dronk"]), 409, "stale_prompt")

    page = visit(aino).open(f"/matches/{match}/replay#{dispute(aino, match, seq)['id']}")
    page.get_by_text("Evidence", exact=True).click()

    expect(page.locator(".audit .refused")).to_contain_text(
        [
            "Aino tried to move. It did not count: that move had not been asked for yet.",
            "Aino tried to move: dronk. It did not count: they had moved already",
        ]
    )


def test_only_last_place_explains_why_an_absent_seat_is_below_a_lower_score(visit, service):
    aino, eino, _ = players = [service.player(name) for name in ("Aino", "Eino", "Oiva")]
    match = start_match(players, move_seconds=None)
    aino.command(match, "resign")
    play_out(match, players[1:])
    opened = dispute(eino, match)
    rule(service.operator, opened, "adjust", result=placed((3, 99), (1, 20), (2, 10)))
    referee = visit(service.operator)
    page = referee.open(f"/matches/{match}/replay#{opened['id']}")

    referee.button("Change the ruling").click()
    expect(page.locator(".outcomes")).to_contain_text("The official result stays")
    expect(page.locator(".disagreement")).to_have_count(0)
    page.get_by_label("Rank: Aino").fill("2")
    page.get_by_label("Rank: Oiva").fill("3")
    expect(page.locator(".disagreement")).to_contain_text("Aino scores more than Eino")
