"""What is signed: receipts and seals by the server, and moves and resignations by their players."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from kiltis_domain.proof.hashing import digest, framed


class Receipt(Struct, frozen=True):
    """The server's signed word that a command's event is in the match. Keep it as it came."""

    match: str
    seq: int
    hash: str
    previous_hash: str
    body: str
    salt: str
    key_id: str
    signature: str


class Seal(Struct, frozen=True):
    """The server's signature on a match's last event, and so on all before it."""

    seq: int
    hash: str
    key_id: str
    signature: str


class Notary(Struct, frozen=True):
    """What the rules need for a player's signature, and cannot work out from a match's state."""

    hash_of: Callable[[int], bytes | None]
    """The hash of the event with this `seq`, or None if it is not stored yet."""
    is_signed: Callable[[bytes, bytes, bytes], bool]
    is_key: Callable[[bytes], bool] = lambda _: True
    """A server turns away a key that can sign nothing. No record is held to that."""


def move_message(match_id: str, seat: int, prompt: int, seen_hash: bytes, choices: Sequence[str]) -> bytes:
    return framed("move", match_id, seat, prompt, seen_hash, *choices)


def resignation_message(match_id: str, seat: int, seen_hash: bytes) -> bytes:
    return framed("resign", match_id, seat, seen_hash)


def receipt_message(match_id: str, seq: int, event_hash: bytes) -> bytes:
    return framed("receipt", match_id, seq, event_hash)


def seal_message(match_id: str, seq: int, event_hash: bytes) -> bytes:
    return framed("seal", match_id, seq, event_hash)


def upgrade_message(stream: str, seq: int, event_hash: bytes) -> bytes:
    """The events up to this one are from before every command was stored with a signature."""
    return framed("upgrade", stream, seq, event_hash)


def key_id_of(public_key: bytes) -> str:
    return digest("key-id", public_key)[:8].hex()
