"""Knowing a request when it comes again."""

import msgspec
from msgspec import Struct

from kiltis_domain.proof.hashing import digest
from kiltis_domain.refusal import Refusal
from kiltis_infra.store.rows import EventRow
from kiltis_service.codes import ServiceCode

_HASH_BYTES = 16


class IdempotencyKey(Struct, frozen=True):
    """Hashes of a caller's key, and of the request that it came with."""

    hash: bytes
    request_hash: bytes

    @classmethod
    def of(cls, caller: str, key: str, content: object) -> "IdempotencyKey":
        encoded = msgspec.json.encode(content, order="deterministic")
        hashes = digest("idempotency-key", caller, key), digest("request", caller, key, encoded)
        return cls(*(each[:_HASH_BYTES] for each in hashes))

    def seq_among(self, keyed_rows: dict[bytes, EventRow]) -> int | None:
        """The first event of this request, if it has had its effect already."""
        if (earlier := keyed_rows.get(self.hash)) is None:
            return None
        self.require_same(earlier.request_hash)
        return earlier.seq

    def require_same(self, earlier_request_hash: bytes | None) -> None:
        if earlier_request_hash != self.request_hash:
            detail = "This Idempotency-Key was used with another body. Use a new key for a new request."
            raise Refusal(ServiceCode.IDEMPOTENCY_KEY_REUSED, detail)
