"""A stream's events over HTTP: as pages, and as server-sent events."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Generic

import msgspec
from litestar import Response

from kiltis_domain.decider import State
from kiltis_domain.event import SPECTATOR, PublicEvent, Viewer
from kiltis_domain.proof.chain import Link
from kiltis_service.api.server_sent import Chunks, ServerSent
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.http.request import Anyone
from kiltis_service.http.responses import EVENT_STREAM
from kiltis_service.http.spec import Spec
from kiltis_service.live.cache import Cache
from kiltis_service.live.log import Log
from kiltis_service.live.readers import Readers
from kiltis_service.pacing import Pace
from kiltis_service.paging import Limit, Query, Seq
from kiltis_service.shown_events import ShownEvent

_EVENTS_PER_CHUNK = 200
_FEW_EVENTS, _SHORT_BYTES = 20, 1000
_MOST_SHARED_FRAMES = 256
_encode = msgspec.json.Encoder().encode
# By the event's hash. Everyone at a table, or in a tournament, wants the same frame at the same moment.
_shared_frames: dict[bytes, bytes] = {}


class StreamQuery(Query, frozen=True, kw_only=True):
    after: Seq = 0


class EventsQuery(StreamQuery, frozen=True, kw_only=True):
    limit: Limit = 1000


def page_of(log: Log[Any], query: EventsQuery) -> tuple[Sequence[Link], int | None]:
    last = query.after + query.limit
    return log.links[query.after : last], last if last < log.seq else None


def stream_spec(events: type[ShownEvent]) -> Spec:
    return Spec(
        produces={EVENT_STREAM: events},
        headers={"Last-Event-ID": "Resume after this `seq`. It takes precedence over `after`."},
        codes=[ServiceCode.TOO_MANY_STREAMS],
    )


@dataclass(frozen=True)
class EventStreams(Generic[State]):
    """Server-sent events from one kind of stream."""

    cache: Cache[State]
    readers: Readers
    server_sent: ServerSent

    async def open(
        self,
        request: Anyone,
        stream: str,
        query: StreamQuery,
        viewer_of: Callable[[State], Viewer] = lambda _: SPECTATOR,
    ) -> Response[bytes]:
        """Everything after the caller's cursor, then each new event, until the stream is final."""
        after = _cursor(request, query)
        log = await self.cache.current(stream)
        if log.final and after >= log.seq:
            return Response(b"", status_code=204)  # tells a browser's EventSource to stop reconnecting
        return self.server_sent.respond(request, self._frames(stream, after, viewer_of))

    def follow(self, request: Anyone, stream: str, query: StreamQuery) -> Response[bytes]:
        """The same for a public stream that may not have begun yet."""
        return self.server_sent.respond(request, self._frames_once_begun(stream, _cursor(request, query)))

    async def _frames(self, stream: str, after: int, viewer_of: Callable[[State], Viewer]) -> Chunks:
        """A reader is only a cursor into the shared log, so a slow one queues nothing and holds up nobody."""
        log = await self.cache.any_version(stream)
        with self.readers.waiting() as woken, log.watched_by(woken):
            while not self.readers.stopping:
                woken.clear()
                frames, viewer, pace = [], viewer_of(log.state), Pace()
                for link in log.links[after : after + _EVENTS_PER_CHUNK]:
                    frames.append(_shared_frames.get(link.hash) or _frame(link, viewer))
                    # A turn's few short events are not worth a look at the clock.
                    if (len(frames) > _FEW_EVENTS or len(link.body) > _SHORT_BYTES) and pace.due:
                        break
                after += len(frames)
                yield b"".join(frames)
                if after < log.seq:
                    await pace.give_way()
                elif log.final or log.evicted:
                    return
                else:
                    await woken.wait()

    async def _frames_once_begun(self, stream: str, after: int) -> Chunks:
        with self.readers.waiting() as woken, self.cache.awaited_by(stream, woken):
            while not (self.readers.stopping or await self.cache.find(stream)):
                yield b""
                await woken.wait()
                woken.clear()
        async with aclosing(self._frames(stream, after, lambda _: SPECTATOR)) as frames:
            async for chunk in frames:
                yield chunk


def _cursor(request: Anyone, query: StreamQuery) -> int:
    if not (last_event_id := request.header("last-event-id")):
        return query.after
    if not (last_event_id.isascii() and last_event_id.isdigit() and len(last_event_id) < 10):
        raise malformed("`Last-Event-ID` must be the `seq` of an event.")
    return int(last_event_id)


def _frame(link: Link, viewer: Viewer) -> bytes:
    frame = b"id: %d\ndata: %b\n\n" % (link.seq, _encode(ShownEvent.of(link, viewer)))
    if isinstance(link.event, PublicEvent):
        if len(_shared_frames) >= _MOST_SHARED_FRAMES:
            _shared_frames.clear()
        _shared_frames[link.hash] = frame
    return frame
