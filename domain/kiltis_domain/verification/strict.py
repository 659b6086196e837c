"""Evidence has one spelling, since parsers differ on repeated keys, floats, huge numbers and odd hex."""

import json
import re
from typing import Any, NoReturn

_LARGEST_EXACT_INTEGER = 2**53 - 1
# Parsed, `[],` takes 25 times its size. No event or deck has a tenth of this many values.
MOST_VALUES = 500_000
_PIECE = 2**18
_is_hex = re.compile(r"[0-9a-f]*").fullmatch


def from_hex(text: str, length: int) -> bytes | None:
    """None unless the text is exactly that many bytes in lower-case hex."""
    return bytes.fromhex(text) if len(text) == 2 * length and _is_hex(text) else None


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {key[:64]!r} appears twice in one object")
        fields[key] = value
    return fields


def values_in(text: str) -> int:
    """About how many keys and values the JSON holds, without building any. It may be cut off."""
    count, in_string, carried = 0, False, ""
    for start in range(0, len(text), _PIECE):
        piece = (carried + text[start : start + _PIECE]).replace("\\\\", "")
        carried = "\\" if piece.endswith("\\") else ""
        parts = piece.replace('\\"', "").split('"')
        count += sum(map("".join(parts[in_string::2]).count, ",:[{"))
        in_string ^= len(parts) % 2 == 0
    return count


def parse_strictly(hashed: bytes) -> Any:
    """Raises ValueError unless the JSON is spelled the one way that the server spells it."""
    text = hashed.decode()
    if len(text) > MOST_VALUES and values_in(text) > MOST_VALUES:
        raise ValueError(f"it holds over {MOST_VALUES:,} values")
    try:
        value = _decode(text)
        if _encode(value) != text:
            raise ValueError("it has spaces or escapes that the server never writes")
    except RecursionError:
        raise ValueError("it is nested too deep") from None
    return value


def _exact_integer(digits: str) -> int:
    if len(digits) > 20 or abs(int(digits)) > _LARGEST_EXACT_INTEGER:
        raise ValueError("it holds a number too large for every parser to read exactly")
    return int(digits)


def _no_float(text: str) -> NoReturn:
    raise ValueError(f"it holds {text[:20]}, and events hold whole numbers only")


_decode = json.JSONDecoder(
    object_pairs_hook=unique_keys, parse_int=_exact_integer, parse_float=_no_float, parse_constant=_no_float
).decode
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
