"""Seating in processes of its own, so that moves keep flowing while a large round is paired."""

import asyncio
import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import PairRound, RecordPairing
from kiltis_domain.tournament.rounds import pairing_of, seating_request
from kiltis_domain.tournament.seating import CannotSeat, Seating, SeatingRequest, seat_round
from kiltis_domain.tournament.state import Tournament
from kiltis_service.codes import ServiceCode

_MOST_WORKERS = 2
_LONGEST_SECONDS = 120


class SeatingWorkers:
    """A worker starts when first needed, and is kept for the next pairing."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_MOST_WORKERS)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def pairing(
        self, tournament: Tournament, caller: str, seed: bytes, command: PairRound
    ) -> RecordPairing:
        wanted = await asyncio.to_thread(seating_request, tournament, caller, seed, command)
        return pairing_of(tournament, command, wanted.seed, await self.seat(wanted))

    async def seat(self, request: SeatingRequest) -> Seating:
        async with self._places:
            self._idle = [worker for worker in self._idle if worker.alive]
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
            try:
                answer = await asyncio.to_thread(worker.ask, request)
            except BaseException:
                worker.kill()
                raise
            finally:
                self._busy.discard(worker)
            self._idle.append(worker)
        if isinstance(answer, CannotSeat):
            raise Refusal(TournamentCode.CANNOT_SEAT, str(answer))
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.kill()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), name="seating", daemon=True)
        self._process.start()
        theirs.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def ask(self, request: SeatingRequest) -> Seating | Exception:
        try:
            self._pipe.send(request)
            if not self._pipe.poll(_LONGEST_SECONDS):
                detail = f"Seating took over {_LONGEST_SECONDS} s. Lower `rounds` and pair again."
                raise Refusal(TournamentCode.CANNOT_SEAT, detail)
            answer: Seating | Exception = self._pipe.recv()
        except (EOFError, OSError):
            detail = "The process that seats rounds was stopped. Pair again."
            raise Refusal(ServiceCode.OVERLOADED, detail, retry_after=1) from None
        return answer

    def kill(self) -> None:
        self._process.kill()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the node handles it
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            request = pipe.recv()
            try:
                pipe.send(seat_round(request))
            except Exception as error:
                pipe.send(error)


def _exit_with_parent() -> None:
    """Even in mid-search, and even if the node was killed outright."""
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(0)
