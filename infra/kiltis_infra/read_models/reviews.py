"""What disputes have made of each disputed match's result."""

from collections.abc import Collection

import msgspec

from kiltis_domain.dispute.review import UNDISPUTED, Review
from kiltis_domain.match.events import Placing
from kiltis_infra.postgres.database import Connection, Database


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, matches: Collection[str]) -> dict[str, Review]:
        """One for each match asked about."""
        reviews = dict.fromkeys(matches, UNDISPUTED)
        if matches:
            for match, status, result, open_disputes in await self._database.fetch(
                "SELECT match, verdict, result, open_disputes FROM verdicts WHERE match = ANY ($1::text[])",
                list(matches),
            ):
                adjusted = msgspec.json.decode(result, type=tuple[Placing, ...]) if result else None
                reviews[match] = Review(status, adjusted, open_disputes)
        return reviews


async def set_review(connection: Connection, match: str, review: Review) -> None:
    await connection.execute(
        "INSERT INTO verdicts (match, verdict, result, open_disputes) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (match) DO UPDATE SET verdict = $2, result = $3, open_disputes = $4",
        match,
        review.status,
        msgspec.json.encode(review.adjusted_result) if review.adjusted_result else None,
        review.open_disputes,
    )
