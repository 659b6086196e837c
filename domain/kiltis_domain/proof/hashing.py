"""Every hash input is labelled and length-prefixed, so no two uses can collide."""

import hashlib
import hmac
from functools import cache

Part = bytes | str | int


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
