"""The streams whose clocks need a look."""

from collections.abc import Iterable
from datetime import datetime

from kiltis_infra.postgres.database import Database

_WANTED = "stream <> ALL ($4::text[]) AND stream NOT IN (SELECT stream FROM damaged_streams)"
_NEEDING_A_LOOK = f"""
    (SELECT stream FROM deadlines WHERE due <= $1 AND {_WANTED} ORDER BY due LIMIT $3)
    UNION
    (SELECT stream FROM deadlines WHERE set_at < $2 AND {_WANTED} ORDER BY set_at LIMIT $3)
"""


async def needing_a_look(
    database: Database, now: datetime, outage_ended_at: datetime | None, limit: int, but: Iterable[str] = ()
) -> list[str]:
    """Those that are due, and those whose clock was set before the last outage ended, unless set aside."""
    return [row[0] for row in await database.fetch(_NEEDING_A_LOOK, now, outage_ended_at, limit, list(but))]
