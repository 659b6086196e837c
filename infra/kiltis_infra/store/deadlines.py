"""The streams whose clocks need a look."""

from datetime import datetime

from kiltis_infra.postgres.database import Database

_NEEDING_A_LOOK = """
    (SELECT stream FROM deadlines WHERE due <= $1 ORDER BY due LIMIT $3)
    UNION
    (SELECT stream FROM deadlines WHERE set_at < $2 ORDER BY set_at LIMIT $3)
"""


async def needing_a_look(
    database: Database, now: datetime, outage_ended_at: datetime | None, limit: int
) -> list[str]:
    """Those that are due, and those whose clock was set before the last outage ended."""
    return [row[0] for row in await database.fetch(_NEEDING_A_LOOK, now, outage_ended_at, limit)]
