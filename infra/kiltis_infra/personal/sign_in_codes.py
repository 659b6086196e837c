"""The hashes of the codes that give a new device a token. A player has at most one of each kind."""

from datetime import datetime, timedelta
from typing import Literal

from kiltis_infra.personal.tokens import StoredSecret
from kiltis_infra.postgres.database import Connection, Database

CodeKind = Literal["link", "recovery"]

_PUT = """
    INSERT INTO sign_in_codes (player, kind, hash, request_key, salt, expires_at)
    VALUES ($1, $2, $3, $4, $5, now() + $6::interval)
    ON CONFLICT (player, kind) DO UPDATE
        SET hash = $3, request_key = $4, salt = $5, created_at = now(), expires_at = excluded.expires_at
    RETURNING created_at
"""


async def put_code(
    connection: Connection, player: str, kind: CodeKind, secret: StoredSecret, life: timedelta | None
) -> datetime:
    stored = (secret.hash, secret.request_key, secret.salt)
    made_at: datetime = await connection.fetchval(_PUT, player, kind, *stored, life)
    return made_at


async def code_made_by(
    connection: Connection, player: str, kind: CodeKind, request_key: bytes
) -> tuple[bytes, datetime] | None:
    """Its salt and time, if the player's present code came of that request."""
    sql = "SELECT salt, created_at FROM sign_in_codes WHERE (player, kind, request_key) = ($1, $2, $3)"
    row = await connection.fetchrow(sql, player, kind, request_key)
    return (row[0], row[1]) if row else None


async def find_code(source: Database | Connection, code_hash: bytes) -> tuple[str, CodeKind] | None:
    """Whose it is and of what kind, unless it has expired."""
    row = await source.fetchrow(
        "SELECT player, kind FROM sign_in_codes WHERE hash = $1 AND (expires_at < now()) IS NOT TRUE",
        code_hash,
    )
    return (row[0], row[1]) if row else None


async def recovery_code_made_at(database: Database, player: str) -> datetime | None:
    sql = "SELECT created_at FROM sign_in_codes WHERE player = $1 AND kind = 'recovery'"
    made_at: datetime | None = await database.fetchval(sql, player)
    return made_at


async def remove_codes(connection: Connection, player: str, *kinds: CodeKind) -> None:
    sql = "DELETE FROM sign_in_codes WHERE player = $1 AND kind = ANY ($2::text[])"
    await connection.execute(sql, player, kinds)
