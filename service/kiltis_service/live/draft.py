"""Events that are decided but not yet committed."""

from typing import Generic

from msgspec.structs import replace

from kiltis_domain.proof.chain import Link, next_link
from kiltis_domain.refusal import Refusal
from kiltis_infra.store.rows import Append, EventRow, SideWrite
from kiltis_service.codes import ServiceCode
from kiltis_service.live.kind import Change, Decide, Kind, Request, State
from kiltis_service.live.log import Log


class Draft(Generic[State]):
    """The commands that wait on one stream, decided one after another for a single commit."""

    def __init__(self, log: Log[State]) -> None:
        self._log = log
        self._head = log.links[-1]
        self._before = self.state = log.state
        self._requests: dict[bytes, EventRow] = {}
        self._writes: list[SideWrite] = []
        self.links: list[Link] = []
        self.rows: list[EventRow] = []

    def take(self, decide: Decide[State], request: Request | None) -> tuple[int | None, bool]:
        """The `seq` of the command's first event, if it has any, and whether it is a repeat."""
        log = self._log
        if request and (earlier := log.requests.get(request.key) or self._requests.get(request.key)):
            require_same(request, earlier)
            return earlier.seq, True
        change = decide(self.state, log.seed)
        if not change.events:
            return None, False
        links, rows = forged(log.kind, log.id, log.seed, (self.links or [self._head])[-1], change, request)
        self.links += links
        self.rows += rows
        self.state = change.state
        if request:
            self._requests[request.key] = rows[0]
        if change.write:
            self._writes.append(change.write)
        return links[0].seq, False

    def as_append(self) -> Append:
        projection = self._log.kind.project(self._before, self.state)
        if self._writes:
            projection = replace(projection, writes=(*self._writes, *projection.writes))
        return Append(self._log.id, self.rows, projection, previous_hash=self._head.hash)


def forged(
    kind: Kind[State],
    stream: str,
    seed: bytes,
    previous: Link | None,
    change: Change[State],
    request: Request | None,
) -> tuple[list[Link], list[EventRow]]:
    links, rows = [], []
    for event in change.events:
        previous = link = next_link(stream, seed, previous, change.at, event)
        signature = kind.signature(stream, link, keyed=request is not None)
        keyed = (request.key, request.hash) if request else (None, None)
        signed = (signature.key_id, signature.value) if signature else (None, None)
        links.append(link)
        rows.append(EventRow(link.seq, link.body, link.hash, *keyed, *signed))
        request = None  # it is kept with the first event alone
    return links, rows


def require_same(request: Request, earlier: EventRow) -> None:
    if earlier.request_hash != request.hash:
        detail = "This Idempotency-Key was used with another body. Use a new key for a new request."
        raise Refusal(ServiceCode.IDEMPOTENCY_KEY_REUSED, detail)
