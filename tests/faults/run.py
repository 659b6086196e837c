"""Bots play over two nodes and a replicated database while things break; then everything is checked.

    .venv/bin/python -m tests.faults.run --faults 100 --moves 50000 --seed 1

The seed fixes the faults and their order. Where in the play each one lands is up to the machine.
"""

import argparse
import asyncio
import json
import logging
import random
import signal
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from tests.faults.breakage import FAULTS, Breakage
from tests.faults.checks import Checks, whole_feed
from tests.faults.client import GIVE_UP_SECONDS, Caller, Ledger
from tests.faults.evenings import ENTRANTS, SCRIPTS, host_evenings
from tests.faults.replicated import replicated
from tests.faults.subscribers import PageReader, StreamReader, WebhookReader
from tests.faults.tables import play_tables
from tests.support.node import Node, forking
from tests.support.postgres import sql
from tests.support.receiver import Receiver

SEATS = 4
SHARE_OF_DELIVERIES_REFUSED = 0.1


class Run:
    def __init__(self, stack, seed, tables, tell, **database):
        self.ledger, self.tell, self._stack, self._chance = Ledger(), tell, stack, random.Random(seed)
        self.faults, self.longest_stop = Counter(), Counter()
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kiltis-faults-")))
        self.database = stack.enter_context(replicated(**database))
        node = directory, self.database.url, "--webhook-hosts", "127.0.0.1"
        self.nodes = [stack.enter_context(Node(*node)) for _ in range(2)]
        self._breakage = Breakage(self.database, self.nodes, random.Random(seed))
        self._callers = []
        self._tables = [self._players(SEATS) for _ in range(tables)]
        self._evenings = [(script, *self._players(1), self._players(ENTRANTS)) for script in SCRIPTS]
        self.subscribers = self._subscribers()

    @property
    def moves(self):
        return self.ledger.commands["matches"]["move"]

    async def play(self, faults, moves):
        with ExitStack() as connections:
            for caller in self._callers:
                connections.enter_context(closing(caller))
            async with asyncio.TaskGroup() as feed:
                listening = [feed.create_task(subscriber.listen()) for subscriber in self.subscribers]
                async with asyncio.timeout(None) as patience, asyncio.TaskGroup() as playing:
                    for players in self._tables:
                        playing.create_task(play_tables(players))
                    for evening in self._evenings:
                        playing.create_task(host_evenings(*evening))
                    await self._break(faults, moves)
                    self.ledger.stopping = True
                    patience.reschedule(asyncio.get_running_loop().time() + GIVE_UP_SECONDS)
                await self._let_the_feed_drain()
                for task in listening:
                    task.cancel()

    def checks(self):
        return Checks(self.nodes[0], self.database.primary.url, self.ledger)

    def logged_errors(self):
        lines = (line for node in self.nodes for line in node.log.splitlines())
        return "\n".join(line for line in lines if '"level": "error"' in line)

    def summary(self, checked):
        assert not self.logged_errors(), self.logged_errors()
        return {
            "faults": dict(sorted(self.faults.items())),
            "longest seconds from a fault to the next moves": dict(sorted(self.longest_stop.items())),
            "commands": {to: dict(sent.most_common()) for to, sent in sorted(self.ledger.commands.items())},
            "clients": dict(sorted(self.ledger.counts.items())),
            "checked": checked,
        }

    async def _break(self, faults, moves):
        coming = []
        for number in range(1, faults + 1):
            await _until(lambda number=number: self.moves >= moves * number / faults)
            coming = coming or self._breakage.chance.sample(FAULTS, len(FAULTS))
            fault, began = coming.pop(), time.monotonic()
            await asyncio.to_thread(fault, self._breakage)
            enough = self.moves + SEATS * len(self._tables)
            await _until(lambda enough=enough: self.moves >= enough)
            name, seconds = fault.__name__, round(time.monotonic() - began, 1)
            self.faults[name] += 1
            self.longest_stop[name] = max(self.longest_stop[name], seconds)
            self.tell(f"fault {number} of {faults}, {self.moves} moves: {name} took {seconds} s")

    async def _let_the_feed_drain(self):
        await _until(lambda: not sql(self.database.primary.url, "SELECT FROM outbox"), 0.2)
        for subscriber in self.subscribers:
            due = await asyncio.to_thread(whole_feed, self.nodes[0], subscriber)
            with suppress(TimeoutError):  # The checks say what is missing.
                await _until(lambda told=subscriber.told, due=due: told[-1:] == due[-1:])

    def _subscribers(self):
        operator, failing = self.nodes[0].operator, random.Random(self._chance.random())
        receiver = Receiver(lambda: 500 if failing.random() < SHARE_OF_DELIVERIES_REFUSED else 200)
        self._stack.enter_context(receiver).subscribe(operator, scope="all")
        _, _, (entrant, *_) = self._evenings[1]
        return [
            PageReader(self._caller(operator), scope="all"),
            PageReader(self._caller(self.nodes[0].spectator), types="match.ended,tournament.finished"),
            StreamReader(self._caller(operator), scope="all"),
            StreamReader(self._caller(entrant.account), scope="mine"),
            WebhookReader(self._caller(operator), receiver, scope="all"),
        ]

    def _players(self, count):
        return [self._caller(account) for account in self.nodes[0].players(count)]

    def _caller(self, account):
        ports = [node.port for node in self.nodes]
        self._callers.append(Caller(ports, self.ledger, random.Random(self._chance.random()), account))
        return self._callers[-1]


async def _until(is_so, seconds_between=0.02):
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while not is_so():  # noqa: ASYNC110
            await asyncio.sleep(seconds_between)


@contextmanager
def played(*, faults, moves, seed, tables, tell=print, asynchronous=False, on_disk=False):
    """A run that is ready for its checks."""
    with ExitStack() as stack:
        run = Run(stack, seed, tables, tell, synchronous=not asynchronous, on_disk=on_disk)
        try:
            asyncio.run(run.play(faults, moves))
        except Exception as error:
            error.add_note(f"The nodes logged: {run.logged_errors() or 'no error'}")
            raise
        yield run


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name, default in {"faults": 100, "moves": 50_000, "seed": 1, "tables": 12}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--asynchronous", action="store_true", help="let the standby lag; the run must fail")
    parser.add_argument("--on-disk", action="store_true", help="even if /dev/shm has room for the databases")
    options, began = vars(parser.parse_args()), time.monotonic()

    def tell(line):
        print(f"{time.monotonic() - began:5.0f} s  {line}", flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up
    logging.disable(logging.WARNING)  # that PostgreSQL has stopped is no news
    with forking(), played(**options, tell=tell) as run:
        summary = run.summary(run.checks().run(run.subscribers, tell))
    print(json.dumps(summary, indent=2))
    tell(f"all holds after {sum(summary['faults'].values())} faults and {run.moves} moves")


if __name__ == "__main__":
    main()
