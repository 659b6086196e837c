"""What disputes and tournaments have made of matches' results."""

from collections.abc import Collection, Mapping

import msgspec

from kiltis_domain.dispute.review import UNDISPUTED, Correction, Review, ReviewSource, corrected
from kiltis_domain.match.events import Placing
from kiltis_infra.postgres.database import Connection, Database

_BOTH = """
    SELECT match, verdict, result, open_disputes, ruled_at, correction
    FROM (SELECT * FROM verdicts WHERE match = ANY ($1::text[])) v
    FULL JOIN (SELECT * FROM corrections WHERE match = ANY ($1::text[])) c USING (match)
"""
_DISPUTED = """
    SELECT match, open_disputes FROM verdicts
    WHERE match = ANY (string_to_array($1, ' ')) AND open_disputes > 0
"""
_CORRECTION = msgspec.json.Decoder(Correction)


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, matches: Collection[str]) -> dict[str, Review]:
        """One for each match asked about."""
        reviews = dict.fromkeys(matches, UNDISPUTED)
        for row in await self._database.fetch(_BOTH, list(matches)) if matches else ():
            match, status, ruled, open_disputes, ruled_at, correction = row
            if status:
                source: ReviewSource | None = None if status == "stands" else "ruling"
                reviews[match] = Review(status, _decoded(ruled), open_disputes, ruled_at, source)
            if correction:
                reviews[match] = corrected(reviews[match], _CORRECTION.decode(correction))
        return reviews

    async def open_disputes(self, matches: Collection[str]) -> dict[str, int]:
        """Of those that have any. The driver is slow to encode a large tournament's ids as an array."""
        rows = await self._database.fetch(_DISPUTED, " ".join(matches)) if matches else ()
        return {row[0]: row[1] for row in rows}

    async def correction(self, match: str) -> Correction | None:
        rows = await self._database.fetch("SELECT correction FROM corrections WHERE match = $1", match)
        return _CORRECTION.decode(rows[0][0]) if rows else None


async def set_review(connection: Connection, match: str, review: Review) -> None:
    await connection.execute(
        "INSERT INTO verdicts (match, verdict, result, open_disputes, ruled_at) VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT (match) DO UPDATE SET verdict = $2, result = $3, open_disputes = $4, ruled_at = $5",
        match,
        review.status,
        _encoded(review.adjusted_result),
        review.open_disputes,
        review.ruled_at,
    )


async def set_corrections(
    connection: Connection, tournament: str, corrections: Mapping[str, Correction | None], *, whole: bool
) -> None:
    """With `whole`, the tournament has no others."""
    if whole:
        await connection.execute("DELETE FROM corrections WHERE tournament = $1", tournament)
    if dropped := [match for match, each in corrections.items() if each is None]:
        await connection.execute("DELETE FROM corrections WHERE match = ANY ($1::text[])", dropped)
    if rows := [
        (match, tournament, msgspec.json.encode(each)) for match, each in corrections.items() if each
    ]:
        await connection.executemany(
            "INSERT INTO corrections (match, tournament, correction) VALUES ($1, $2, $3)"
            " ON CONFLICT (match) DO UPDATE SET tournament = $2, correction = $3",
            rows,
        )


def _encoded(result: tuple[Placing, ...] | None) -> bytes | None:
    return msgspec.json.encode(result) if result else None


def _decoded(result: bytes | None) -> tuple[Placing, ...] | None:
    return msgspec.json.decode(result, type=tuple[Placing, ...]) if result else None
