"""Whether this node can serve."""

from dataclasses import dataclass

from kiltis_domain.refusal import Refusal
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.heartbeat import Heartbeat
from kiltis_service.codes import ServiceCode
from kiltis_service.live.readers import Readers


@dataclass(frozen=True)
class Readiness:
    database: Database
    heartbeat: Heartbeat
    readers: Readers

    async def require(self) -> None:
        if self.readers.stopping:
            raise Refusal(ServiceCode.OVERLOADED, "This node is stopping.")
        if self.heartbeat.database_away:
            raise Refusal(ServiceCode.DATABASE_UNAVAILABLE, "This node cannot reach the database.")
        await self.database.execute("SELECT")
