"""Holding an embedded database from another process, which a test can kill."""

import asyncio
import os
import pwd
import select
import subprocess
import sys
from contextlib import suppress

import asyncpg
import psutil

PATIENCE_SECONDS = 60

# Prints the URL, then holds the database until its input closes. Ctrl-C starts a drain, as in the service.
# Python runs a handler only between bytecodes, so a signal that comes just before a blocking read would wait
# for that read to end. A wake-up pipe loses none.
HOLDER = """
import os, pathlib, select, signal, sys
from kiltis_infra.embedded import embedded_postgres
from kiltis_infra.errors import StartupError

def stop_short(event, arguments):
    if event == "os.rename" and str(arguments[0]).endswith("postgres.new"):
        sys.stdin.read()

if os.environ.get("STOP_SHORT"):
    sys.addaudithook(stop_short)
if user := os.environ.get("BECOME"):
    os.setgroups([]), os.setgid(int(user)), os.setuid(int(user))
signals, wake_up = os.pipe()
os.set_blocking(wake_up, False)
signal.set_wakeup_fd(wake_up)
signal.signal(signal.SIGINT, lambda *_: None)
try:
    with embedded_postgres(pathlib.Path(sys.argv[1])) as url:
        os.write(1, f"{url}\\n".encode())
        while signals in select.select([sys.stdin, signals], [], [])[0]:
            os.read(signals, 1)
            os.write(1, b"draining\\n")
except StartupError as error:
    print(error, flush=True)
"""


def start_holder(data_dir, *, unprivileged=False, stop_short=False):
    """With `stop_short`, a first start never gives the new database its real name."""
    drop_root = {"BECOME": str(pwd.getpwnam("nobody").pw_uid)} if unprivileged and os.geteuid() == 0 else {}
    return subprocess.Popen(
        [sys.executable, "-c", HOLDER, data_dir],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        env=os.environ | drop_root | ({"STOP_SHORT": "1"} if stop_short else {}),
        start_new_session=True,
    )


def line_from(holder):
    assert select.select([holder.stdout], [], [], PATIENCE_SECONDS)[0], "the holder says nothing"
    return holder.stdout.readline().decode().strip()


def end_holder(holder):
    try:
        holder.communicate(timeout=PATIENCE_SECONDS)
    finally:
        holder.kill()


def query(url, sql):
    async def ask():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(sql)
        finally:
            await connection.close()

    return asyncio.run(ask())


def answers(url):
    try:
        return query(url, "SELECT true")
    except (OSError, asyncpg.PostgresError):
        return False


def postmaster(data_dir):
    return psutil.Process(int((data_dir / "postgres/postmaster.pid").read_text().split()[0]))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
