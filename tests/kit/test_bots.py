import json
import random
import shutil
import sys
import time
from collections import Counter
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from kiltis_service.public import verify_record
from tests.support.client import any_choices, eventually, start_match
from tests.support.feed import aborted_lobby
from tests.support.postgres import sql
from tests.support.signing import Pen
from tests.support.tournaments import Desk, join_table
from tests.support.unreliable import unreliable_way

KIT = Path(__file__).parents[2] / "openapi"
COMMANDS = {"python": [sys.executable, KIT / "bot.py"], "javascript": ["node", KIT / "bot.mjs"]}
STREAM = "/v1/feed/stream"


@pytest.fixture(params=COMMANDS)
def start_bot(request, start):
    if not shutil.which(COMMANDS[request.param][0]):
        pytest.skip("Node is not installed")
    return lambda url, target, player=None, secret="": start(
        *COMMANDS[request.param],
        url,
        target,
        KILTIS_TOKEN=player.token if player else "",
        KILTIS_PLAYER_SECRET=secret,
    )


def requests_to(service):
    """How many each route has had, but for the one that tells."""
    counts = Counter()
    for family in text_string_to_metric_families(service.spectator.request("GET", "/metrics").text):
        for sample in family.samples:
            if sample.name == "kiltis_request_seconds_count" and "/metrics" not in sample.labels["route"]:
                counts[sample.labels["route"].split()[-1]] += int(sample.value)
    return counts


def waiting(service, start_bot, *arguments):
    """A bot that has got as far as its stream."""
    before, bot = requests_to(service), start_bot(*arguments)
    eventually(lambda: (requests_to(service) - before)[STREAM] or bot.poll() is not None)
    assert bot.poll() is None, bot.communicate()
    return bot


def finished(bot, service):
    """The bot's match, once it is known that the bot reported the true result and made all its own moves."""
    output, errors = bot.communicate(timeout=120)
    assert bot.returncode == 0, errors
    return played(output, service)


def played(report, service):
    told = json.loads(report)
    match = service.spectator.match(told["id"])
    assert (match["status"], match["result"]) == ("finished", told["result"])
    moves = [event["data"] for event in service.spectator.events(told["id"]) if event["type"] == "move_made"]
    assert {move["by"] for move in moves if move["seat"] == told["you"]} == {"player"}
    return match


@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_a_bot_signs_up_and_plays_either_game_with_entropy_and_signed_moves(service, start_bot, game):
    pen = Pen("bot")
    output, errors = start_bot(service.url, game, secret=pen.secret).communicate(timeout=120)
    match = played(output, service)
    assert errors == f"Verify {match['id']} with --commitment {match['commitment']} --player-key {pen.key}\n"
    verdict = verify_record(service.spectator.get(f"/v1/matches/{match['id']}/record"), player_keys=pen.key)
    assert (match["game"], verdict.sound, verdict.checked.signed_moves > 0) == (game, True, True)
    assert service.spectator.events(match["id"])[2]["data"]["entropy_hash"]


def test_on_the_standard_library_alone_the_python_bot_plays_unsigned(service, start):
    bot = start(sys.executable, "-S", KIT / "bot.py", service.url, "insinooriksi")
    output, errors = bot.communicate(timeout=120)
    assert "pip install pynacl" in errors
    assert [seat["key"] for seat in played(output, service)["seats"]] == [None, None]


def test_a_bot_stops_with_the_reason_when_retrying_cannot_help(service, start_bot):
    bot = start_bot(service.url.removeprefix("http://"), start_match(service.players(2)))
    assert "Join another match" in bot.communicate(timeout=60)[1]
    assert bot.returncode == 1
    assert (
        "64 hex digits" in start_bot(service.url, "insinooriksi", secret="wappu").communicate(timeout=60)[1]
    )


def test_a_bot_plays_through_lost_replies_refusals_and_a_cut_stream(service, start_bot):
    host, replies = service.player(), []
    match = host.create(move_seconds=None)
    host.command(match, "add_bot", strategy="random")

    def unavailable(send):
        problem = {"code": "overloaded", "detail": "Busy."}
        return httpx.Response(503, json=problem, headers={"retry-after": "0"})

    def lose_the_reply(send):
        replies.append(send().json())

    def pass_on(send):
        replies.append((reply := send()).json())
        return reply

    def pause_first(send):
        host.command(match, "pause")
        reply = pass_on(send)
        host.command(match, "resume")
        return reply

    def answer_from_elsewhere_first(send):
        send(without="idempotency-key")
        return pass_on(send)

    mishaps = [unavailable, lose_the_reply, pass_on, pause_first, answer_from_elsewhere_first]
    with unreliable_way(service.url, mishaps) as url:
        finished(start_bot(url, match), service)
    lost, repeated, paused, stale = replies
    assert lost["receipt"] == repeated["receipt"]
    assert (paused["code"], stale["code"]) == ("match_paused", "stale_prompt")


def test_a_bot_plays_on_after_it_and_then_the_service_are_killed_and_the_feed_is_restored(
    own_service, start_bot
):
    opponent, owner = own_service.players(2)
    match, chance = opponent.create(), random.Random(0)
    opponent.command(match, "join")

    def waits_for_the_opponent_only():
        view = opponent.match(match)
        return view if view["status"] != "open" and not view["seats"][1]["waiting"] else None

    def play(turns):
        """The bot cannot get ahead of its opponent, so each kill is sure to come mid-match."""
        for _ in range(turns):
            if prompt := eventually(waits_for_the_opponent_only)["prompt"]:
                opponent.move(match, *any_choices(prompt, chance))

    first = start_bot(own_service.url, match, owner)
    play(1)
    first.kill()
    second = waiting(own_service, start_bot, own_service.url, match, owner)
    play(2)
    own_service.restart()
    play(1)
    eventually(lambda: requests_to(own_service)[STREAM])
    # As after a restore, the feed no longer has the notice that the bot resumes from.
    sql(own_service.database_url, "ALTER TABLE notices DISABLE TRIGGER USER")
    sql(own_service.database_url, "UPDATE notices SET tag = '00000000'")
    aborted_lobby(opponent)
    eventually(lambda: requests_to(own_service)["/v1/feed"])  # for a new cursor
    assert opponent.match(match)["status"] == "running"
    while opponent.match(match)["status"] == "running":
        play(1)
    finished(second, own_service)


def test_a_waiting_bot_asks_nothing_and_plays_only_its_own_match(service, start_bot):
    host, owner = service.players(2)
    match, elsewhere = host.create(), start_match([host, owner])
    bot = waiting(service, start_bot, service.url, match, owner)
    before = requests_to(service)
    time.sleep(1.2)
    assert requests_to(service) == before

    host.command(match, "add_bot", strategy="random")
    bot.wait(120)
    asked = requests_to(service) - before
    del asked["/v1/matches/{match_id}/commands"]
    assert asked == {"/v1/feed": 1, "/v1/matches/{match_id}": 1}  # the last look, for the result
    finished(bot, service)
    assert owner.match(elsewhere)["prompt"]


def test_a_bot_learns_of_an_ending_that_came_while_its_stream_was_cut_or_it_was_down(service, start_bot):
    host, owner = service.players(2)
    match = host.create()
    with unreliable_way(service.url, []) as url:
        bot = waiting(service, start_bot, url, match, owner)
        host.command(match, "abort")
        bot.wait(30)
    for each in (bot, start_bot(service.url, match, owner)):
        assert json.loads(each.communicate(timeout=30)[0]) == {"id": match, "you": 0, "result": None}
        assert each.returncode == 0


def test_a_bot_whose_tournament_seat_has_passed_on_stops_when_the_match_ends(service, start_bot):
    desk = Desk(service.player(), mode="online", table_size=2)
    players = desk.seat_players(service, 2)
    (table,) = desk.start_round()
    bot = waiting(service, start_bot, service.url, table["match"], join_table(table, players)[0])
    desk.command("reissue_invite", entrant=table["entrants"][0])
    desk.host.command(table["match"], "abort")
    assert json.loads(bot.communicate(timeout=30)[0]) == {"id": table["match"], "you": None, "result": None}


def test_an_invited_bot_plays_at_every_table_on_one_connection(service, start_bot):
    host, owner, other = service.players(3)

    def invitation():
        match = host.create(seats=3, invite=[owner.id])
        host.command(match, "decline")
        for _ in range(2):
            host.command(match, "add_bot", strategy="random")
        return match

    desk = Desk(host, mode="online", table_size=2, sign_up="open")
    desk.command("enter", by=owner)
    desk.command("add_bot", count=1)
    earlier, before = invitation(), requests_to(service)
    bot = waiting(service, start_bot, service.url, "invited", owner.with_scope("play"))
    only_hosted = owner.create(invite=[other.id])
    later, (table,) = invitation(), desk.start_round()
    reports = [bot.stdout.readline() for _ in range(3)]

    asked = requests_to(service) - before
    assert (asked[STREAM], asked["/v1/me"], asked["/v1/feed"]) == (1, 1, 1)
    assert {played(report, service)["id"] for report in reports} == {earlier, later, table["match"]}
    assert (owner.match(only_hosted)["you"], bot.poll()) == (None, None)
