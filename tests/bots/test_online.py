import json
import shlex
import stat
from pathlib import Path

import httpx
import pytest

from tests.support.client import Client, eventually
from tests.support.node import Running, kiltis
from tests.support.postgres import sql
from tests.support.tournaments import Desk
from tests.support.unreliable import unreliable_way

EXAMPLES = Path(__file__).parents[2] / "examples"
EXAMPLE = str(EXAMPLES / "insinooriksi.py")


@pytest.fixture
def start_bot(tmp_path):
    started = []

    def start_bot(file, url, *more, player=None):
        env = {"KILTIS_TOKEN": player.token} if player else {"KILTIS_BOT_DIR": str(tmp_path / "accounts")}
        more = ("--url", url, *more) if url else more
        started.append(Running("bot", file, *more, env=env, cwd=tmp_path))
        return started[-1]

    yield start_bot
    for bot in started:
        bot.process.kill()


def finished(bot, status=0):
    assert bot.process.wait(120) == status, bot.stderr
    assert "Traceback" not in bot.stderr
    return bot.stdout


def lobby(host, game="insinooriksi", **fields):
    match = host.create(game, **fields)
    host.command(match, "add_bot", strategy="random")
    return match


def moves(client, match, seat):
    events = client.events(match)
    return [each["data"] for each in events if each["type"] == "move_made" and each["data"]["seat"] == seat]


@pytest.mark.parametrize("game", ["insinooriksi", "fuksimatrikkeli"])
def test_an_example_signs_up_plays_signed_and_keeps_what_verifies(service, start_bot, tmp_path, game):
    match = lobby(host := service.player(), game)
    page = f"{service.url}/matches/{match}?lang=fi"
    more = "--match", page, "--token-file", "bot.token", "--name", "Pöhinä", "--records", "kept"
    told = finished(start_bot(EXAMPLES / f"{game}.py", None, *more))
    ended, made = host.match(match), moves(host, match, 1)
    own = ended["result"][1]
    result = f"rank {own['rank']} of 2, score {own['score']}"
    assert told == f"{match}: {result}. The record is sound, with {len(made)} signed moves.\n"
    assert ended["seats"][1]["name"] == "Pöhinä"
    assert Client(service.url, (tmp_path / "bot.token").read_text().strip()).match(match)["you"] == 1
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("bot.token*")} == {0o600}
    evidence = (
        f"kept/{match}.json",
        "--receipt",
        f"kept/{match}.receipts.json",
        "--player-key",
        ended["seats"][1]["key"],
    )
    kiltis("verify", *evidence, cwd=tmp_path, check=True)


def test_one_table_that_hangs_holds_up_no_other_and_another_game_is_declined(
    service, start_bot, write_bot, tmp_path
):
    file = write_bot("""
        import os, time
        def choose(match, deck):
            while len(match["seats"]) == 3 and not os.path.exists("go"):
                time.sleep(0.02)
            return ["home"]
        """)
    host, owner = service.players(2)

    def invitation(seats, game="insinooriksi"):
        match = host.create(game, seats, invite=[owner.id], move_seconds=None)
        host.command(match, "decline")
        for _ in range(seats - 1):
            host.command(match, "add_bot", strategy="random")
        return match

    slow = invitation(3)
    bot = start_bot(file, service.url, "--game", "insinooriksi", "--think-seconds", 600, player=owner)
    eventually(lambda: host.match(slow)["status"] == "running")
    declined, *quick = invitation(2, "fuksimatrikkeli"), invitation(2), invitation(2)
    eventually(lambda: all(match in bot.stdout for match in quick))
    eventually(lambda: not any(seat["reserved_for"] for seat in host.match(declined)["seats"]))
    assert host.match(slow)["state"]["turn"] == 1
    (tmp_path / "go").touch()
    eventually(lambda: slow in bot.stdout)
    bot.process.terminate()
    assert finished(bot).count("with 10 signed moves") == 3
    assert "Sound records: 3 of 3." in bot.stderr


def test_a_fault_loses_that_move_to_the_default_within_the_clock(service, start_bot, write_bot):
    file = write_bot("""
        def choose(match, deck):
            turn = match["state"]["turn"]
            assert turn != 2
            while turn == 3: pass
            return ["sauna" if turn == 4 else "dronk"]
        """)
    match = lobby(host := service.player(), move_seconds=8)
    bot = start_bot(file, service.url, "--match", match, "--think-seconds", 600)
    assert "It lost 3 moves to the default. The record is sound, with 10 signed moves." in finished(bot)
    assert [move["choices"][0] for move in moves(host, match, 1)] == ["dronk", *["home"] * 3, *["dronk"] * 6]
    for told in (":3: AssertionError", ":4: It was still here", ":5: Its answer"):
        assert file + told in bot.stderr


def test_it_plays_through_lost_replies_refusals_and_a_wifi_sign_in_page(service, start_bot, write_bot):
    file = write_bot("def choose(match, deck):\n    print('asked')\n    return ['home']")
    match, replies = lobby(host := service.player(), move_seconds=None), []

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

    failures = [httpx.Response(502, text="Bad gateway"), httpx.Response(200, html="<p>Accept our terms")]
    failures += [httpx.Response(200, text="{", headers={"content-type": "application/json"})]
    mishaps = [lambda _, reply=reply: reply for reply in failures]
    mishaps += [lose_the_reply, pass_on, pause_first, answer_from_elsewhere_first]
    with unreliable_way(service.url, mishaps) as url:
        assert "sound, with 10 signed moves" in finished(bot := start_bot(file, url, "--match", match))
    lost, repeated, paused, stale = replies
    assert lost["receipt"] == repeated["receipt"]
    assert (paused["code"], stale["code"]) == ("match_paused", "stale_prompt")
    assert (bot.stderr.count("asked\n"), bot.stderr.count("answers again")) == (10, 1)


def test_a_receipt_that_the_record_denies_is_told_and_kept_as_evidence(service, start_bot, tmp_path):
    match = lobby(service.player())

    def another_history(send):
        reply = send().json()
        reply["receipt"]["body"] = reply["receipt"]["body"].replace("move_made", "move_lost")
        return httpx.Response(200, json=reply)

    with unreliable_way(service.url, [another_history]) as url:
        told = finished(start_bot(EXAMPLE, url, "--match", match), status=1).splitlines()
    assert told[1].startswith(f"NOT SOUND: match {match}")
    again = kiltis(*shlex.split(told[2].split("check it: kiltis ")[1]), cwd=tmp_path)
    assert (again.returncode, again.stdout.splitlines()[0]) == (1, told[1])


def test_a_result_that_is_not_the_records_is_not_sound(service, start_bot):
    def another_result(send):
        reply = send().json()
        for placing in reply["match"]["result"] or ():
            placing["score"] += 1
        return httpx.Response(200, json=reply)

    with unreliable_way(service.url, [another_result] * 10) as url:
        told = finished(start_bot(EXAMPLE, url, "--match", lobby(service.player())), status=1)
    assert "The result that the service showed is not the one in the record." in told


def test_a_key_that_the_service_dropped_is_not_sound(service, start_bot):
    owner = service.player()
    match = lobby(service.player())

    def without_the_key(_send):
        return owner.attempt(match, "join")

    with unreliable_way(service.url, [without_the_key], befalling=b'"join"') as url:
        told = finished(start_bot(EXAMPLE, url, "--match", match, player=owner), status=1)
    assert "has no seat in this match" in told


def test_receipts_are_saved_for_a_match_that_the_service_then_denies(service, start_bot, tmp_path):
    match = lobby(service.player())
    denials = [lambda _: service.spectator.request("GET", "/v1/matches/m_gone")] * 5
    with unreliable_way(service.url, [lambda send: send(), *denials]) as url:
        told = finished(start_bot(EXAMPLE, url, "--match", match), status=1)
    assert told.startswith(f"NOT SOUND: match {match}. The service gave receipts for it")
    assert len(json.loads((tmp_path / f"{match}.receipts.json").read_text())) == 2


def test_it_stops_when_it_is_unseated_from_the_match_that_it_was_given(service, start_bot):
    host = service.player()
    bot = start_bot(EXAMPLE, service.url, "--match", match := host.create())
    eventually(lambda: host.match(match)["seats"][0]["player"])
    host.command(match, "unseat", seat=0)
    assert "no longer has a seat" in finished(bot)


def test_it_plays_on_signed_after_it_and_then_the_service_are_killed_and_the_feed_is_restored(
    own_service, start_bot
):
    opponent, other = own_service.players(2)
    opponent.command(match := opponent.create(), "join")
    arguments = EXAMPLE, own_service.url, "--match", match, "--token-file", "bots/mine.token"

    def play_a_turn():
        eventually(lambda: (now := opponent.match(match))["prompt"] and not now["seats"][1]["waiting"])
        opponent.move(match, "home")

    first = start_bot(*arguments)
    play_a_turn()
    finished(twin := start_bot(*arguments), status=1)
    assert "Another bot is running with bots/mine.token" in twin.stderr
    first.process.kill()
    first.process.wait()
    second = start_bot(*arguments)
    play_a_turn()
    play_a_turn()
    own_service.kill()
    sql(own_service.database_url, "ALTER TABLE notices DISABLE TRIGGER USER")
    sql(own_service.database_url, "UPDATE notices SET tag = '00000000'")
    early = start_bot(EXAMPLE, own_service.url, player=other)
    eventually(lambda: "Trying again" in early.stderr)
    own_service.start()
    for _ in range(7):
        play_a_turn()
    assert "sound, with 10 signed moves" in finished(second)
    assert "restored" in second.stderr
    eventually(lambda: "Playing as" in early.stderr)


def test_with_no_token_file_a_restart_keeps_its_place_and_a_copy_gets_another(service, start_bot, tmp_path):
    desk = Desk(service.player(), mode="online")

    def entered():
        bot = start_bot(EXAMPLE, service.url, "--tournament", desk.id, "--name", "Anna")
        eventually(lambda: "Entered" in bot.stderr)
        return bot

    (first := entered()).process.terminate()
    finished(first)
    (again := entered()).process.terminate()
    assert (finished(again), again.stderr, desk.get()["entrant_count"]) == ("", first.stderr, 1)

    (file,) = tmp_path.glob("accounts/*.token")
    file.write_text(unknown := "kiltis_" + "x" * 43)
    entered()
    entered()
    assert (desk.get()["entrant_count"], file.read_text()) == (3, unknown)


def test_it_comes_back_to_a_seat_that_went_away_while_it_was_down(service, start_bot):
    opponent, owner = service.players(2)
    match = opponent.create(move_seconds=1, away_after=1)
    for player in (opponent, owner):
        player.command(match, "join")

    def play_until(done):
        def step():
            if (now := opponent.match(match))["prompt"] and not done(now):
                opponent.attempt(match, "move", prompt=now["prompt"]["id"], choices=["home"])
            return done(opponent.match(match))

        eventually(step)

    play_until(lambda now: now["seats"][1]["away"])
    opponent.command(match, "pause")
    bot = start_bot(EXAMPLE, service.url, "--match", match, player=owner)
    eventually(lambda: not opponent.match(match)["seats"][1]["away"])
    opponent.command(match, "resume")
    play_until(lambda now: now["ended_at"])
    assert "sound, but the bot's key had no seat" in finished(bot)


def test_copies_play_a_tournament_with_nobody_at_the_desk_and_stop(service, start_bot):
    desk = Desk(service.player(), mode="online", table_size=2, rounds=3, auto_advance=True, check_in=True)
    (invited,) = desk.import_names(["Kutsuttu"])
    ways = [(), (), ("--invite", desk.invites()[invited["id"]].lower())]
    bots = [start_bot(EXAMPLE, service.url, "--tournament", desk.id, *way) for way in ways]
    eventually(lambda: all("Entered Kiltacup" in bot.stderr for bot in bots))
    desk.start_round()
    told = [finished(bot) for bot in bots]
    assert not any("Trying again" in bot.stderr for bot in bots)
    finished(late := start_bot(EXAMPLE, service.url, "--tournament", desk.id, "--name", "Late"), status=1)
    assert "has finished already" in late.stderr
    assert [each.count("sound, with 10 signed moves") for each in told] == [2, 2, 2]
    assert sorted(each.split("has finished. ")[1][:11] for each in told) == [
        f"Rank {n} of 3" for n in (1, 2, 3)
    ]


def test_a_token_file_is_read_however_it_was_saved_and_never_overwritten(service, start_bot, tmp_path):
    owner, file = service.player(), tmp_path / "token.json"
    for saved in (json.dumps({"token": owner.token}).encode("utf-16"), f"Bearer {owner.token}\r\n".encode()):
        file.write_bytes(saved)
        finished(start_bot(EXAMPLE, service.url, "--token-file", file, "--match", match := lobby(owner)))
        assert (owner.match(match)["you"], file.read_bytes()) == (1, saved)
    file.write_text("my notes")
    finished(bot := start_bot(EXAMPLE, service.url, "--token-file", file), status=1)
    assert ("holds no token" in bot.stderr, file.read_text()) == (True, "my notes")


def test_it_stops_with_the_reason_when_waiting_cannot_help(service, start_bot):
    host = service.player()
    full = lobby(host)
    host.command(full, "join")
    host.command(ended := lobby(host), "abort")
    cases = {
        "on paper": (["--tournament", Desk(host).id], None),
        "--invite CODE": (["--tournament", Desk(host, mode="online", sign_up="closed").id], None),
        "game is insinooriksi": (["--match", lobby(host), "--game", "fuksimatrikkeli"], None),
        "404": (["--tournament", "t_mistyped"], None),
        "has started": (["--match", full], None),
        "has ended already": (["--match", ended], None),
        "cannot play": ([], host.with_scope("read")),
        "401": ([], Client(service.url, "kiltis_" + "x" * 43)),
    }
    for says, (arguments, player) in cases.items():
        finished(bot := start_bot(EXAMPLE, service.url, *arguments, player=player), status=1)
        assert says in bot.stderr
    finished(bot := start_bot(EXAMPLE, f"{service.url}/matches"), status=1)
    assert "/matches/v1/games gave 404" in bot.stderr
    finished(bot := start_bot(EXAMPLE, f"{service.url}/tournaments/t_abc"), status=2)
    assert "Give it as --tournament" in bot.stderr
