"""Work in other processes: its bounds, and whose turn it is."""

import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from kiltis_domain.refusal import Refusal
from kiltis_infra.files.sheets import SheetError
from kiltis_service import uploads
from kiltis_service.uploads import Uploads, read_alone
from kiltis_service.worker_process import Bounds, OutOfMemory, WorkerLost, WorkerProcess
from tests.support.client import eventually

# It holds the interpreter's lock, so nothing written in Python could end it from within.
ENDLESS = partial(re.fullmatch, "(a+)+b", "a" * 99)


def script(code):
    return partial(exec, code, {})


def until_there_is(path):
    return script(f"import os, time\nwhile not os.path.exists({str(path)!r}): time.sleep(0.01)")


@pytest.fixture
def worker():
    yield (worker := WorkerProcess(Bounds(seconds=30, megabytes=100)))
    worker.stop()


def test_a_worker_is_kept_through_an_error_and_replaced_after_a_crash(worker):
    first = worker.call(os.getpid)
    with pytest.raises(ValueError, match="wappu"):
        worker.call(partial(int, "wappu"))
    assert worker.call(os.getpid) == first != os.getpid()
    with pytest.raises(WorkerLost):
        worker.call(partial(os._exit, 1))
    assert worker.call(os.getpid) != first


def test_memory_is_bounded_and_what_one_call_leaves_is_not_held_against_the_next(worker):
    hoard = "import sys, time; sys.hoard = b'x' * {} * 10**6; time.sleep({})"
    with pytest.raises(OutOfMemory):
        worker.call(script(hoard.format(110, 20)))
    first = worker.call(os.getpid)
    worker.call(script(hoard.format(50, 0)))
    assert not psutil.pid_exists(first)


def test_a_reader_that_never_ends_is_ended(monkeypatch):
    monkeypatch.setattr(uploads, "SECONDS", 0.1)
    with pytest.raises(SheetError, match=r"takes over 0\.1 s"):
        read_alone(ENDLESS)


def test_a_busy_worker_ends_when_its_parent_is_killed(tmp_path):
    busy = f"open({str(tmp_path / 'busy')!r}, 'w').close()\nimport time; time.sleep(600)"
    start = "from functools import partial; from kiltis_service.worker_process import *"
    code = f"{start}; WorkerProcess(Bounds(600)).call(partial(exec, {busy!r}, {{}}))"
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        try:
            eventually((tmp_path / "busy").exists)
            (child,) = psutil.Process(parent.pid).children()
        finally:
            parent.kill()
    with suppress(psutil.NoSuchProcess):
        eventually(lambda: child.status() == psutil.STATUS_ZOMBIE)


def test_one_accounts_slow_files_keep_nobody_else_waiting(tmp_path):
    async def story():
        with closing(Uploads()) as reading:
            slow = [asyncio.create_task(reading.read("a", until_there_is(tmp_path / "go"))) for _ in range(6)]
            await asyncio.sleep(0.05)
            slow.pop(0).cancel()  # Hanging up frees no turn.
            await asyncio.sleep(0.05)
            assert await reading.read("b", partial(len, "wappu")) == 5
            assert not any(each.done() for each in slow)
            (tmp_path / "go").touch()
            assert await asyncio.gather(*slow) == [None] * 5

    asyncio.run(story())


def test_many_accounts_costly_files_keep_no_ordinary_one_waiting(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "FIRST_TRY", Bounds(seconds=0.02))
    monkeypatch.setattr(uploads, "WORKERS_PER_TRY", 1)
    costly = script(
        "import os, time\nbegan = time.process_time()\nwhile time.process_time() < began + 0.1: pass\n"
        f"while not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.01)"
    )

    async def story():
        with closing(Uploads()) as reading:
            slow = [asyncio.create_task(reading.read(account, costly)) for account in "abc"]
            await asyncio.sleep(0.05)
            assert await reading.read("d", partial(len, "wappu")) == 5
            assert not any(each.done() for each in slow)
            (tmp_path / "go").touch()
            assert await asyncio.gather(*slow) == [None] * 3

    asyncio.run(story())


def test_a_file_that_waits_too_long_is_sent_back_and_closing_waits_for_none(monkeypatch):
    monkeypatch.setattr(uploads, "WAIT_SECONDS", 0.2)

    async def story():
        with closing(Uploads()) as reading:
            busy = [asyncio.create_task(reading.read(each, partial(time.sleep, 600))) for each in "ab"]
            await asyncio.sleep(0.05)
            for account in "ac":
                with pytest.raises(Refusal, match="while others were read") as refused:
                    await reading.read(account, os.getpid)
                assert (refused.value.code.slug, refused.value.retry_after) == ("overloaded", 5)
        for each in busy:
            with pytest.raises(Refusal, match="was stopped"):
                await each

    asyncio.run(story())
