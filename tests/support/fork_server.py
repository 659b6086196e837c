"""Starting `kiltis` by forking a process that has imported it already, which takes a fifth of the time.

What starts is a process like any other, with its own arguments, environment, files, signals and exit status.
"""

import gc
import json
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path

# What the service imports only when it first needs it.
_LATE_IMPORTS = ("litestar.plugins.pydantic", "litestar.plugins.attrs", "openskill.models")


class ForkServer:
    """It starts when it is first needed."""

    def __init__(self, env):
        self._env, self._process, self._launching = env, None, threading.Lock()

    def _launch(self):
        self._requests, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        with theirs:
            command = [sys.executable, "-c", f"import {__name__} as this; this.serve({theirs.fileno()})"]
            options = {"cwd": Path(__file__).parents[2], "env": self._env, "pass_fds": [theirs.fileno()]}
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, **options)

    def close(self):
        if self._process:
            self._process.communicate()
            self._requests.close()

    def start(self, arguments, env, cwd, stdin, stdout, stderr):
        """The last three are open files."""
        with self._launching:
            if not self._process:
                self._launch()
        ours, theirs = socket.socketpair()
        with theirs:
            files = [each.fileno() for each in (stdin, stdout, stderr, theirs)]
            socket.send_fds(self._requests, [b"start"], files)
        ours.sendall(json.dumps([arguments, env, str(Path(cwd).absolute())]).encode() + b"\n")
        return Forked(ours)


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, channel):
        with channel:
            self._channel = channel.makefile("rb", buffering=0)
        self.pid, self.returncode = int(self._channel.readline()), None

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._channel], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired("kiltis", timeout)
            with self._channel:
                self.returncode = int(self._channel.readline())
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def serve(descriptor):
    """Until standard input closes. Each forked `kiltis` returns from here too, and exits as Python does."""
    gc.disable()
    _import_everything()
    gc.freeze()
    gc.enable()
    with socket.socket(fileno=descriptor) as requests:
        files = _fork_for_each(requests)
    if files:
        _become_kiltis(*files)


def _import_everything():
    for package in map(import_module, ("kiltis_service.cli", "kiltis_service.serving")):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _LATE_IMPORTS:
        import_module(name)


def _fork_for_each(requests):
    """In a child, this returns its files. The server tells each child's pid, and later its exit status."""
    channels = {}
    # A wake-up pipe, because a handler alone would not end the `select`.
    ended, wake_up = socket.socketpair()
    wake_up.setblocking(False)
    signal.set_wakeup_fd(wake_up.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)
    with ended, wake_up:
        while sys.stdin not in (ready := select.select([sys.stdin, requests, ended], [], [])[0]):
            if ended in ready:
                ended.recv(1024)
                while channels and (reaped := os.waitpid(-1, os.WNOHANG))[0]:
                    channel = channels.pop(reaped[0])
                    _tell(channel, os.waitstatus_to_exitcode(reaped[1]))
                    os.close(channel)
            if requests in ready:
                _, files, _, _ = socket.recv_fds(requests, 16, 4)
                if not (pid := os.fork()):
                    signal.set_wakeup_fd(-1)
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    _close(channels.values())
                    return files
                channels[pid] = files.pop()
                _close(files)
                _tell(channels[pid], pid)
    return None


def _tell(channel, number):
    with suppress(BrokenPipeError):
        os.write(channel, b"%d\n" % number)


def _close(files):
    for each in files:
        os.close(each)


def _become_kiltis(stdin, stdout, stderr, channel):
    for number, file in enumerate((stdin, stdout, stderr)):
        os.dup2(file, number)
        os.close(file)
    with os.fdopen(channel) as request:
        sys.argv[1:], env, directory = json.loads(request.readline())
    os.environ.clear()
    os.environ.update(env)
    os.chdir(directory)
    runpy.run_module("kiltis_service", run_name="__main__", alter_sys=True)
