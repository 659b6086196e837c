"""People's text, as it is accepted."""

import unicodedata
from typing import Annotated

from msgspec import Meta

from kiltis_service.codes import malformed

LONGEST_NAME = 100

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, examples=["Kvarkki"])]


def clean_name(name: str, field: str = "name") -> str:
    """One line with something to see in it, trimmed, with accents composed."""
    name = unicodedata.normalize("NFC", name).strip()
    categories = [unicodedata.category(character) for character in name]
    if any(category in ("Cc", "Zl", "Zp") for category in categories):
        raise malformed(f"`{field}` must be one line with no control characters.", text="control_character")
    if all(category in ("Cf", "Zs") for category in categories):
        raise malformed(f"`{field}` is blank. Give 1 to {LONGEST_NAME} characters.", text="blank")
    return name


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
