"""Checking a record's seal, and players' receipts against the record."""

from collections.abc import Callable, Collection, Iterable, Mapping

from kiltis_domain.proof import chain
from kiltis_domain.proof.signed import Receipt, key_id_of, receipt_message, seal_message
from kiltis_domain.verification.record import Record
from kiltis_domain.verification.stream_records import AnyRecord
from kiltis_domain.verification.strict import from_hex
from kiltis_domain.verification.verdict import Unsound

SignatureCheck = Callable[[bytes, bytes, bytes], bool]
"""Whether, for an Ed25519 public key and a message, a signature holds."""


def check_seal(record: AnyRecord, trusted: Mapping[str, bytes], is_signed: SignatureCheck) -> None:
    """`trusted` maps key ids to keys. When it is empty, the record's own key is taken."""
    seal, count = record.seal, len(record.events)
    if seal.seq > count:
        raise Unsound(
            count + 1, "seal", f"It is missing: the record is cut off, and the seal is on {seal.seq}."
        )
    if seal.seq < count:
        raise Unsound(max(seal.seq, 0) + 1, "seal", f"It is not sealed: the seal is on event {seal.seq}.")
    if not count or seal.hash != record.events[-1].hash:
        raise Unsound(
            max(count, 1), "seal", "The seal is on another hash, so this is not the sealed history."
        )
    key = from_hex(record.public_key, 32)
    if key is None or key_id_of(key) != seal.key_id:
        raise Unsound(count, "seal", "The record's public_key is not the key that the seal names.")
    if trusted and trusted.get(seal.key_id) != key:
        raise Unsound(count, "seal", f"The seal is by the key {key.hex()}, which is not a key that you gave.")
    if not _holds(seal_message, record.stream, seal.seq, seal.hash, seal.signature, key, is_signed):
        raise Unsound(count, "seal", "The seal's signature does not hold.")


def receipts_for(streams: Collection[str], receipts: Iterable[Receipt]) -> list[Receipt]:
    """People keep all their receipts in one file. If none is for these streams, one is left in to fail."""
    given = list(receipts)
    return [each for each in given if each.match in streams] or given[:1]


def check_receipt(
    record: AnyRecord, receipt: Receipt, trusted: Mapping[str, bytes], is_signed: SignatureCheck
) -> bool:
    """Says whether the signature was checked too: after a rotation, a receipt's key may not be the seal's."""
    seq = receipt.seq

    def fault(reason: str) -> Unsound:
        return Unsound(seq, "receipt", reason)

    if receipt.match != record.stream:
        raise fault(
            f"The receipt is from another match or tournament, {receipt.match!r}, and none is from this."
        )
    key = trusted.get(receipt.key_id)
    if key is None and trusted:
        raise fault(
            f"The receipt is by the key with id {receipt.key_id!r}, which is not a key that you gave."
        )
    if key is None and receipt.key_id == record.seal.key_id:
        key = from_hex(record.public_key, 32)
    if key and not _holds(
        receipt_message, record.stream, seq, receipt.hash, receipt.signature, key, is_signed
    ):
        raise fault("The receipt's signature does not hold, so the receipt has been changed.")
    if not 1 <= seq <= len(record.events):
        older = (
            "" if isinstance(record, Record) else " It is cut off, or was saved before the receipt was given."
        )
        raise fault(f"There is a receipt for it, but the record has no such event.{older}")
    event = record.events[seq - 1]
    if receipt.hash != event.hash:
        place = "Its body differs" if receipt.body != event.body else "An earlier event differs"
        raise fault(f"The receipt is from another history of this {record.noun}. {place}.")
    previous_hash = record.events[seq - 2].hash if seq > 1 else chain.GENESIS.hex()
    due = (event.body, previous_hash, record.salt_at(seq))
    if (receipt.body, receipt.previous_hash, receipt.salt) != due:
        raise fault("The receipt's body, salt and previous hash are not those behind its hash.")
    return key is not None


def _holds(
    message: Callable[[str, int, bytes], bytes],
    match_id: str,
    seq: int,
    hash_hex: str,
    signature_hex: str,
    key: bytes,
    is_signed: SignatureCheck,
) -> bool:
    event_hash, signature = from_hex(hash_hex, 32), from_hex(signature_hex, 64)
    if event_hash is None or signature is None:
        return False
    return is_signed(key, message(match_id, seq, event_hash), signature)
