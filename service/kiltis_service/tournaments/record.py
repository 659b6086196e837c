"""A tournament as one file of evidence. It is streamed, so memory holds one of its matches at a time."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass

import msgspec

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.verification.stream_records import (
    TOURNAMENT_FORMAT,
    TournamentRecord,
    UnsignedTournamentNames,
    recorded_standings,
    salted,
)
from kiltis_service.codes import ServiceCode
from kiltis_service.live.log import Log
from kiltis_service.live.readers import Readers
from kiltis_service.pacing import paced
from kiltis_service.packed import encoded
from kiltis_service.records.dockets import DocketRecords
from kiltis_service.records.service import Records
from kiltis_service.tournaments.reader import TournamentReader

_END = b"]}"


@dataclass(frozen=True)
class TournamentRecords:
    reader: TournamentReader
    records: Records
    dockets: DocketRecords
    readers: Readers

    async def chunks(self, tournament_id: str) -> AsyncGenerator[bytes, None]:
        """An unknown tournament is refused here, before the first chunk is asked for."""
        log, tournament, heads, damaged = await self._in_step(tournament_id)
        ended, unreadable = await self._ended(tournament)
        seal, public_key = await self.records.sealer.seal(log, tournament.seq)
        names = (await self.reader.shared.words(log)).names
        record = TournamentRecord(
            format=TOURNAMENT_FORMAT,
            tournament=log.id,
            public_key=public_key.hex(),
            seal=seal,
            standings=await asyncio.to_thread(recorded_standings, tournament),
            unsigned=UnsignedTournamentNames(
                name=names.get(log.id),
                entrant_names={each: names[each] for each in tournament.entrants if each in names},
                official_names={each: names[each] for each in tournament.officials if each in names},
            ),
            events=await asyncio.to_thread(salted, log.links[: tournament.seq], log.seed),
            dockets=tuple(
                [
                    await self.dockets.record(each, seq)
                    async for each, seq in paced(heads)
                    if each.state.match in ended
                ]
            ),
            matches=(),
        )
        *opening, last = await encoded(record)
        return self._with_matches([*opening, last.removesuffix(_END)], list(ended), damaged | unreadable)

    async def _in_step(
        self, tournament_id: str
    ) -> tuple[Log[Tournament], Tournament, list[tuple[Log[Docket], int]], set[str]]:
        """A state that has taken in every ruling of these dockets up to these events, and no other.

        The set has the dockets that are damaged.
        """
        known: dict[str, int] = {}
        while True:
            log = await self.reader.log(tournament_id)
            tournament = log.state
            ids = [docket_id(each) async for each in paced(tournament.matches)]
            dockets, damaged = await self.dockets.dockets.all_current(ids)
            if known == (known := {each.id: each.seq for each in dockets}):
                return log, tournament, [(each, each.seq) for each in dockets], damaged

    async def _ended(self, tournament: Tournament) -> tuple[dict[str, None], set[str]]:
        """The matches that have ended, in order, and those of which damage hides whether they have.

        An undone round takes no more results, so only its matches know.
        """
        tables = [table for played in (*tournament.rounds, *tournament.undone) for table in played.tables]
        settled = {
            str(table.match): table
            async for table in paced(tables)
            if table.live and (table.result or table.undone)
        }
        logs, damaged = await self.reader.matches.all_current(list(settled))
        aborted = {log.id for log in logs if log.state.ended and settled[log.id].undone}
        ended = {t.match: None async for t in paced(tables) if t.match and (not t.live or t.match in aborted)}
        return ended, damaged

    async def _with_matches(
        self, opening: list[bytes], match_ids: Sequence[str], damaged: set[str]
    ) -> AsyncGenerator[bytes, None]:
        async for _ in paced(range(len(opening))):
            yield opening.pop(0)
        comma = b""
        for match_id in match_ids:
            if self.readers.stopping:
                raise Refusal(ServiceCode.OVERLOADED, "This node is stopping.")
            if record := await self.records.stored_record(match_id):
                first, *rest = await encoded(record)
                for chunk in (comma + first, *rest):
                    yield chunk
                comma = b","
            else:
                damaged.add(match_id)
        yield b'],"damaged":%b}' % msgspec.json.encode(sorted(damaged)) if damaged else _END
