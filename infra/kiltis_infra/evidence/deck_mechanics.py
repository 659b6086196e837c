"""The decks that matches have pinned, without their names."""

from kiltis_domain.match.creation import deck_hash
from kiltis_infra.postgres.database import Database

_MOST_REMEMBERED = 64


class MissingDeck(LookupError):
    """The database has no deck with that hash."""


class DeckMechanics:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, bytes] = {}

    async def keep(self, mechanics: bytes) -> None:
        hashed = deck_hash(mechanics)
        if hashed not in self._known:
            await self._database.execute(
                "INSERT INTO deck_mechanics (hash, mechanics) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                hashed,
                mechanics,
            )
            self._remember(hashed, mechanics)

    async def by_hash(self, hashed: str) -> bytes:
        if mechanics := self._known.get(hashed):
            return mechanics
        row = await self._database.fetchrow("SELECT mechanics FROM deck_mechanics WHERE hash = $1", hashed)
        if row is None or deck_hash(row[0]) != hashed:
            raise MissingDeck(f"the deck {hashed} is missing from the database, or altered")
        return self._remember(hashed, row[0])

    def _remember(self, hashed: str, mechanics: bytes) -> bytes:
        if len(self._known) >= _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]
        self._known[hashed] = mechanics
        return mechanics
