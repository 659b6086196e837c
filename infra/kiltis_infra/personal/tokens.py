"""Accounts' tokens, of which only hashes are kept."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import astuple

from kiltis_domain.scopes import Scope
from kiltis_infra.postgres.database import Connection, Database

# Once a token is in use its reply has arrived, so the secret that asked for it need not work much longer.
_HOLDER = """
    WITH first_use AS (
        UPDATE tokens SET repeat_until = now() + interval '10 minutes'
        WHERE hash = $1 AND request_key IS NOT NULL AND repeat_until IS NULL
    )
    SELECT owner, scope, id FROM tokens WHERE hash = $1
"""
_MADE_BY = """
    SELECT owner, scope, id, request_hash, salt,
        repeat_until IS NOT NULL, coalesce(repeat_until < now(), false)
    FROM tokens WHERE request_key = $1
"""
_PUT = """
    INSERT INTO tokens (owner, scope, id, name, hash, request_key, request_hash, salt)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
    ON CONFLICT (id) DO UPDATE
        SET hash = $5, request_key = $6, request_hash = $7, salt = $8, repeat_until = NULL
"""


class Holder(Struct, frozen=True, gc=False):
    """Whose a token is, and what it may do. The operator's own token has no id."""

    owner: str
    scope: Scope
    token_id: str | None


class StoredSecret(Struct, frozen=True):
    """All but `hash` are for a repeat of the request that made the token."""

    hash: bytes
    request_key: bytes | None = None
    request_hash: bytes | None = None
    salt: bytes | None = None


class EarlierToken(Struct, frozen=True):
    """`used` says that it has been sent at all, and `settled` that this was a while ago."""

    holder: Holder
    request_hash: bytes
    salt: bytes
    used: bool
    settled: bool


class TokenRow(Struct, frozen=True):
    id: str
    name: str | None
    scope: Scope
    created_at: datetime


async def holder_of(source: Database | Connection, token_hash: bytes) -> Holder | None:
    row = await source.fetchrow(_HOLDER, token_hash)
    return Holder(*row) if row else None


async def token_made_by(source: Database | Connection, request_key: bytes) -> EarlierToken | None:
    row = await source.fetchrow(_MADE_BY, request_key)
    return EarlierToken(Holder(*row[:3]), *row[3:]) if row else None


async def tokens_of(source: Database | Connection, owner: str) -> list[TokenRow]:
    sql = "SELECT id, name, scope, created_at FROM tokens WHERE owner = $1 ORDER BY created_at, id"
    return [TokenRow(*row) for row in await source.fetch(sql, owner)]


async def put_token(connection: Connection, holder: Holder, name: str | None, secret: StoredSecret) -> None:
    """A token that exists keeps its name, and gets the new secret."""
    await connection.execute(_PUT, *astuple(holder), name, *astuple(secret))


async def remove_token(connection: Connection, token_id: str) -> None:
    await connection.execute("DELETE FROM tokens WHERE id = $1", token_id)


async def remove_tokens_of(connection: Connection, owner: str) -> None:
    await connection.execute("DELETE FROM tokens WHERE owner = $1", owner)


async def erase_token_names(connection: Connection, owner: str) -> None:
    await connection.execute("UPDATE tokens SET name = NULL WHERE owner = $1", owner)
