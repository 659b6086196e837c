"""The signatures of streams that were begun before every command was signed."""

from msgspec import Struct

from kiltis_domain.proof.signed import seal_message, upgrade_message
from kiltis_infra.evidence.keys import Signer
from kiltis_infra.postgres.database import Database

_BATCH = 1000
_SIGN = """
    UPDATE upgrade_signatures AS stored SET key_id = $1, signature = made.signature, seal = made.seal
    FROM unnest($2::text[], $3::bytea[], $4::bytea[]) AS made (stream, signature, seal)
    WHERE stored.stream = made.stream AND stored.key_id IS NULL
"""
_UNSIGNED = "SELECT stream, seq, hash FROM upgrade_signatures WHERE key_id IS NULL"
_SIGNED_SINCE = """
    SELECT EXISTS (
        SELECT FROM events LEFT JOIN upgrade_signatures AS upgrade USING (stream)
        WHERE events.seq > coalesce(upgrade.seq, 0)
    )
"""


class UpgradeSignature(Struct, frozen=True):
    """On the event that was its stream's last. Until a node has started, it has no `key_id`."""

    seq: int
    key_id: str | None
    signature: bytes | None
    seal: bytes | None


class UpgradeSignatures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, stream: str) -> UpgradeSignature | None:
        sql = "SELECT seq, key_id, signature, seal FROM upgrade_signatures WHERE stream = $1"
        return next((UpgradeSignature(*row) for row in await self._database.fetch(sql, stream)), None)

    async def count_unsigned(self) -> int:
        return int(await self._database.fetchval(f"SELECT count(*) FROM ({_UNSIGNED}) AS unsigned"))

    async def has_later_events(self) -> bool:
        """If so, a node has served since the upgrade, and left no stream unsigned."""
        return bool(await self._database.fetchval(_SIGNED_SINCE))

    async def sign_all(self, signer: Signer) -> None:
        batch = f"{_UNSIGNED} ORDER BY stream LIMIT {_BATCH}"
        while heads := await self._database.fetch(batch):
            await self._database.execute(
                _SIGN,
                signer.key_id,
                [head[0] for head in heads],
                [signer.sign(upgrade_message(*head)) for head in heads],
                [signer.sign(seal_message(*head)) for head in heads],
            )
