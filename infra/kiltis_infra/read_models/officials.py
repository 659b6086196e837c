"""Who referees a tournament, and what referees have made of a match's result."""

from collections.abc import Collection
from typing import Literal

import msgspec
from msgspec import Struct

from kiltis_domain.match.events import Placing
from kiltis_infra.postgres.database import Connection, Database

VerdictKind = Literal["stands", "adjusted", "void"]
_Placings = tuple[Placing, ...]


class Verdict(Struct, frozen=True):
    kind: VerdictKind = "stands"
    adjusted_result: _Placings | None = None
    open_disputes: int = 0

    def official(self, played: _Placings | None) -> _Placings | None:
        return None if self.kind == "void" else self.adjusted_result or played


UNDISPUTED = Verdict()


class Officials:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def referees(self, player: str, tournament: str) -> bool:
        row = await self._database.fetchrow(
            "SELECT 1 FROM referees WHERE tournament = $1 AND player = $2", tournament, player
        )
        return row is not None

    async def verdicts(self, matches: Collection[str]) -> dict[str, Verdict]:
        """A verdict for each match asked about."""
        verdicts = dict.fromkeys(matches, UNDISPUTED)
        if matches:
            for match, kind, result, open_disputes in await self._database.fetch(
                "SELECT match, verdict, result, open_disputes FROM verdicts WHERE match = ANY ($1::text[])",
                list(matches),
            ):
                adjusted = msgspec.json.decode(result, type=_Placings) if result else None
                verdicts[match] = Verdict(kind, adjusted, open_disputes)
        return verdicts


async def set_verdict(connection: Connection, match: str, verdict: Verdict) -> None:
    await connection.execute(
        "INSERT INTO verdicts (match, verdict, result, open_disputes) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (match) DO UPDATE SET verdict = $2, result = $3, open_disputes = $4",
        match,
        verdict.kind,
        msgspec.json.encode(verdict.adjusted_result) if verdict.adjusted_result else None,
        verdict.open_disputes,
    )


async def set_referees(connection: Connection, tournament: str, players: Collection[str]) -> None:
    await connection.execute("DELETE FROM referees WHERE tournament = $1", tournament)
    await connection.execute(
        "INSERT INTO referees (tournament, player) SELECT DISTINCT $1::text, unnest($2::text[])",
        tournament,
        list(players),
    )
