"""The signing key and the operator's token. They live in files, never in the database."""

import secrets
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from nacl import bindings

from kiltis_domain.proof.signed import key_id_of
from kiltis_domain.verification.strict import from_hex
from kiltis_infra.errors import StartupError
from kiltis_infra.files.secret_file import kept
from kiltis_infra.postgres.database import Database

_SHORTEST_OPERATOR_TOKEN = 20


class Signer:
    """An Ed25519 key, from the 64 hex digits of its seed."""

    def __init__(self, hex_seed: str, source: object) -> None:
        try:
            self.public_key, self._secret_key = bindings.crypto_sign_seed_keypair(bytes.fromhex(hex_seed))
        except ValueError:
            raise StartupError(f"The signing key in {source} is not 64 hex digits.") from None
        self.key_id = key_id_of(self.public_key)

    def sign(self, message: bytes) -> bytes:
        return bindings.crypto_sign(message, self._secret_key)[: bindings.crypto_sign_BYTES]


class KeyDirectory:
    def __init__(self, data_dir: Path) -> None:
        self.signing_key_file = data_dir / "keys" / "signing.key"
        self.operator_token_file = data_dir / "keys" / "operator.token"
        self.known_keys_file = data_dir / "keys" / "public.keys"

    @property
    def has_served(self) -> bool:
        """Whether a node has listed its key here. With its secrets in variables, it may have no access."""
        try:
            return self.known_keys_file.exists()
        except OSError:
            return False

    def signer(self, configured: str | None = None) -> Signer:
        if configured:
            return Signer(configured, "KILTIS_SIGNING_KEY")
        return Signer(kept(self.signing_key_file, secrets.token_hex(32)), self.signing_key_file)

    def operator_token(self, configured: str | None = None) -> str:
        token = configured or kept(self.operator_token_file, _new_operator_token())
        if len(token) < _SHORTEST_OPERATOR_TOKEN:
            source = "KILTIS_OPERATOR_TOKEN" if configured else self.operator_token_file
            raise StartupError(f"The token in {source} needs {_SHORTEST_OPERATOR_TOKEN} characters or more.")
        return token

    def rotate_signing_key(self) -> Signer:
        signer = Signer(new_seed := secrets.token_hex(32), self.signing_key_file)
        if self.has_served:
            self.remember(signer.public_key)
        kept(self.signing_key_file, new_seed, replace=True)
        return signer

    def known_keys(self, configured: str | None = None) -> list[bytes]:
        """The public keys that are known without asking the database. It makes no file."""
        has_signer = configured or self.signing_key_file.exists()
        return [*self._remembered(), *([self.signer(configured).public_key] if has_signer else [])]

    def remember(self, public_key: bytes) -> None:
        known = self._remembered()
        if public_key not in known:
            kept(self.known_keys_file, "\n".join(key.hex() for key in (*known, public_key)), replace=True)

    def _remembered(self) -> list[bytes]:
        file = self.known_keys_file
        keys = [from_hex(word.lower(), 32) for word in kept(file, "").split()] if self.has_served else []
        if None in keys:
            raise StartupError(f"{file} must hold only public keys, each in 64 hex digits.")
        return [key for key in keys if key]

    def rotate_operator_token(self) -> None:
        kept(self.operator_token_file, _new_operator_token(), replace=True)


def _new_operator_token() -> str:
    return f"kiltis_op_{secrets.token_urlsafe(32)}"


class PublicKey(Struct, frozen=True):
    """`key` is what `kiltis verify --key` takes."""

    key: str
    key_id: str
    added_at: datetime


class PublicKeys:
    """Every key that has ever signed for this database."""

    def __init__(self, database: Database, signer: Signer) -> None:
        self._database = database
        self._signer = signer
        self._by_id: dict[str, bytes] = {}

    async def by_id(self, key_id: str) -> bytes | None:
        if key_id not in self._by_id:
            self._by_id = {each.key_id: bytes.fromhex(each.key) for each in await self.all()}
        return self._by_id.get(key_id)

    async def publish_own(self) -> None:
        await self._database.execute(
            "INSERT INTO public_keys (key_id, key) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            self._signer.key_id,
            self._signer.public_key,
        )

    async def all(self) -> list[PublicKey]:
        """This node's own first, and then the newest."""
        sql = "SELECT key, key_id, added_at FROM public_keys ORDER BY key_id = $1 DESC, added_at DESC"
        rows = await self._database.fetch(sql, self._signer.key_id)
        return [PublicKey(key.hex(), key_id, added_at) for key, key_id, added_at in rows]
