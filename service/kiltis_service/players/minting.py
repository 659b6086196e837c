"""Making a token so that a repeat of the request gets the same one, though only its hash is kept."""

import secrets
from base64 import urlsafe_b64encode
from typing import NamedTuple

from kiltis_domain.proof.hashing import digest, keyed
from kiltis_domain.scopes import Scope
from kiltis_infra.personal.tokens import Holder, StoredSecret, put_token, token_made_by
from kiltis_infra.postgres.database import Connection, Database
from kiltis_service.ids import random_id
from kiltis_service.live.idempotency import IdempotencyKey

SALT_BYTES = 32

_SHORTEST_RANDOM_KEY = 20


class Minted(NamedTuple):
    """`settled`: the token is in use, so its reply did arrive, and a spent secret must not ask again."""

    holder: Holder
    token: str
    settled: bool


def token_hash(token: str) -> bytes:
    return digest("token", token)


def new_holder(owner: str, scope: Scope) -> Holder:
    return Holder(owner, scope, random_id("k_"))


class Minting:
    """One request for a token. `shown` is the token or code that came with it, which the database lacks."""

    def __init__(self, shown: str, key: str | None = None, content: object = None) -> None:
        self._shown = shown
        self._guessable = len(key or "") < _SHORTEST_RANDOM_KEY
        self._key = None if key is None else IdempotencyKey.of(shown, key, content)

    async def earlier(self, source: Database | Connection) -> Minted | None:
        """What this request got when it was first sent."""
        if not (self._key and (earlier := await token_made_by(source, self._key.hash))):
            return None
        self._key.require_same(earlier.request_hash)
        settled = earlier.used if self._guessable else earlier.settled
        return Minted(earlier.holder, self._token(earlier.salt), settled)

    async def mint(self, connection: Connection, holder: Holder, name: str | None) -> str:
        salt = secrets.token_bytes(SALT_BYTES)
        token, key = self._token(salt), self._key
        repeatable = (key.hash, key.request_hash, salt) if key else ()
        await put_token(connection, holder, name, StoredSecret(token_hash(token), *repeatable))
        return token

    def _token(self, salt: bytes) -> str:
        return "kiltis_" + urlsafe_b64encode(keyed(self._shown.encode(), "new-token", salt)).decode().rstrip(
            "="
        )
