"""One row that every node touches a few times a second. A gap in it is an outage."""

import time
from datetime import UTC, datetime

from kiltis_infra.errors import DatabaseAway
from kiltis_infra.postgres.database import Database

BEAT_SECONDS = 0.25
LEASE_SECONDS = 1.0
"""How long what a beat read may be relied on."""

_OUTAGE_SECONDS = 3.0
# A node that has just started, or just failed a beat, has reason to believe a shorter gap.
_SUSPECTED_OUTAGE_SECONDS = 0.6

_BEAT = """
    UPDATE heartbeat SET
        outage_ended_at = CASE WHEN clock_timestamp() - beat_at > make_interval(secs => $1)
                          THEN $2 ELSE outage_ended_at END,
        beat_at = clock_timestamp()
    RETURNING outage_ended_at, identity_epoch
"""


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lease_ends = 0.0
        self._failures = 0
        self.outage_ended_at: datetime | None = None
        self.identity_epoch = -1

    @property
    def current(self) -> bool:
        """Whether `outage_ended_at` and `identity_epoch` can be relied on."""
        return time.monotonic() < self._lease_ends

    @property
    def database_away(self) -> bool:
        # One failure may be no more than one broken connection.
        return self._failures > 1

    async def beat(self) -> None:
        gap = _OUTAGE_SECONDS if self._lease_ends else _SUSPECTED_OUTAGE_SECONDS
        began = time.monotonic()
        try:
            async with self._database.connection() as connection:
                # The time is taken once connected: a slow connect is part of the outage.
                (row,) = await connection.fetch(_BEAT, gap, datetime.now(UTC))
        except DatabaseAway:
            self._lease_ends = 0.0
            self._failures += 1
            raise
        self.outage_ended_at, self.identity_epoch = row
        self._lease_ends = began + LEASE_SECONDS
        self._failures = 0
