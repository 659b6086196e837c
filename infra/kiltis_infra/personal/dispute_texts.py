"""The erasable words of disputes, statements and rulings."""

from collections.abc import Collection

from msgspec import Struct

from kiltis_infra.postgres.database import Connection, Database


class SaltedText(Struct, frozen=True):
    salt: bytes
    text: str


class DisputeTexts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, match: str, seqs: Collection[int]) -> dict[int, SaltedText]:
        """Those that have not been erased, by their event's `seq`."""
        rows = await self._database.fetch(
            "SELECT seq, salt, text FROM dispute_texts WHERE match = $1 AND seq = ANY ($2::integer[])",
            match,
            list(seqs),
        )
        return {seq: SaltedText(salt, text) for seq, salt, text in rows}

    async def erase(self, match: str, seq: int) -> None:
        await self._database.execute("DELETE FROM dispute_texts WHERE match = $1 AND seq = $2", match, seq)


async def keep_text(connection: Connection, match: str, seq: int, author: str, words: SaltedText) -> None:
    await connection.execute(
        "INSERT INTO dispute_texts (match, seq, author, salt, text) VALUES ($1, $2, $3, $4, $5)",
        match,
        seq,
        author,
        words.salt,
        words.text,
    )


async def erase_texts_of(connection: Connection, author: str) -> None:
    await connection.execute("DELETE FROM dispute_texts WHERE author = $1", author)
