"""Health, metrics and public keys."""

from typing import Literal

from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST

from kiltis_domain.refusal import Refusal
from kiltis_infra.evidence.keys import PublicKey
from kiltis_service import metrics
from kiltis_service.codes import ServiceCode
from kiltis_service.http.call import Call
from kiltis_service.http.paging import PageQuery, page_of_all
from kiltis_service.http.replies import Reply
from kiltis_service.http.route import Access, route


class Health(Struct, frozen=True):
    status: Literal["ok"]


class KeyList(Struct, frozen=True):
    keys: list[PublicKey]
    next: str | None


@route("GET", "/healthz", Access.ASIDE)
async def check_alive(call: Call) -> Health:
    """Whether the process lives."""
    return Health("ok")


@route("GET", "/readyz", Access.ASIDE, codes=[ServiceCode.DATABASE_UNAVAILABLE, ServiceCode.OVERLOADED])
async def check_ready(call: Call) -> Health:
    """Whether this node can serve."""
    services = call.services
    if services.readers.stopping:
        raise Refusal(ServiceCode.OVERLOADED, "This node is stopping.")
    if services.heartbeat.database_away:
        raise Refusal(ServiceCode.DATABASE_UNAVAILABLE, "This node cannot reach the database.")
    await services.database.execute("SELECT")
    return Health("ok")


@route("GET", "/metrics", Access.ASIDE, produces={"text/plain": str})
async def get_metrics(call: Call) -> Reply:
    """Metrics in Prometheus's text format."""
    return Reply(metrics.exposition(), CONTENT_TYPE_LATEST)


@route("GET", "/v1/keys", Access.ANYONE)
async def list_keys(call: Call, query: PageQuery) -> KeyList:
    """Every public key that has signed receipts and seals here, the current one first."""
    current = call.services.signer.key_id
    keys = sorted(await call.services.public_keys.newest_first(), key=lambda key: key.key_id != current)
    return KeyList(*page_of_all(keys, query, lambda key: key.key_id))


ROUTES = (list_keys, check_alive, check_ready, get_metrics)
