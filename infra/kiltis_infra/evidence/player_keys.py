"""Telling an Ed25519 public key from other bytes, which the domain asks for and cannot import."""

from nacl.bindings import crypto_core_ed25519_is_valid_point


def is_key(public_key: bytes) -> bool:
    """Points of small order are none: some libraries would accept any signature under them."""
    return crypto_core_ed25519_is_valid_point(public_key)
