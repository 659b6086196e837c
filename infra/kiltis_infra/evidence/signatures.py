"""Ed25519 signature checking, which the domain asks for and cannot import."""

from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey


def is_signed(public_key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        VerifyKey(public_key).verify(message, signature)
    except CryptoError:
        return False
    return True
