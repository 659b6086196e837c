"""A reply's bytes: encoded in chunks, and tagged and compressed once however many callers get them."""

import hashlib
import re
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, astuple, replace

from kiltis_service.pacing import in_thread_if, paced

LEAST_COMPRESSED_BYTES = 1000
CHUNK_BYTES = 256 * 1024

_MOST_ITEMS_AT_ONCE = 8
_GAP = b"\0"  # which no JSON holds
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_encode = msgspec.json.Encoder().encode


def json_chunks(value: object) -> Iterator[bytes]:
    """The same bytes as one call of the encoder, which would hold the GIL throughout, even in a thread."""
    chunk = bytearray()
    for piece in _pieces(value):
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
        chunk += piece
    yield bytes(chunk)


async def encoded(value: object) -> list[bytes]:
    return [chunk async for chunk in paced(json_chunks(value))] if _is_long(value) else [_encode(value)]


def _is_long(value: object) -> bool:
    if isinstance(value, Struct):
        return any(map(_is_long, astuple(value)))
    return isinstance(value, list | tuple) and len(value) > _MOST_ITEMS_AT_ONCE


def _pieces(value: Any) -> Iterator[bytes]:
    if not _is_long(value):
        yield _encode(value)
    elif isinstance(value, Struct):
        long = {name: field for name, field in asdict(value).items() if _is_long(field)}
        first, *rest = _encode(replace(value, **dict.fromkeys(long, Raw(_GAP)))).split(_GAP)
        yield first
        for field, after in zip(long.values(), rest, strict=True):
            yield from _pieces(field)
            yield after
    else:
        for place, item in enumerate(value):
            yield b"," if place else b"["
            yield _encode(item)
        yield b"]"


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict[str, str]


class ChunkedAnswer(NamedTuple):
    status: int
    chunks: Sequence[bytes]
    headers: dict[str, str]


class Packed:
    """`shared` is the same for everyone. A caller's `own` part ends it, and is compressed apart from it."""

    def __init__(self, *shared: bytes) -> None:
        self._shared, self._size = shared, sum(map(len, shared))
        # No cached_property: before Python 3.12, one that a thread computes makes all instances wait.
        self._digest: bytes | None = None
        self._deflated: tuple[list[bytes], int] | None = None

    def ready(self) -> "Packed":
        """Do the costly part now, which is meant for a thread."""
        self._digested()
        self._compressed()
        return self

    def answer(self, asked: Mapping[str, str], own: bytes = b"", *, tagged: bool = True) -> Answer:
        """`asked` are the request's headers."""
        status, chunks, headers = self._answer(asked, own, tagged=tagged)
        return Answer(status, b"".join(chunks), headers)

    async def answer_in_chunks(self, asked: Mapping[str, str], own: bytes, *, tagged: bool) -> ChunkedAnswer:
        """The same for a reply that may be large."""
        costly = self._size > CHUNK_BYTES and not self._deflated
        return await in_thread_if(costly, self._answer, asked, own, tagged=tagged)

    def _answer(self, asked: Mapping[str, str], own: bytes, *, tagged: bool) -> ChunkedAnswer:
        headers = {"vary": "Accept-Encoding"}
        if tagged:
            tag = f'"{hashlib.sha256(self._digested() + own).hexdigest()[:20]}"'
            headers |= {"etag": f"W/{tag}", "cache-control": "private, no-cache"}
            if tag in (held := asked.get("if-none-match", "")) or held == "*":
                return ChunkedAnswer(304, [], headers)
        if self._size >= LEAST_COMPRESSED_BYTES and _ACCEPTS_GZIP.search(asked.get("accept-encoding", "")):
            return ChunkedAnswer(200, self._gzipped(own), headers | {"content-encoding": "gzip"})
        return ChunkedAnswer(200, [*self._shared, own], headers)

    def _digested(self) -> bytes:
        if self._digest is None:
            hashed = hashlib.sha256()
            for chunk in self._shared:
                hashed.update(chunk)
            self._digest = hashed.digest()
        return self._digest

    def _compressed(self) -> tuple[list[bytes], int]:
        if self._deflated is None:
            packer, deflated, crc = zlib.compressobj(wbits=-zlib.MAX_WBITS), [], 0
            for chunk in self._shared:
                deflated.append(packer.compress(chunk))
                crc = zlib.crc32(chunk, crc)
            # Left open at a byte's edge, so that any other deflated bytes can follow.
            self._deflated = [*deflated, packer.flush(zlib.Z_SYNC_FLUSH)], crc
        return self._deflated

    def _gzipped(self, own: bytes) -> list[bytes]:
        deflated, crc = self._compressed()
        trailer = struct.pack("<II", zlib.crc32(own, crc), self._size + len(own))
        return [_GZIP_HEADER, *deflated, zlib.compress(own, 0, -zlib.MAX_WBITS), trailer]
