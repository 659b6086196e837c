"""Many records as one stream, a line each. Memory holds one page of ids and one match."""

from collections.abc import AsyncGenerator, AsyncIterator
from datetime import datetime
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from kiltis_domain.refusal import Refusal
from kiltis_infra.read_models.match_lists import MatchFilter, MatchLists
from kiltis_infra.read_models.table_lists import TableLists
from kiltis_service.codes import ServiceCode
from kiltis_service.records.service import Records

if TYPE_CHECKING:
    from kiltis_service.wiring import Services

IDS_PER_PAGE = 100


class Selection(Struct, frozen=True):
    """Matches newest first, from just below the `(created_at, id)` of `before` down to `since`."""

    among: MatchLists | TableLists
    wanted: MatchFilter
    before: tuple[datetime, str] | None
    since: datetime | None
    limit: int | None


async def exported(services: "Services", selection: Selection) -> AsyncGenerator[bytes, None]:
    records, matches = Records(services, services.matches, services.decks), services.matches
    async for match_id in _ids(selection):
        if services.readers.stopping:
            # This cuts the connection. Just returning would make the export look whole.
            raise Refusal(ServiceCode.OVERLOADED, "This node is stopping.")
        yield msgspec.json.encode(await records.record(await matches.cache.load(match_id))) + b"\n"


async def _ids(selection: Selection) -> AsyncIterator[str]:
    before, count = selection.before, 0
    while rows := await selection.among.page(selection.wanted, before, IDS_PER_PAGE):
        for row in rows:
            if count == selection.limit or (selection.since and row.created_at < selection.since):
                return
            count += 1
            yield row.id
        before = rows[-1].created_at, rows[-1].id
