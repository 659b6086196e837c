"""What every stream of server-sent events shares: its limit, its heartbeat and the check of its token."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass

from litestar import Response

from kiltis_domain.refusal import Refusal
from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.heartbeat import Heartbeat
from kiltis_service import metrics
from kiltis_service.credential import Credential
from kiltis_service.http.request import Anyone
from kiltis_service.http.responses import EVENT_STREAM, StreamedResponse
from kiltis_service.limits import STREAMS_PER_ADDRESS, STREAMS_PER_TOKEN, Limits
from kiltis_service.players.directory import Directory

Chunks = AsyncGenerator[bytes, None]
"""Whole frames. An empty chunk is sent as a heartbeat."""


@dataclass(frozen=True)
class ServerSent:
    limits: Limits
    directory: Directory
    heartbeat: Heartbeat

    def respond(self, request: Anyone, chunks: Chunks) -> Response[bytes]:
        allowed = STREAMS_PER_TOKEN if request.account else STREAMS_PER_ADDRESS
        close = self.limits.open_stream(request.account or request.address, allowed)
        return StreamedResponse(self._while_allowed(request.auth, chunks), EVENT_STREAM, on_end=close)

    async def _while_allowed(self, credential: Credential | None, chunks: Chunks) -> Chunks:
        checked_in = None
        # If the token is revoked or the database goes away, the stream ends, and reconnecting tells why.
        with suppress(Refusal, DatabaseAway), metrics.OPEN_STREAMS.track_inprogress():
            async with aclosing(chunks):
                async for chunk in chunks:
                    # A token stands while the lease holds and no identity has changed.
                    current, epoch = self.heartbeat.current, self.heartbeat.identity_epoch
                    if credential and (epoch != checked_in if current else chunk):
                        await self.directory.authenticate(credential.token)
                        checked_in = epoch
                    yield chunk or b": heartbeat\n\n"
