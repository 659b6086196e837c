"""Signing what is committed. Nothing is signed on top of events that no node has signed.

Otherwise somebody with the database alone could edit a stream, and have the next command sign the edit.
"""

from dataclasses import dataclass
from typing import Any

from kiltis_domain.proof.chain import Link, salt_of
from kiltis_domain.proof.signed import Receipt, Seal, receipt_message, seal_message
from kiltis_infra.evidence.keys import PublicKeys, Signer
from kiltis_infra.evidence.signatures import is_signed
from kiltis_infra.evidence.upgrade_signatures import UpgradeSignatures
from kiltis_service import metrics
from kiltis_service.live.kind import Kind, Signature
from kiltis_service.live.log import Log
from kiltis_service.logs import logger

_NO_SIGNATURE = Signature("", b"")


@dataclass(frozen=True)
class Sealer:
    signer: Signer
    public_keys: PublicKeys
    upgrade: UpgradeSignatures

    def sign(self, kind: Kind[Any, Any, Any], stream: str, link: Link) -> Signature:
        """What is stored with an event: a seal, or else a receipt's signature."""
        return self._signed(_stored_message(kind, stream, link))

    async def vouches_for(self, log: Log[Any]) -> bool:
        """Whether the log, as it is on return, is what nodes have signed."""
        while log.vouched < log.seq and not log.damaged:
            seq = log.seq
            if not await log.first_altered() and await self._is_signed_at(log, seq):
                log.vouched = max(log.vouched, seq)
            else:
                log.damaged = True
                metrics.DAMAGED.inc()
                logger.error("a stream is not as it was signed, and is signed no further; run `kiltis check`")
        return not log.damaged

    async def receipt(self, log: Log[Any], seq: int) -> Receipt:
        link = log.links[seq - 1]
        # A stored one, so that a retry gets the same receipt even from a node with another key.
        signature = None if log.kind.is_sealed(link.event) else log.signatures.get(seq)
        if signature is None:
            message = receipt_message(log.id, seq, link.hash)
            signature = self._signed(message) if await self.vouches_for(log) else _NO_SIGNATURE
        return Receipt(
            match=log.id,
            seq=seq,
            hash=link.hash.hex(),
            previous_hash=log.hash_before(seq).hex(),
            body=link.body.decode(),
            salt=salt_of(log.seed, seq).hex(),
            key_id=signature.key_id,
            signature=signature.value.hex(),
        )

    async def seal(self, log: Log[Any], seq: int) -> tuple[Seal, bytes]:
        """The stored seal, and its public key. With either lost, the events are still worth giving out."""
        signature = log.signatures.get(seq) or await self._upgrade_seal(log, seq) or _NO_SIGNATURE
        seal = Seal(seq, log.links[seq - 1].hash.hex(), signature.key_id, signature.value.hex())
        return seal, await self.public_keys.by_id(signature.key_id) or b""

    def _signed(self, message: bytes) -> Signature:
        return Signature(self.signer.key_id, self.signer.sign(message))

    async def _is_signed_at(self, log: Log[Any], seq: int) -> bool:
        link = log.links[seq - 1]
        if signature := log.signatures.get(seq):
            message = _stored_message(log.kind, log.id, link)
        else:
            signature, message = await self._upgrade_seal(log, seq), seal_message(log.id, seq, link.hash)
        key = signature and await self.public_keys.by_id(signature.key_id)
        return bool(signature and key and is_signed(key, message, signature.value))

    async def _upgrade_seal(self, log: Log[Any], seq: int) -> Signature | None:
        made = await self.upgrade.of(log.id)
        return (
            Signature(made.key_id, made.seal)
            if made and made.seq == seq and made.key_id and made.seal
            else None
        )


def _stored_message(kind: Kind[Any, Any, Any], stream: str, link: Link) -> bytes:
    return (seal_message if kind.is_sealed(link.event) else receipt_message)(stream, link.seq, link.hash)
