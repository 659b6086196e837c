"""Calling a function in another process, which is ended if the call takes too much time or memory."""

import io
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

import psutil  # type: ignore[import-untyped]

T = TypeVar("T")

_LOOK_SECONDS = 0.01
# For a worker that gets no processor: it has been stopped, or the machine is swamped.
_SPARE_SECONDS = 45


@dataclass(frozen=True)
class Bounds:
    """`seconds` are the processor's, so a busy machine judges as an idle one. `megabytes` are resident."""

    seconds: float
    megabytes: int | None = None


class OutOfTime(Exception):
    pass


class OutOfMemory(Exception):
    pass


class WorkerLost(Exception):
    """The process could not start, or something else ended it."""


class WorkerProcess:
    """It starts at the first call, and again after it has ended. It takes one call at a time."""

    def __init__(self, bounds: Bounds) -> None:
        self._bounds = bounds
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._closed = False

    def call(self, function: Callable[[], T]) -> T:
        """What the function returns or raises. It must be picklable, as a `partial` of a plain one is."""
        try:
            pickle.dump((function, self._bounds.seconds), request := _InFrames())
            answer = self._exchange(request.getvalue())
            value, raised = pickle.load(_InFrames(answer))
        except BaseException:
            self.stop()
            raise
        if raised is None:
            return cast(T, value)
        kind, arguments, attributes = raised
        if kind is MemoryError:
            self.stop()
            raise OutOfMemory
        # Pickle would call the constructor, and ours take more than their `args`.
        error = kind.__new__(kind, *arguments)
        vars(error).update(attributes)
        raise error

    def stop(self) -> None:
        """End the process. Not while another thread is in `call`."""
        if self._running:
            (process, pipe), self._running = self._running, None
            with pipe, process:
                process.kill()

    def interrupt(self) -> None:
        """From any thread: make the call in progress, and any later one, raise WorkerLost."""
        self._closed = True

    def _exchange(self, request: bytes) -> bytes:
        try:
            process, pipe = self._started()
        except OSError as error:
            raise WorkerLost from error
        give_up = time.monotonic() + self._bounds.seconds + _SPARE_SECONDS
        try:
            watched = psutil.Process(process.pid)
            pipe.send_bytes(request)
            # Memory is watched from outside because macOS does not enforce RLIMIT_AS.
            while not pipe.poll(_LOOK_SECONDS):
                if self._closed:
                    raise WorkerLost
                if self._holds_more(watched, share=1):
                    raise OutOfMemory
                if time.monotonic() > give_up:
                    raise OutOfTime
            answer = pipe.recv_bytes()
            if self._holds_more(watched, share=0.5):  # It would count against the next call.
                self.stop()
        except (EOFError, OSError, psutil.Error):
            process.kill()
            raise (OutOfTime if process.wait() == -signal.SIGPROF else WorkerLost) from None
        return answer

    def _holds_more(self, watched: psutil.Process, *, share: float) -> bool:
        most = self._bounds.megabytes
        return most is not None and watched.memory_info().rss > share * most * 10**6

    def _started(self) -> tuple[subprocess.Popen[bytes], Connection]:
        if self._running and self._running[0].poll() is None:
            return self._running
        self.stop()
        ours, theirs = socket.socketpair()
        with ours, theirs:
            start = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import work; work()"
            process = subprocess.Popen(
                [sys.executable, "-c", start, str(theirs.fileno()), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C is for the parent to handle.
            )
            self._running = process, Connection(ours.detach())
        return self._running


class _InFrames(io.BytesIO):
    """Pickle lets other threads run only when it calls Python code, as it does here for every 64 KiB."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size)

    def write(self, data: Any, /) -> int:
        return super().write(data)


def work() -> None:
    """The worker's side."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with Connection(int(sys.argv[1])) as pipe, suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(*pickle.loads(pipe.recv_bytes())))


def _answer(function: Callable[[], Any], seconds: float) -> bytes:
    # The signal ends the process, even inside a long call into C.
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return pickle.dumps((function(), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{''.join(traceback.format_tb(error.__traceback__))}")
        return pickle.dumps((None, (type(error), error.args, vars(error))))
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _exit_with_parent() -> None:
    """Standard input ends when the parent does, even if that was killed outright."""
    os.read(0, 1)
    os._exit(0)
