"""The process that runs a bot's file. It loads the file once, and forks for each seat that the bot takes.

It speaks lines of JSON over sockets. A process that is ended or crashes writes its stack there instead.
Only the standard library is imported, so that a fork is quick.
"""

import faulthandler
import gc
import inspect
import io
import json
import os
import random
import reprlib
import select
import signal
import socket
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

Choose = Callable[[Any, Any], object]

_SIGNATURE = "def choose(match, deck):"
_LONGEST_REASON = 300


def main(control: socket.socket) -> None:
    _leave_a_stack_in(control)
    with control.makefile("rb") as lines:
        order = json.loads(lines.readline())
    path = order["path"]
    try:
        with _ending_with(control):
            choose = _load(path, order["source"], order["seed"])
    except BaseException as error:
        _send(control, _fault(error, path))
        return
    generators, files = _generators(), _made(io.BufferedWriter, io.BufferedRandom, io.TextIOWrapper)
    _flush(files)
    _send(control, {"line": getattr(getattr(inspect.unwrap(choose), "__code__", None), "co_firstlineno", 1)})
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    warnings.filterwarnings("ignore", "This process .* is multi-threaded")
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as seat:
            if os.fork() == 0:
                try:
                    control.close()
                    _play(seat, choose, path, generators, files)
                finally:
                    os._exit(0)
    # Kiltis has gone, however it went, and no fork may be left thinking.
    os.killpg(0, signal.SIGKILL)


@contextmanager
def _ending_with(control: socket.socket) -> Iterator[None]:
    """While the file loads, nothing else would notice that Kiltis has gone."""

    def watch() -> None:
        if control in select.select([control, done], [], [])[0]:
            os.killpg(0, signal.SIGKILL)

    done, loading = socket.socketpair()
    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        loading.send(b".")
        watcher.join()
        done.close()
        loading.close()


def _load(path: str, source: str, seed: str | None) -> Choose:
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__, sys.argv = path, [path]
    sys.path.insert(0, str(Path(path).parent))
    random.seed(seed)
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    choose: Choose | None = vars(module).get("choose")
    if not callable(choose):
        raise _NoBot(f"It has no function `choose`. Write: {_SIGNATURE}")
    if inspect.iscoroutinefunction(choose):
        raise _NoBot(f"`choose` must not be async. Write: {_SIGNATURE}")
    try:
        inspect.signature(choose).bind(None, None)
    except TypeError:
        raise _NoBot(f"`choose` must take two arguments. Write: {_SIGNATURE}") from None
    return choose


class _NoBot(Exception):
    pass


def _generators() -> list[Any]:
    """The random generators that loading made. Unless reseeded, each fork would draw the same numbers."""
    if "numpy" not in sys.modules:
        return _made(random.Random)
    # NumPy would make its own generator only at the first use, in a fork.
    return _made(random.Random, import_module("numpy.random").BitGenerator)


def _made(*kinds: type) -> list[Any]:
    return [each for each in gc.get_objects() if issubclass(type(each), kinds)]


def _flush(files: list[Any]) -> None:
    """A fork ends without Python's clean-up, and a log that the bot keeps open would lose its lines."""
    for file in files:
        with suppress(OSError, ValueError):
            file.flush()


def _reseed(generators: list[Any], seed: str | None) -> None:
    seeds = random.Random(seed)
    for generator in generators:
        if isinstance(generator, random.Random):
            generator.seed(seeds.getrandbits(128))
        else:
            generator.state = type(generator)(seeds.getrandbits(128)).state


def _play(seat: socket.socket, choose: Choose, path: str, generators: list[Any], files: list[Any]) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    _leave_a_stack_in(seat)
    _send(seat, {"pid": os.getpid()})
    lines = seat.makefile("rb")
    _reseed(generators, json.loads(lines.readline()))
    for line in lines:
        answer = _answer(choose, path, *json.loads(line))
        _flush(files)
        _send(seat, answer)
    _flush(_made(io.TextIOWrapper, io.BufferedWriter))


def _answer(choose: Choose, path: str, match: Any, deck: Any) -> dict[str, Any]:
    frames: list[FrameType] = []

    def catch_frame(frame: FrameType, _event: str, _argument: object) -> None:
        # A frame that has returned still knows the line where it did.
        if frame.f_code.co_filename == path:
            frames.append(frame)
            sys.setprofile(None)

    sys.setprofile(catch_frame)
    try:
        choices = choose(match, deck)
    except BaseException as error:
        return _fault(error, path)
    finally:
        sys.setprofile(None)
    line = frames[0].f_lineno if frames else None
    if isinstance(choices, list | tuple) and all(isinstance(choice, str) for choice in choices):
        return {"choices": choices, "line": line}
    return {"fault": f"It returned {reprlib.repr(choices)}, and must return a list of strings.", "line": line}


def _fault(error: BaseException, path: str) -> dict[str, Any]:
    """At the bot's own last line, even if the error arose in something that it called."""
    if isinstance(error, _NoBot):
        return {"fault": str(error), "line": None}
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or path, error.lineno))
        reason = f"{type(error).__name__}: {error.msg}"
    else:
        reason = traceback.format_exception_only(error)[0].strip()[:_LONGEST_REASON]
    file, line = places[-1]
    elsewhere = "" if file in (path, __file__) else f" (raised at {Path(file).name}:{line})"
    own = [line for file, line in places if file == path]
    return {"fault": f"{reason}{elsewhere}", "line": own[-1] if own else None}


def _leave_a_stack_in(channel: socket.socket) -> None:
    """This works even inside a long call into C, where no Python handler would run."""
    channel.set_inheritable(False)
    faulthandler.enable(channel, all_threads=False)
    faulthandler.register(signal.SIGTERM, channel, all_threads=False, chain=True)


def _send(channel: socket.socket, message: dict[str, Any]) -> None:
    channel.sendall(json.dumps(message).encode() + b"\n")


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])))
