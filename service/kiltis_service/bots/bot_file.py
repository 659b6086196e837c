"""A bot's file, run in processes of its own so that it can be stopped. That is no sandbox."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from typing import Any

import msgspec

from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.refusal import Refusal
from kiltis_infra.files.saved_json import whole_text
from kiltis_service.bots import worker

THINK_SECONDS = 2.0
_LOAD_SECONDS = 60.0
# For a process to start, or to write its stack and end.
_START_SECONDS, _STOP_SECONDS = 10.0, 2.0


class BotFault(Exception):
    """Where a bot went wrong, and how. `code` is the text of that line."""

    def __init__(
        self, file: str, line: int | None, reason: str, *, code: str = "", hung: bool = False
    ) -> None:
        self.place = f"{file}:{line}" if line else file
        self.reason, self.code, self.hung = reason, code, hung
        super().__init__(f"{self.place}: {reason}")


class _Silence(Exception):
    def __init__(self, stack: bytes, *, hung: bool) -> None:
        self.stack, self.hung = stack, hung


class _Channel:
    """Our end of a socket to a bot's process."""

    def __init__(self) -> None:
        self.near, self.far = socket.socketpair()
        self.pid: int | None = None

    def exchange(self, message: object, seconds: float) -> dict[str, Any]:
        self.near.settimeout(seconds)
        heard = b""
        try:
            self.near.sendall(msgspec.json.encode(message) + b"\n")
            while not (heard.startswith(b"{") and heard.endswith(b"\n")):
                if not (more := self.near.recv(2**16)):
                    raise _Silence(heard, hung=False)
                heard += more
        except TimeoutError:
            raise _Silence(heard + self._stop(), hung=True) from None
        except OSError:
            raise _Silence(heard, hung=False) from None
        reply: dict[str, Any] = json.loads(heard)
        return reply

    def _stop(self) -> bytes:
        """End the process, and give the stack that it left."""
        stack = b""
        if self.pid:
            with suppress(OSError):
                os.kill(self.pid, signal.SIGTERM)
                self.near.settimeout(_STOP_SECONDS)
                while more := self.near.recv(2**16):
                    stack += more
                return stack
            with suppress(OSError):
                os.kill(self.pid, signal.SIGKILL)
        return stack


class BotFile:
    """Raises BotFault for a file that is no bot. With a `seed`, what the bot draws at random repeats."""

    def __init__(self, name: str, seed: str | None = None) -> None:
        self.name = name
        self._seed = seed
        self._path = Path(name).absolute()
        self._source = self._read()
        self._lock = threading.Lock()
        self._first_line: int | None = None
        self._load()

    def close(self) -> None:
        self._control.near.close()
        with suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def fork(self, seed: str | None) -> _Channel:
        """A process with the bot as it was when its file had loaded."""
        channel = _Channel()
        with channel.far, self._lock:
            if self._process.poll() is not None:
                self._control.near.close()
                self._load()
            with suppress(OSError):  # The exchange finds the socket closed.
                socket.send_fds(self._control.near, [b"."], [channel.far.fileno()])
        try:
            channel.pid = channel.exchange(seed, _START_SECONDS)["pid"]
        except _Silence:
            channel.near.close()
            raise self.fault(None, "No process could be started for it.") from None
        return channel

    def fault(self, line: int | None, reason: str, *, hung: bool = False) -> BotFault:
        line = line or self._first_line
        code = "".join(self._source.split("\n")[line - 1 : line]).strip() if line else ""
        return BotFault(self.name, line, reason, code=code, hung=hung)

    def ask(self, channel: _Channel, message: object, seconds: float) -> dict[str, Any]:
        """The reply, unless it is a fault. After silence, the process has ended and the channel is closed."""
        try:
            reply = channel.exchange(message, seconds)
        except _Silence as silence:
            channel.near.close()
            file = re.escape(str(self._path).encode("ascii", "backslashreplace"))
            found = re.search(rb'File "%b", line (\d+)' % file, silence.stack)
            reason = (
                f"It was still here when its {seconds:g} s were up." if silence.hung else "Its process ended."
            )
            raise self.fault(int(found[1]) if found else None, reason, hung=silence.hung) from None
        if "fault" in reply:
            raise self.fault(reply["line"], reply["fault"])
        return reply

    def _read(self) -> str:
        try:
            data = self._path.read_bytes()
        except OSError as error:
            raise BotFault(self.name, None, f"{error.strerror}.") from None
        with suppress(SyntaxError, UnicodeError):
            if b"\0" not in data:
                return decode_source(data)
        return whole_text(data)

    def _load(self) -> None:
        self._control = control = _Channel()
        with control.far:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", worker.__file__, str(control.far.fileno())],
                pass_fds=[control.far.fileno()],
                cwd=self._path.parent,
                stdin=subprocess.DEVNULL,
                stdout=2,  # What a bot prints must not get into the command's own output.
                env=os.environ | ({} if self._seed is None else {"PYTHONHASHSEED": "0"}),
                start_new_session=True,
            )
        control.pid = self._process.pid
        order = {"path": str(self._path), "source": self._source, "seed": self._seed}
        try:
            self._first_line = self.ask(control, order, _LOAD_SECONDS)["line"]
        except BaseException:
            self.close()
            raise


class BotSeat:
    """A fresh copy of a bot for one seat of one match, which it remembers unless it has to be stopped."""

    def __init__(self, bot: BotFile, seed: str | None = None) -> None:
        self._bot = bot
        self._seed = seed
        self._channel: _Channel | None = None

    def choose(self, match: object, deck: object, ask: Ask, seconds: float) -> Choices:
        """A legal answer, or BotFault."""
        if self._channel is None or self._channel.near.fileno() < 0:
            self._channel = self._bot.fork(self._seed)
        reply = self._bot.ask(self._channel, (match, deck), seconds)
        choices = tuple(reply["choices"])
        try:
            ask.check(choices)
        except Refusal as refusal:
            reason = f"Its answer to a `{ask.kind}` prompt is illegal. {refusal.detail}"
            raise self._bot.fault(reply["line"], reason) from None
        return choices

    def close(self) -> None:
        if self._channel:
            self._channel.near.close()
