"""Uploaded decks: which mechanics each has, its erasable names, and who uploaded it."""

from msgspec import Struct

from kiltis_infra.postgres.database import Connection, Database

# Names go in only with a new deck, so uploading a copy cannot bring erased ones back.
_ADD = """
    WITH new AS (INSERT INTO decks (id, mechanics) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id),
         named AS (INSERT INTO named_decks (deck, document) SELECT id, $3 FROM new)
    INSERT INTO deck_uploads (deck, player) VALUES ($1, $4) ON CONFLICT DO NOTHING
"""
_NAMED_BY_ALONE = """
    SELECT deck FROM deck_uploads own JOIN named_decks USING (deck) WHERE player = $1
    AND NOT EXISTS (SELECT FROM deck_uploads WHERE deck = own.deck AND player <> $1)
"""


class StoredDeck(Struct, frozen=True):
    """`document` is None once the names have been erased."""

    mechanics_hash: str
    document: bytes | None


class DeckShelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, deck_id: str, mechanics_hash: str, document: bytes, uploader: str) -> None:
        await self._database.execute(_ADD, deck_id, mechanics_hash, document, uploader)

    async def find(self, deck_id: str) -> StoredDeck | None:
        row = await self._database.fetchrow(
            "SELECT mechanics, document FROM decks LEFT JOIN named_decks ON deck = id WHERE id = $1", deck_id
        )
        return StoredDeck(*row) if row else None

    async def first_uploader(self, deck_id: str) -> str | None:
        row = await self._database.fetchrow(
            "SELECT player FROM deck_uploads WHERE deck = $1 ORDER BY turn LIMIT 1", deck_id
        )
        return row[0] if row else None

    async def erase_names(self, deck_id: str) -> None:
        await self._database.execute("DELETE FROM named_decks WHERE deck = $1", deck_id)

    async def named_by_alone(self, player: str) -> list[str]:
        """The decks whose names would be erased with the player."""
        return [row[0] for row in await self._database.fetch(f"{_NAMED_BY_ALONE} ORDER BY turn", player)]


async def erase_decks_of(connection: Connection, player: str, *, keep_names: bool) -> None:
    """Forget what the player uploaded, and erase the names of the decks that nobody else did."""
    if not keep_names:
        await connection.execute(f"DELETE FROM named_decks WHERE deck IN ({_NAMED_BY_ALONE})", player)
    await connection.execute("DELETE FROM deck_uploads WHERE player = $1", player)
