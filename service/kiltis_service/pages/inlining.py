"""A page as one file, which works when it is saved: its icon, sheet and script are inside it."""

import base64
import hashlib
import re
from collections.abc import Callable, Mapping

_ICON = re.compile(r'(?<=<link rel="icon" href=")/assets/([^"]+\.svg)')
_SHEET = re.compile(r'<link rel="stylesheet" href="/assets/([^"]+)">')
_SCRIPT = re.compile(r'<script type="module" src="/assets/([^"]+)"></script>')
_CHARSET = '<meta charset="utf-8">'
# Inside a script, these would end it or change how its end is found.
_MARKUP = re.compile(r"<(?=/script|!--)", re.IGNORECASE)


def inline(page: str, served: Callable[[str], str], policy: Mapping[str, str]) -> str:
    """A saved file has no headers, so it carries `policy` itself, and allows only its own code."""
    allowed: dict[str, list[str]] = {"style": [], "script": []}

    def element(tag: str, attributes: str, text: str) -> str:
        # A browser hashes the text with its line ends made plain.
        text = text.replace("\r\n", "\n")
        allowed[tag].append(f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'")
        return f"<{tag}{attributes}>{text}</{tag}>"

    page = _ICON.sub(lambda found: f"data:image/svg+xml;base64,{_base64(served(found[1]).encode())}", page)
    page = _SHEET.sub(lambda found: element("style", "", served(found[1])), page)
    page = _SCRIPT.sub(
        lambda found: element("script", ' type="module"', _MARKUP.sub(r"\\x3c", served(found[1]))), page
    )
    own = {**policy, **{f"{tag}-src": " ".join(hashes) for tag, hashes in allowed.items()}}
    meta = f'<meta http-equiv="Content-Security-Policy" content="{written(own)}">'
    return page.replace(_CHARSET, f"{_CHARSET}\n{meta}", 1)


def written(policy: Mapping[str, str]) -> str:
    return "; ".join(f"{directive} {sources}" for directive, sources in policy.items())


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
