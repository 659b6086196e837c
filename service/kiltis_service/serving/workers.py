"""Several nodes on one socket. One that dies is replaced, and all stop when their parent does."""

import multiprocessing
import os
import signal
import socket
import tempfile
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from kiltis_infra.errors import StartupError
from kiltis_service.settings import Settings

_SECONDS_TO_STOP = 6
_SECONDS_BEFORE_REPLACING = 1


def run_workers(
    count: int, settings: Settings, listener: socket.socket, on_ready: Callable[[], object]
) -> None:
    """Serve until KeyboardInterrupt, which the caller has SIGTERM raise too."""
    context = multiprocessing.get_context("spawn")
    readiness, ready = context.Pipe(duplex=False)

    def started() -> BaseProcess:
        worker = context.Process(target=_work, args=(settings, listener, ready))
        worker.start()
        return worker

    with tempfile.TemporaryDirectory(prefix="kiltis-metrics-") as shared_metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared_metrics
        workers = [started() for _ in range(count)]
        try:
            for _ in workers:
                if readiness not in wait([readiness, *(worker.sentinel for worker in workers)]):
                    raise StartupError("A worker could not start. Its error is above.")
                readiness.recv()
            on_ready()
            while True:
                # Not for ever: Python handles a signal that came just before the wait only once that ends.
                if not wait([worker.sentinel for worker in workers], timeout=1):
                    continue
                time.sleep(_SECONDS_BEFORE_REPLACING)
                while readiness.poll():
                    readiness.recv()
                for place, worker in enumerate(workers):
                    if not worker.is_alive():
                        _forget_gauges(worker)
                        workers[place] = started()
        finally:
            _stop(workers)


def _work(settings: Settings, listener: socket.socket, ready: Connection) -> None:
    # Imported here, once the environment says where metrics are shared.
    from kiltis_service.serving.node import run_node

    parent = multiprocessing.parent_process()
    try:
        run_node(settings, listener, lambda: ready.send(None), parent.sentinel if parent else None)
    except StartupError as error:
        raise SystemExit(f"kiltis: {error}") from None


def _forget_gauges(worker: BaseProcess) -> None:
    from prometheus_client.multiprocess import mark_process_dead

    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


def _stop(workers: list[BaseProcess]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    for worker in workers:
        worker.terminate()
    give_up = time.monotonic() + _SECONDS_TO_STOP
    for worker in workers:
        worker.join(max(0, give_up - time.monotonic()))
        worker.kill()
