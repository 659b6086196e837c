"""Codes that people read out and type, in Crockford's base 32."""

import unicodedata

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def spelled(secret: bytes) -> str:
    """A character, and so five bits, from each byte."""
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in secret)


def grouped(code: str, size: int = 4) -> str:
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def bare(typed: str) -> str:
    """The code, however a phone's keyboard has dressed it."""
    upper = unicodedata.normalize("NFKC", typed).upper()
    return "".join(filter(str.isalnum, upper)).translate(_LOOKALIKES)
