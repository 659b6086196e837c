"""A match's disputes and rulings as evidence."""

from dataclasses import dataclass

from msgspec.structs import replace

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.refusal import Refusal
from kiltis_domain.verification.stream_records import DOCKET_FORMAT, DocketRecord, salted
from kiltis_service.codes import ServiceCode
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.records.service import Records


@dataclass(frozen=True)
class DocketRecords:
    dockets: Cache[Docket]
    records: Records

    async def record_of(self, match_id: str) -> DocketRecord:
        """The docket is read first, so the match has every event that it speaks of."""
        log = await self.dockets.find(docket_id(match_id))
        record = await self.record(log, log.seq) if log else None
        match = await self.records.matches.cache.current(match_id)
        if record is None:
            raise Refusal(ServiceCode.NOT_FOUND, "This match has had no dispute, so it has no docket.")
        return replace(record, match_record=await self.records.record(match)) if match.state.ended else record

    async def record(self, log: Log[Docket], seq: int) -> DocketRecord:
        seal, public_key = await self.records.sealer.seal(log, seq)
        events = salted(log.links[:seq], log.seed)
        return DocketRecord(
            format=DOCKET_FORMAT, docket=log.id, public_key=public_key.hex(), seal=seal, events=events
        )
