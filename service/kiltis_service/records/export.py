"""Many records as one stream, a line each. Memory holds one page of ids and one match."""

from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.state import Match
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.read_models.match_lists import MatchFilter, MatchLists
from kiltis_service.codes import ServiceCode, malformed
from kiltis_service.live.cache import Cache
from kiltis_service.live.damage import Damaged
from kiltis_service.live.readers import Readers
from kiltis_service.packed import encoded
from kiltis_service.paging import Query
from kiltis_service.records.service import Records

IDS_PER_PAGE = 100
# The driver cannot turn a time at the very edge of the calendar into UTC.
_EARLIEST, _LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)
_Id = Annotated[str, Meta(max_length=64)]


class ExportQuery(Query, frozen=True, kw_only=True):
    game: _Id | None = None
    status: Literal["finished", "aborted"] | None = None
    player: Annotated[_Id, Meta(description="Only matches where this player has a seat.")] | None = None
    tournament: Annotated[_Id, Meta(description="Only this tournament's tables.")] | None = None
    since: Annotated[datetime, Meta(tz=True, description="Only matches created then or later.")] | None = None
    until: Annotated[datetime, Meta(tz=True, description="Only matches created before then.")] | None = None
    after: Annotated[_Id, Meta(description="Resume after the record with this `match`.")] | None = None
    limit: Annotated[int, Meta(ge=1, description="The most records to send. By default, all.")] | None = None


@dataclass(frozen=True)
class Exports:
    records: Records
    matches: Cache[Match]
    tournaments: Cache[Tournament]
    lists: MatchLists
    readers: Readers

    async def lines(self, caller: str | None, query: ExportQuery) -> AsyncGenerator[bytes, None]:
        """A query that cannot be served is refused here, before the first line is asked for."""
        statuses = (query.status,) if query.status else ("finished", "aborted")
        wanted = MatchFilter(caller, statuses, query.game and game_by_id(query.game).id, query.player)
        if query.tournament:
            tournament = (await self.tournaments.current(query.tournament)).state
            wanted = replace(wanted, tables=tournament.matches, unlisted_too=caller in tournament.officials)
        return self._lines(self._ids(wanted, await self._upper_bound(query), query), query.limit)

    async def _lines(self, ids: AsyncIterator[str], limit: int | None) -> AsyncGenerator[bytes, None]:
        count = 0
        async for match_id in ids:
            if self.readers.stopping:
                # This cuts the connection. Just returning would make the export look whole.
                raise Refusal(ServiceCode.OVERLOADED, "This node is stopping.")
            # Cutting the connection at one that cannot be read would keep all older ones out of reach.
            if record := await self.records.stored_record(match_id):
                *chunks, last = await encoded(record)
                for chunk in (*chunks, last + b"\n"):
                    yield chunk
                if (count := count + 1) == limit:
                    return

    async def _ids(
        self, wanted: MatchFilter, before: tuple[datetime, str] | None, query: ExportQuery
    ) -> AsyncIterator[str]:
        while rows := await self.lists.page(wanted, before, IDS_PER_PAGE):
            for row in rows:
                if query.since and row.created_at < query.since:
                    return
                yield row.id
            before = rows[-1].created_at, rows[-1].id

    async def _upper_bound(self, query: ExportQuery) -> tuple[datetime, str] | None:
        bounds = [(min(max(query.until, _EARLIEST), _LATEST), "")] if query.until else []
        if query.after is not None:
            try:
                last = await self.matches.load(query.after)
            except Damaged:
                raise
            except Refusal:
                raise malformed("`after` must be the `match` of the last record that you received.") from None
            bounds.append((last.state.created_at, last.id))
        return min(bounds, default=None)
