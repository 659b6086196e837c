"""Health, metrics, public keys and damaged streams."""

from typing import Literal

from litestar import Controller, Response, get
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST

from kiltis_infra.evidence.keys import PublicKey, PublicKeys
from kiltis_service import metrics
from kiltis_service.codes import ServiceCode
from kiltis_service.http.guards import requires_operator
from kiltis_service.http.spec import Injected, standalone_get
from kiltis_service.paging import PageQuery, page_of_all
from kiltis_service.readiness import Readiness
from kiltis_service.upkeep.repairs import DamagedStreamList, Repairs


class Health(Struct, frozen=True):
    status: Literal["ok"]


class KeyList(Struct, frozen=True):
    keys: list[PublicKey]
    next: str | None


class SystemController(Controller):
    tags = ("system",)

    @get("/v1/keys")
    async def list_keys(self, public_keys: Injected[PublicKeys], params: Injected[PageQuery]) -> KeyList:
        """Every public key that has signed receipts and seals here, the current one first."""
        return KeyList(*page_of_all(await public_keys.all(), params, lambda key: key.key_id))

    @get("/v1/damaged-streams", guards=[requires_operator])
    async def list_damaged_streams(
        self, repairs: Injected[Repairs], params: Injected[PageQuery]
    ) -> DamagedStreamList:
        """The matches, dockets and tournaments that are set aside because they cannot be read.

        Each was met by some request or clock, and leaves the list by itself once it is repaired.
        `kiltis check` finds those that nothing has met yet.
        """
        return await repairs.page(params)

    @standalone_get("/healthz")
    async def check_alive(self) -> Health:
        """Whether the process lives."""
        return Health("ok")

    @standalone_get("/readyz", codes=[ServiceCode.DATABASE_UNAVAILABLE, ServiceCode.OVERLOADED])
    async def check_ready(self, readiness: Injected[Readiness]) -> Health:
        """Whether this node can serve."""
        await readiness.require()
        return Health("ok")

    @standalone_get("/metrics", produces={"text/plain": str})
    async def get_metrics(self) -> Response[bytes]:
        """Metrics in Prometheus's text format."""
        return Response(metrics.exposition(), headers={"content-type": CONTENT_TYPE_LATEST})
