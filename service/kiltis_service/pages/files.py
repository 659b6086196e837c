"""The files under assets/, served with validators and a strict Content-Security-Policy."""

import gzip
import hashlib
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from litestar import Response
from litestar.datastructures import Headers

from kiltis_domain.games.registry import GAMES
from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode
from kiltis_service.pages.games import GATHERED, gather
from kiltis_service.pages.joining import Unjoinable, join

ASSETS = Path(__file__).parent / "assets"

POLICY = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' data:",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # With no policy allowed, innerHTML and its kin throw: text cannot become markup by mistake.
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    )
)

_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".csv": "text/csv",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
# No part starts with a dot, so no name leads out of the folder.
_FILE_NAME = re.compile(r"([\w-]{1,60}/){0,5}[\w-][\w.-]{0,60}", re.ASCII)
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";$', re.MULTILINE)


class _File(NamedTuple):
    plain: bytes
    gzipped: bytes
    tag: str


def file_response(asked: Headers, name: str) -> Response[bytes]:
    file, media_type = _packed(_served(name)), _MEDIA_TYPES[Path(name).suffix]
    headers = {
        # Browsers ask each time, so that an upgrade never mixes old modules with new.
        "cache-control": "no-cache",
        "etag": f"W/{file.tag}",
        "vary": "Accept-Encoding",
        "content-security-policy": POLICY,
        # The address of an unlisted match is a secret.
        "referrer-policy": "no-referrer",
    }
    if file.tag in asked.get("if-none-match", ""):
        return Response(b"", status_code=304, headers=headers)
    if re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", asked.get("accept-encoding", "")):
        return Response(file.gzipped, media_type=media_type, headers=headers | {"content-encoding": "gzip"})
    return Response(file.plain, media_type=media_type, headers=headers)


def gathered(name: str) -> str:
    return gather(ASSETS, name, {game.id: game.name for game in GAMES.values()})


def source(name: str) -> bytes:
    if name in GATHERED:
        return gathered(name).encode()
    path = ASSETS / name
    if _FILE_NAME.fullmatch(name) and path.suffix in _MEDIA_TYPES and path.is_file():
        return path.read_bytes()
    raise Refusal(ServiceCode.NOT_FOUND, "The pages have no such file.")


def _served(name: str) -> bytes:
    """A sheet or a page's script comes with its imports: over plain HTTP, requests queue six at a time."""
    if name.endswith(".css"):
        return _IMPORT.sub(lambda found: _served(urljoin(name, found[1].decode())), source(name))
    if name.endswith("/main.js"):
        # What cannot be joined still works, and the browser names any file or export that is missing.
        with suppress(Unjoinable, Refusal, UnicodeDecodeError):
            return join(name, lambda each: source(each).decode()).encode()
    return source(name)


@lru_cache(maxsize=512)
def _packed(plain: bytes) -> _File:
    return _File(plain, gzip.compress(plain, mtime=0), f'"{hashlib.sha256(plain).hexdigest()[:20]}"')
