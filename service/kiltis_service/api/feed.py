"""The feed, as a list and as a stream."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Annotated

import msgspec
from litestar import Controller, Response, get
from msgspec import Meta

from kiltis_domain.scopes import ScopeCode, require_scope
from kiltis_infra.feed.notices import Notice, Selection
from kiltis_service.api.server_sent import Chunks, ServerSent
from kiltis_service.codes import ServiceCode
from kiltis_service.feed.prompts import PromptNotice, Prompts
from kiltis_service.feed.reader import (
    NOW,
    SELECTION_CODES,
    Feed,
    FeedCode,
    FeedCursor,
    FeedReader,
    FeedScope,
    FeedTournament,
)
from kiltis_service.feed.tail import Tail
from kiltis_service.http.request import Anyone
from kiltis_service.http.responses import EVENT_STREAM
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.live.readers import Readers
from kiltis_service.paging import Limit, Query

_encode = msgspec.json.Encoder().encode


class _FeedQuery(Query, frozen=True, kw_only=True):
    scope: FeedScope | None = None
    tournament: FeedTournament | None = None
    types: (
        Annotated[str, Meta(max_length=1000, description="Only these types, with commas between.")] | None
    ) = None
    after: FeedCursor | None = None


class FeedPageQuery(_FeedQuery, frozen=True, kw_only=True):
    limit: Limit = 100


class FeedStreamQuery(_FeedQuery, frozen=True, kw_only=True):
    prompts: Annotated[
        bool, Meta(description="Also send each of your open prompts, and then each new one, with no `id`.")
    ] = False


@dataclass(frozen=True)
class FeedStreams:
    tail: Tail
    prompts: Prompts
    readers: Readers
    server_sent: ServerSent

    async def frames(self, wanted: Selection, cursor: str, prompts_of: str | None, opening: bytes) -> Chunks:
        with self.readers.waiting() as woken, self.tail.following(wanted, cursor, woken) as follower:
            async with self.prompts.watching(prompts_of, woken) if prompts_of else nullcontext() as watch:
                while not self.readers.stopping:
                    woken.clear()
                    frames = [
                        b"id: %b\ndata: %b\n\n" % (n.id.encode(), _encode(n)) for n in await follower.take()
                    ]
                    frames += (
                        [b"data: %b\n\n" % _encode(each) for each in await watch.take()] if watch else []
                    )
                    yield opening + b"".join(frames)
                    opening = b""
                    if not follower.behind:
                        await woken.wait()


class FeedController(Controller):
    path = "/v1/feed"
    tags = ("feed",)

    @get(opt=Spec(codes=[*SELECTION_CODES, *FeedCode]))
    async def list_notices(
        self, request: Anyone, feed: Injected[FeedReader], params: Injected[FeedPageQuery]
    ) -> Feed:
        """What has happened, oldest first.

        Following `cursor` gives each notice exactly once, on any node and across restarts. With no `after`
        it starts from the beginning.
        """
        wanted = await feed.selection(request.account, params.scope, params.tournament, params.types)
        return await feed.page(wanted, params.after, params.limit)

    @get(
        "/stream",
        opt=Spec(
            produces={EVENT_STREAM: Notice | PromptNotice},
            endless=True,
            headers={"Last-Event-ID": "Resume after this notice. It takes precedence over `after`."},
            codes=[*SELECTION_CODES, *FeedCode, *ScopeCode, ServiceCode.TOO_MANY_STREAMS],
        ),
    )
    async def stream_notices(
        self,
        request: Anyone,
        feed: Injected[FeedReader],
        feed_streams: Injected[FeedStreams],
        params: Injected[FeedStreamQuery],
    ) -> Response[bytes]:
        """The same notices as they happen, as server-sent events.

        With `after=now` it opens with a frame that has only an `id`, to resume from. A comment is sent every
        10 seconds. If the stream ends, reconnect with `Last-Event-ID`. `prompts` needs the scope `play`.
        """
        if params.prompts:
            require_scope(request.credential.holder.scope, "play", "Seeing prompts")
        wanted = await feed.selection(request.account, params.scope, params.tournament, params.types)
        resumed = request.header("last-event-id")
        cursor = await feed.start(resumed, "Last-Event-ID") if resumed else await feed.start(params.after)
        opening = b"id: %b\n\n" % cursor.encode() if (resumed or params.after) == NOW else b""
        frames = feed_streams.frames(wanted, cursor, request.user if params.prompts else None, opening)
        return feed_streams.server_sent.respond(request, frames)
