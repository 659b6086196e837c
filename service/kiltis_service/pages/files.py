"""The files under assets/, served with validators and a strict Content-Security-Policy."""

import gzip
import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from litestar import Response
from litestar.datastructures import Headers

from kiltis_domain.games.registry import GAMES
from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode
from kiltis_service.pages.games import GATHERED, gather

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
    path = ASSETS / name
    if name in GATHERED:
        file = _packed(gathered(name).encode())
    elif _FILE_NAME.fullmatch(name) and path.suffix in _MEDIA_TYPES and path.is_file():
        file = _packed(_read(path))
    else:
        raise Refusal(ServiceCode.NOT_FOUND, "The pages have no such file.")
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
        return Response(
            file.gzipped, media_type=_MEDIA_TYPES[path.suffix], headers=headers | {"content-encoding": "gzip"}
        )
    return Response(file.plain, media_type=_MEDIA_TYPES[path.suffix], headers=headers)


def gathered(name: str) -> str:
    return gather(ASSETS, name, {game.id: game.name for game in GAMES.values()})


def _read(path: Path) -> bytes:
    """A style sheet comes with its imports in place: over plain HTTP, requests queue six at a time."""
    if path.suffix != ".css":
        return path.read_bytes()
    return _IMPORT.sub(lambda found: _read(path.with_name(found[1].decode())), path.read_bytes())


@lru_cache(maxsize=512)
def _packed(plain: bytes) -> _File:
    return _File(plain, gzip.compress(plain, mtime=0), f'"{hashlib.sha256(plain).hexdigest()[:20]}"')
