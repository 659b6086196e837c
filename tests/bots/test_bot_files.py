from contextlib import closing

import psutil
import pytest

from kiltis_domain.match.prompt import Ask
from kiltis_service.bots.bot_file import BotFault, BotFile, BotSeat
from tests.support.client import eventually
from tests.support.node import Running

ASK = Ask(0, "play", ("work", "home", "pöhinä"))
AMPLE = 30


def answer(seat, match=None, seconds=AMPLE):
    return seat.choose(match, None, ASK, seconds)


@pytest.mark.parametrize(
    ("statement", "says"),
    [
        ("return {}['turn']", "KeyError: 'turn'"),
        ("import json; json.loads('{')", "(raised at decoder.py:"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("return choose(match, deck)", "RecursionError"),
        ("return [input()]", "EOFError"),
        ("return 'work'", "It returned 'work', and must return a list of strings."),
        ("return", "It returned None"),
        ("return [0]", "It returned [0]"),
        ("return ['sauna']", "'sauna' is not an option. Choose from: work, home, pöhinä."),
        ("return ['work', 'home']", "Choose exactly 1 of the options, not 2."),
        ("return ['\\udcf6']", "is not an option"),
        ("import ctypes; ctypes.string_at(0)", "Its process ended."),
        ("while True: pass", "It was still here when its 0.5 s were up."),
        ("import re; re.match('(a*)*b', 'a' * 99)", "It was still here when its 0.5 s were up."),
    ],
)
def test_a_fault_names_its_file_and_line_and_costs_only_that_move(write_bot, statement, says):
    path = write_bot(
        f"""
        def choose(match, deck):
            if match == "trouble":
                {statement}
            return ["home"]
        """,
        "pöhinä bot.py",
    )
    with closing(BotFile(path)) as bot, closing(BotSeat(bot)) as seat:
        with pytest.raises(BotFault) as fault:
            answer(seat, "trouble", 0.5 if "still here" in says else AMPLE)
        assert (fault.value.place, fault.value.code) == (f"{path}:3", statement)
        assert says in fault.value.reason
        assert answer(seat) == ("home",)


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("x = 1\ndef choose(match, deck)\n    pass", ":2", "SyntaxError"),
        ("x = 1\nimport no_such_library", ":2", "No module named 'no_such_library'"),
        ("", "", "It has no function `choose`"),
        ("def choose(prompt): pass", "", "must take two arguments"),
        ("async def choose(match, deck): pass", "", "must not be async"),
        ("import os\nos._exit(0)", "", "Its process ended."),
    ],
)
def test_a_file_that_is_no_bot_is_refused_before_play(write_bot, text, line, says):
    with pytest.raises(BotFault) as fault:
        BotFile(path := write_bot(text))
    assert fault.value.place == path + line
    assert says in fault.value.reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "mine.py"
    path.write_text(
        "# Hyvää wappua\ndef choose(match, deck):\n    return ['pöhinä']\n", encoding, newline=newline
    )
    with closing(BotFile(str(path))) as bot, closing(BotSeat(bot)) as seat:
        assert answer(seat) == ("pöhinä",)


def test_a_bot_remembers_its_match_and_nothing_else_even_through_a_module_beside_it(write_bot):
    write_bot("seen = []", "memory.py")
    path = write_bot("""
        from dataclasses import dataclass
        import memory

        @dataclass
        class Seen:
            match: "int"

        def choose(match, deck):
            memory.seen.append(Seen(match))
            return ["work" if len(memory.seen) == 1 else "home"]

        if __name__ == "__main__":
            raise SystemExit
        """)
    with closing(BotFile(path)) as bot:
        for _ in range(2):
            with closing(BotSeat(bot)) as seat:
                assert [answer(seat), answer(seat)] == [("work",), ("home",)]


@pytest.mark.parametrize("generator", ["random", "random.Random()", "random.Random(42)"])
def test_chance_repeats_with_a_seed_and_otherwise_differs_from_match_to_match(write_bot, generator):
    path = write_bot(f"""
        import random
        chance = {generator}
        def choose(match, deck):
            return [chance.choice(list({{"work", "home"}}))]
        """)

    def played(bot, seed):
        with closing(BotSeat(bot, seed)) as seat:
            return [answer(seat) for _ in range(40)]

    with closing(BotFile(path, "wappu")) as bot, closing(BotFile(path, "wappu")) as again:
        assert played(bot, "1") == played(again, "1") != played(bot, "2")
        assert played(bot, None) != played(bot, None)


def test_a_bot_that_ignores_being_stopped_or_whose_processes_are_killed_plays_the_next_match(
    write_bot, tmp_path
):
    path = write_bot(f"""
        import os, signal
        def choose(match, deck):
            if match == "deaf":
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
                open({str(tmp_path / "pid")!r}, "w").write(f"{{os.getpid()}} {{os.getppid()}}")
            while match == "hang":
                pass
            return ["home"]
        """)
    with closing(BotFile(path)) as bot:
        with closing(BotSeat(bot)) as seat:
            answer(seat, "deaf")
            with pytest.raises(BotFault, match=r"mine\.py:2: It was still here"):
                answer(seat, "hang", 0.1)
        deaf, parent = map(int, (tmp_path / "pid").read_text().split())
        eventually(lambda: is_gone(deaf))
        psutil.Process(parent).kill()
        eventually(lambda: is_gone(parent))
        with closing(BotSeat(bot)) as seat:
            assert answer(seat) == ("home",)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_log_that_a_bot_keeps_open_gets_each_line_once(write_bot, tmp_path):
    path = write_bot("""
        log = open(__file__ + ".log", "a")
        print("loaded", file=log)
        def choose(match, deck):
            print(match, file=log)
            return ["home"]
        """)
    with closing(BotFile(path)) as bot:
        for match in ("first", "second"):
            with closing(BotSeat(bot)) as seat:
                answer(seat, match)
    assert (tmp_path / "mine.py.log").read_text().split() == ["loaded", "first", "second"]


@pytest.mark.parametrize("at_the_top", ["", "choose(0, 0)"])
def test_no_bot_is_left_thinking_when_kiltis_is_killed(write_bot, at_the_top):
    path = write_bot(f"""
        import os
        def choose(match, deck):
            print(os.getpid())
            while True:
                pass
        {at_the_top}
        """)
    run = Running("simulate", "--bots", f"{path},random", "--think-seconds", "600")
    try:
        pid = int(eventually(lambda: run.stderr.endswith("\n") and run.stderr))
    finally:
        run.process.kill()
    eventually(lambda: is_gone(pid))
