"""Ids and seeds that cannot be guessed."""

import secrets
from base64 import b32encode

from kiltis_domain.proof.hashing import Part, keyed

_ID_BYTES = 15
_SEED_BYTES = 32


class Ids:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def new(self, prefix: str, key: bytes | None) -> str:
        """Random, unless the request has an idempotency key."""
        return self.derived(prefix, key) if key else random_id(prefix)

    def derived(self, prefix: str, *parts: Part) -> str:
        """The same on every node for the same parts, so that a repeated creation meets its first self."""
        return _spelled(prefix, keyed(self._secret, "id", prefix, *parts))


def random_id(prefix: str) -> str:
    return _spelled(prefix, secrets.token_bytes(_ID_BYTES))


def new_seed() -> bytes:
    return secrets.token_bytes(_SEED_BYTES)


def _spelled(prefix: str, raw: bytes) -> str:
    return prefix + b32encode(raw[:_ID_BYTES]).decode().lower()
