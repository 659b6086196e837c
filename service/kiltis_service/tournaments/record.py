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
        log, tournament, heads = await self._in_step(tournament_id)
        ended = dict.fromkeys(await self._ended(tournament))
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
                [await self.dockets.record(each, seq) for each, seq in heads if each.state.match in ended]
            ),
            matches=(),
        )
        return self._with_matches(msgspec.json.encode(record).removesuffix(_END), list(ended))

    async def _in_step(
        self, tournament_id: str
    ) -> tuple[Log[Tournament], Tournament, list[tuple[Log[Docket], int]]]:
        """A state that has taken in every ruling of these dockets up to these events, and no other."""
        known: dict[str, int] = {}
        while True:
            log = await self.reader.log(tournament_id)
            tournament = log.state
            dockets = await self.dockets.dockets.all_current([docket_id(each) for each in tournament.matches])
            if known == (known := {each.id: each.seq for each in dockets}):
                return log, tournament, [(each, each.seq) for each in dockets]

    async def _ended(self, tournament: Tournament) -> list[str]:
        """An undone round takes no more results, so only its matches know whether they have ended."""
        undone = [str(table.match) for played in tournament.undone for table in played.live]
        aborted = {log.id for log in await self.reader.matches.all_current(undone) if log.state.ended}
        tables = (table for played in (*tournament.rounds, *tournament.undone) for table in played.tables)
        return [table.match for table in tables if table.match and (not table.live or table.match in aborted)]

    async def _with_matches(self, opening: bytes, match_ids: Sequence[str]) -> AsyncGenerator[bytes, None]:
        yield opening
        comma = b""
        for match_id in match_ids:
            if self.readers.stopping:
                raise Refusal(ServiceCode.OVERLOADED, "This node is stopping.")
            try:
                record = await self.records.record(await self.reader.matches.load(match_id))
            except Refusal:
                continue  # a store that has lost a match gives a record that `kiltis verify` faults for it
            yield comma + msgspec.json.encode(record)
            comma = b","
        yield _END
