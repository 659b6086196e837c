"""The files under assets/, served with validators and a strict Content-Security-Policy."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import urljoin

from litestar import Response
from litestar.datastructures import Headers

from kiltis_domain.games.registry import GAMES
from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode
from kiltis_service.packed import Packed
from kiltis_service.pages.games import GATHERED, gather
from kiltis_service.pages.inlining import inline, written
from kiltis_service.pages.joining import Unjoinable, join

ASSETS = Path(__file__).parent / "assets"

ONE_FILE_PAGE = "check.html"

_OFFLINE_POLICY = {
    "default-src": "'none'",
    "img-src": "data:",
    "base-uri": "'none'",
    "form-action": "'none'",
    # With no policy allowed, innerHTML and its kin throw: text cannot become markup by mistake.
    "require-trusted-types-for": "'script'",
    "trusted-types": "'none'",
}
# Only a header can say this.
_UNFRAMED = {"frame-ancestors": "'none'"}
_OWN_FILES = dict.fromkeys(("script-src", "style-src", "connect-src"), "'self'") | {"img-src": "'self' data:"}
POLICY = written(_OFFLINE_POLICY | _OWN_FILES | _UNFRAMED)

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
_IMPORT = re.compile(rb'^@import "((?:\.\./[\w-]+/)?[\w-]+\.css)";$', re.MULTILINE)
_HEADERS = {
    # Browsers ask each time, so that an upgrade never mixes old modules with new.
    "cache-control": "no-cache",
    "content-security-policy": POLICY,
    # The address of an unlisted match is a secret.
    "referrer-policy": "no-referrer",
}
# An old picture breaks nothing.
_PICTURE_HEADERS = {"cache-control": "max-age=86400"}
_packed = lru_cache(maxsize=512)(Packed)
_made: dict[tuple[Path, str], tuple[Packed, dict[str, float]]] = {}


def file_response(asked: Headers, name: str) -> Response[bytes]:
    status, body, headers = _file(name).answer(asked)
    media_type = _MEDIA_TYPES[Path(name).suffix]
    headers |= _HEADERS | (_PICTURE_HEADERS if media_type.startswith("image/") else {})
    if name == ONE_FILE_PAGE:
        headers["content-security-policy"] = written(_UNFRAMED)
    return Response(body, status_code=status, media_type=media_type, headers=headers)


def gathered(name: str) -> str:
    return gather(ASSETS, name, {game.id: game.name for game in GAMES.values()})


def source(name: str) -> bytes:
    if name in GATHERED:
        return gathered(name).encode()
    path = ASSETS / name
    if _FILE_NAME.fullmatch(name) and path.suffix in _MEDIA_TYPES and path.is_file():
        return path.read_bytes()
    raise Refusal(ServiceCode.NOT_FOUND, "The pages have no such file.")


def _served(name: str, read: Callable[[str], bytes]) -> bytes:
    """A sheet or a page's script comes with its imports: over plain HTTP, requests queue six at a time."""
    if name == ONE_FILE_PAGE:
        return inline(
            read(name).decode(), lambda each: _served(each, read).decode(), _OFFLINE_POLICY
        ).encode()
    if name.endswith(".css"):
        return _IMPORT.sub(lambda found: _served(urljoin(name, found[1].decode()), read), read(name))
    if name.endswith("/main.js"):
        # What cannot be joined still works, and the browser names any file or export that is missing.
        with suppress(Unjoinable, Refusal, UnicodeDecodeError):
            return join(name, lambda each: read(each).decode()).encode()
    return read(name)


def _file(name: str) -> Packed:
    """Made again only if a file behind it has changed, since a roomful of phones opens a page at once."""
    packed, changed_at = _made.get((ASSETS, name), (None, {}))
    if packed and all(_changed_at(path) == then for path, then in changed_at.items()):
        return packed
    changed_at = {}

    def read(each: str) -> bytes:
        parts = [f"games/{game}/{Path(each).name}" for game in GAMES] if each in GATHERED else [each]
        paths = (f"{ASSETS}/{part}" for part in parts if _FILE_NAME.fullmatch(part))
        changed_at.update((path, _changed_at(path)) for path in paths)
        return source(each)

    packed = _packed(_served(name, read))
    # A file system's clock is coarse, so a file that is this new might change again unnoticed.
    if max(changed_at.values(), default=0) < time.time() - 2:
        _made[ASSETS, name] = packed, changed_at
    return packed


def _changed_at(path: str) -> float:
    try:
        return os.stat(path).st_ctime  # noqa: PTH116 (a script has dozens, and pathlib is slow)
    except OSError:
        return 0
