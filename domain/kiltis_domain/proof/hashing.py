"""Every hash input is labelled and length-prefixed, so no two uses can collide."""

import hashlib
import hmac
from collections.abc import Callable
from functools import cache

Part = bytes | str | int

_BLOCK_BYTES = 64
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def framed(label: str, *parts: Part) -> bytes:
    """The label and each part, each after its length in four big-endian bytes."""
    whole = _framed_label(label)
    for part in parts:
        raw = part if isinstance(part, bytes) else str(part).encode()
        whole += len(raw).to_bytes(4) + raw
    return whole


@cache
def _framed_label(label: str) -> bytes:
    raw = f"kiltis/1/{label}".encode()
    return len(raw).to_bytes(4) + raw


def digest(label: str, *parts: Part) -> bytes:
    return hashlib.sha256(framed(label, *parts)).digest()


def keyed(key: bytes, label: str, *parts: Part) -> bytes:
    return hmac.digest(key, framed(label, *parts), "sha256")


# Every event takes three hashes, so these two prepare once what `digest` and `keyed` would prepare each time.


def digest_of_two(label: str) -> Callable[[bytes, bytes], bytes]:
    start = _framed_label(label)

    def of(one: bytes, other: bytes) -> bytes:
        return hashlib.sha256(
            b"".join((start, len(one).to_bytes(4), one, len(other).to_bytes(4), other))
        ).digest()

    return of


def keyed_by_number(key: bytes, label: str) -> Callable[[int], bytes]:
    """It keeps the two hashes that HMAC begins with the key, as section 4 of RFC 2104 suggests."""
    block = (hashlib.sha256(key).digest() if len(key) > _BLOCK_BYTES else key).ljust(_BLOCK_BYTES, b"\0")
    inner = hashlib.sha256(block.translate(_INNER_PAD) + _framed_label(label))
    outer = hashlib.sha256(block.translate(_OUTER_PAD))

    def of(number: int) -> bytes:
        raw, first, second = b"%d" % number, inner.copy(), outer.copy()
        first.update(len(raw).to_bytes(4) + raw)
        second.update(first.digest())
        return second.digest()

    return of
