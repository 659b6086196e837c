"""`kiltis serve` as a real process."""

import os
import re
import subprocess
import sys
import tempfile
from collections import deque
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.client import Client
from tests.support.fork_server import ForkServer

KILTIS = (sys.executable, "-m", "kiltis_service")
_fork_servers = deque()


def clean_environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith("KILTIS_")} | variables


@contextmanager
def forking():
    """Within this, `kiltis` starts from a fork server wherever that makes no difference to it.

    Two take turns, so that a node and the one started after it order their sets differently, as real ones do.
    """
    _fork_servers.extend(ForkServer(clean_environment()) for _ in range(2))
    try:
        yield
    finally:
        while _fork_servers:
            _fork_servers.pop().close()


def _start(arguments, env, stdin, stdout, stderr, *, cwd=".", afresh=False):
    """Only Kiltis's own variables are sure to be read after its imports."""
    arguments, environment = list(map(str, arguments)), clean_environment(**env)
    if afresh or not _fork_servers or not all(name.startswith("KILTIS_") for name in env):
        command = [*KILTIS, *arguments]
        return subprocess.Popen(command, env=environment, cwd=cwd, stdin=stdin, stdout=stdout, stderr=stderr)
    _fork_servers.rotate()
    return _fork_servers[0].start(arguments, environment, cwd, stdin, stdout, stderr)


def kiltis(*arguments, env=None, input="", cwd=".", check=False):  # noqa: A002
    """Run a command to its end."""
    with ExitStack() as stack:
        stdin, *outputs = (stack.enter_context(tempfile.TemporaryFile("w+")) for _ in range(3))
        stdin.write(input)
        stdin.seek(0)
        process = _start(arguments, env or {}, stdin, *outputs, cwd=cwd)
        stack.callback(process.kill)
        run = subprocess.CompletedProcess(arguments, process.wait(200), *map(_whole, outputs))
    assert not (check and run.returncode), run.stderr
    return run


class Running:
    """A command that goes on beside the test."""

    def __init__(self, *arguments, env=None, cwd="."):
        self._outputs = [tempfile.TemporaryFile("a+") for _ in range(2)]  # noqa: SIM115
        with Path(os.devnull).open() as nothing:
            self.process = _start(arguments, env or {}, nothing, *self._outputs, cwd=cwd)

    @property
    def stdout(self):
        return _whole(self._outputs[0])

    @property
    def stderr(self):
        return _whole(self._outputs[1])


def _whole(file):
    file.seek(0)
    return file.read()


class Node:
    """With no `database_url` it runs its own PostgreSQL. It keeps its port when it is started again.

    With `afresh` it is never forked, and so imports everything for itself.
    """

    def __init__(self, data_dir, database_url=None, *flags, env=None, afresh=False):
        self.data_dir = Path(data_dir)
        self.database_url = database_url
        self.flags = [*flags, *(["--database-url", database_url] if database_url else [])]
        self.env = env or {}
        self.afresh = afresh
        self.port = 0
        self.process = None
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        arguments = ["serve", "--port", self.port, "--data-dir", self.data_dir, *self.flags]
        reading, writing = os.pipe()
        self.output = os.fdopen(reading)
        with Path(os.devnull).open() as nothing, os.fdopen(writing, "w") as output:
            self.process = _start(arguments, self.env, nothing, output, self._log, afresh=self.afresh)
        found = re.search(r"http://\S+:(\d+)", self.output.readline())
        assert found, f"the service did not start:\n{self.log}"
        self.url, self.port = found.group(), int(found.group(1))
        self.spectator = Client(self.url)
        return self

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.output.close()

    def restart(self):
        """kill -9, and start again."""
        self.kill()
        return self.start()

    @property
    def log(self):
        return _whole(self._log)

    @property
    def operator(self):
        return Client(self.url, (self.data_dir / "keys" / "operator.token").read_text().strip(), "operator")

    def player(self, name="Kvarkki"):
        signed_up = self.spectator.post("/v1/players", {"name": name})
        return Client(self.url, signed_up["token"], signed_up["id"])

    def players(self, count):
        return [self.player(f"Fuksi {number}") for number in range(count)]
