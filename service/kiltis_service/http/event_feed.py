"""A stream's events over HTTP: as pages, and as server-sent events."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

from kiltis_domain.event import PublicEvent, Viewer, Vocabulary
from kiltis_domain.proof.chain import Link
from kiltis_domain.refusal import Refusal
from kiltis_infra.errors import DatabaseAway
from kiltis_service import limits, metrics
from kiltis_service.codes import ServiceCode
from kiltis_service.http.call import Call
from kiltis_service.http.paging import Limit, Seq
from kiltis_service.http.reading import Query, malformed
from kiltis_service.http.replies import Reply, StreamedReply
from kiltis_service.live.cache import Cache
from kiltis_service.live.kind import State
from kiltis_service.live.log import Log

EVENT_STREAM = "text/event-stream"
STREAM_HEADERS = {"Last-Event-ID": "Resume after this `seq`. It takes precedence over `after`."}
STREAM_CODES = (ServiceCode.TOO_MANY_STREAMS,)

_EVENTS_PER_CHUNK = 200
_MOST_SHARED_FRAMES = 256
_encode = msgspec.json.Encoder().encode
# By the event's hash. Everyone at a table, or in a tournament, wants the same frame at the same moment.
_shared_frames: dict[bytes, bytes] = {}


class ShownEvent(Struct, frozen=True, gc=False):
    """An event as one viewer may see it. A subclass per kind of stream names its union in the document."""

    vocabulary: ClassVar[Vocabulary]
    seq: int
    type: str
    at: datetime
    data: dict[str, Any]
    hash: str
    leaf: str

    @classmethod
    def of(cls, link: Link, viewer: Viewer) -> Self:
        event = link.event
        return cls(
            link.seq, event.type_name, link.at, event.shown_to(viewer), link.hash.hex(), link.leaf.hex()
        )


class StreamQuery(Query, frozen=True, kw_only=True):
    after: Seq = 0


class EventsQuery(StreamQuery, frozen=True, kw_only=True):
    limit: Limit = 1000


def page_of(log: Log[Any], query: EventsQuery) -> tuple[Sequence[Link], int | None]:
    last = query.after + query.limit
    return log.links[query.after : last], last if last < log.seq else None


async def event_stream(
    call: Call, cache: Cache[State], stream: str, query: StreamQuery, viewer_of: Callable[[State], Viewer]
) -> Reply:
    """Everything after the caller's cursor, then each new event, until the stream is final."""
    after = _cursor(call, query)
    log = await cache.current(stream)
    if log.final and after >= log.seq:
        return Reply(b"", None, status=204)  # tells a browser's EventSource to stop reconnecting
    allowed = limits.STREAMS_PER_TOKEN if call.caller else limits.STREAMS_PER_ADDRESS
    close = call.services.limits.open_stream(call.caller or call.address, allowed)
    return StreamedReply(_frames(call, cache, stream, after, viewer_of), EVENT_STREAM, on_end=close)


def _cursor(call: Call, query: StreamQuery) -> int:
    if not (last_event_id := call.header("Last-Event-ID")):
        return query.after
    if not (last_event_id.isascii() and last_event_id.isdigit() and len(last_event_id) < 10):
        raise malformed("`Last-Event-ID` must be the `seq` of an event.")
    return int(last_event_id)


async def _frames(
    call: Call, cache: Cache[State], stream: str, after: int, viewer_of: Callable[[State], Viewer]
) -> AsyncGenerator[bytes, None]:
    """A reader is only a cursor into the shared log, so a slow one queues nothing and holds up nobody."""
    services = call.services
    # If the token is replaced or the database goes away, the stream ends, and reconnecting tells why.
    with suppress(Refusal, DatabaseAway):
        log = await cache.any_version(stream)
        woken = asyncio.Event()
        with services.readers.watching(log, woken), metrics.OPEN_STREAMS.track_inprogress():
            while not services.readers.stopping:
                woken.clear()
                if call.token and (after < log.seq or services.heartbeat.current):
                    await services.directory.authenticate(call.token)
                if links := log.links[after : after + _EVENTS_PER_CHUNK]:
                    after, viewer = links[-1].seq, viewer_of(log.state)
                    yield b"".join([_frame(link, viewer) for link in links])
                else:
                    yield b": heartbeat\n\n"
                if after >= log.seq:
                    if log.final or log.evicted:
                        return
                    await woken.wait()


def _frame(link: Link, viewer: Viewer) -> bytes:
    if frame := _shared_frames.get(link.hash):
        return frame
    frame = b"id: %d\ndata: %b\n\n" % (link.seq, _encode(ShownEvent.of(link, viewer)))
    if isinstance(link.event, PublicEvent):
        if len(_shared_frames) >= _MOST_SHARED_FRAMES:
            _shared_frames.clear()
        _shared_frames[link.hash] = frame
    return frame
