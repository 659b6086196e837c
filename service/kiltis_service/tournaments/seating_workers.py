"""Seating in processes of its own, so that moves keep flowing while a large round is paired."""

import asyncio
from functools import partial

from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import PairRound, RecordPairing
from kiltis_domain.tournament.rounds import pairing_of, seating_request
from kiltis_domain.tournament.seating import CannotSeat, Seating, SeatingRequest, seat_round
from kiltis_domain.tournament.state import Tournament
from kiltis_service.codes import ServiceCode
from kiltis_service.worker_pool import WorkerPool
from kiltis_service.worker_process import Bounds, OutOfTime, WorkerLost

_MOST_WORKERS = 2
_LONGEST_SECONDS = 120


class SeatingWorkers:
    def __init__(self) -> None:
        self._workers = WorkerPool(_MOST_WORKERS, Bounds(_LONGEST_SECONDS))

    async def pairing(
        self, tournament: Tournament, caller: str, seed: bytes, command: PairRound
    ) -> RecordPairing:
        wanted = await asyncio.to_thread(seating_request, tournament, caller, seed, command)
        return pairing_of(tournament, command, wanted.seed, await self.seat(wanted))

    async def seat(self, request: SeatingRequest) -> Seating:
        try:
            return await self._workers.call(partial(seat_round, request))
        except CannotSeat as error:
            raise Refusal(TournamentCode.CANNOT_SEAT, str(error)) from None
        except OutOfTime:
            detail = f"Seating took over {_LONGEST_SECONDS} s. Lower `rounds` and pair again."
            raise Refusal(TournamentCode.CANNOT_SEAT, detail) from None
        except WorkerLost:
            detail = "The process that seats rounds was stopped. Pair again."
            raise Refusal(ServiceCode.OVERLOADED, detail, retry_after=1) from None

    def close(self) -> None:
        self._workers.close()
