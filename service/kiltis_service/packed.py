"""A public reply's bytes, tagged and compressed once however many callers get them."""

import hashlib
import re
import struct
import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

LEAST_COMPRESSED_BYTES = 1000

_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict[str, str]


class Packed:
    """`shared` is the same for everyone. A caller's `own` part ends it, and is compressed apart from it."""

    def __init__(self, shared: bytes) -> None:
        self._shared = shared

    def ready(self) -> "Packed":
        """Do the costly part now, which is meant for a thread."""
        _ = self._digest, self._deflated
        return self

    def answer(self, asked: Mapping[str, str], own: bytes = b"", *, tagged: bool = True) -> Answer:
        """`asked` are the request's headers."""
        headers = {"vary": "Accept-Encoding"}
        if tagged:
            tag = f'"{hashlib.sha256(self._digest + own).hexdigest()[:20]}"'
            headers |= {"etag": f"W/{tag}", "cache-control": "private, no-cache"}
            if tag in (held := asked.get("if-none-match", "")) or held == "*":
                return Answer(304, b"", headers)
        large = len(self._shared) >= LEAST_COMPRESSED_BYTES
        if large and _ACCEPTS_GZIP.search(asked.get("accept-encoding", "")):
            return Answer(200, self._gzipped(own), headers | {"content-encoding": "gzip"})
        return Answer(200, self._shared + own, headers)

    @cached_property
    def _digest(self) -> bytes:
        return hashlib.sha256(self._shared).digest()

    @cached_property
    def _deflated(self) -> tuple[bytes, int]:
        # Left open at a byte's edge, so that any other deflated bytes can follow.
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return packer.compress(self._shared) + packer.flush(zlib.Z_SYNC_FLUSH), zlib.crc32(self._shared)

    def _gzipped(self, own: bytes) -> bytes:
        deflated, crc = self._deflated
        trailer = struct.pack("<II", zlib.crc32(own, crc), len(self._shared) + len(own))
        return b"".join((_GZIP_HEADER, deflated, zlib.compress(own, 0, -zlib.MAX_WBITS), trailer))
