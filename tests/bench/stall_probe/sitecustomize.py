"""On a node's PYTHONPATH, this notes the long turns of its event loop in the file STALL_PROBE.

A turn is measured in the CPU time of the whole process. That counts a thread that holds the GIL, and leaves
out the time that other processes take. After SIGUSR2 the node forgets an idle log at once.
"""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

import uvloop

TICK_SECONDS, NOTED_SECONDS = 0.001, 0.005
run = uvloop.run


def tick(before):
    now = time.process_time()
    if now - before > NOTED_SECONDS:
        with Path(os.environ["STALL_PROBE"]).open("a") as file:
            print(now - before, file=file)
    asyncio.get_running_loop().call_later(TICK_SECONDS, tick, now)


async def probed(main):
    cache = sys.modules["kiltis_service.live.cache"]
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, setattr, cache, "_IDLE_SECONDS", 0)
    tick(time.process_time())
    return await main


uvloop.run = lambda main: run(probed(main))
