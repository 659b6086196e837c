"""A few worker processes for an event loop. Each starts when first needed, and is kept for the next call."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from kiltis_service.worker_process import Bounds, WorkerProcess

T = TypeVar("T")


class WorkerPool:
    def __init__(self, size: int, bounds: Bounds) -> None:
        self._workers = [WorkerProcess(bounds) for _ in range(size)]
        self._idle = self._workers.copy()
        # Threads of its own, so that waiting for a worker takes none from other work.
        self._threads = ThreadPoolExecutor(size)
        self._places = asyncio.Semaphore(size)

    async def call(self, function: Callable[[], T], *, start_by: float | None = None) -> T:
        """As `WorkerProcess.call`, in turn. Raises TimeoutError if none is free by that time of the loop."""
        async with asyncio.timeout_at(start_by):
            await self._places.acquire()
        worker = self._idle.pop()
        running = asyncio.get_running_loop().run_in_executor(self._threads, worker.call, function)
        running.add_done_callback(lambda _: self._give_back(worker))
        # A worker is busy until it has answered, even if its caller has gone.
        return await asyncio.shield(running)

    def close(self) -> None:
        for worker in self._workers:
            worker.interrupt()
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()

    def _give_back(self, worker: WorkerProcess) -> None:
        self._idle.append(worker)
        self._places.release()
