"""Players' keys, and the signatures on their moves and resignations."""

import re

from msgspec import UNSET

from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import Actor, Move, Resign
from kiltis_domain.match.events import SignedWith
from kiltis_domain.match.state import Match
from kiltis_domain.proof.signed import Notary, move_message, resignation_message
from kiltis_domain.refusal import Refusal


def checked_key(match: Match, actor: Actor, given: str) -> str:
    """The key as a `player_joined` holds it."""
    key = _bytes_of("key", given, 32)
    if not _notary(actor).is_key(key):
        raise _bad("`key` is no valid Ed25519 public key. Send the public half, raw, in hex.")
    # Or anyone could copy a key, sign nothing, and make an honest match look unproven to its owner.
    for seat in match.seats:
        if seat.key == key.hex():
            raise Refusal(MatchCode.KEY_TAKEN, f"Seat {seat.seat} has that key. Join with one of your own.")
    return key.hex()


def checked_signature(match: Match, seat: int, command: Move | Resign, actor: Actor) -> SignedWith:
    """What the command's event holds of its signature, if it has one."""
    seen, given = command.seen, command.signature
    if seen in (UNSET, None) and given in (UNSET, None):
        return {}
    if not (isinstance(seen, int) and isinstance(given, str)):
        raise _bad("`seen` and `signature` go together. Send both, or neither for an unsigned command.")
    if (key := match.seats[seat].key) is None:
        raise _bad(f"Seat {seat} has no key: one is given with join, and lost if the seat changes hands.")
    signature, notary = _bytes_of("signature", given, 64), _notary(actor)
    _require_fresh(match, seat, command, seen)
    if seen > match.seq or (seen_hash := notary.hash_of(seen)) is None:
        raise _bad("`seen` is in the future. Give the `seq` of an event that you have received.")
    if isinstance(command, Move):
        message = move_message(match.id, seat, command.prompt, seen_hash, command.choices)
    else:
        message = resignation_message(match.id, seat, seen_hash)
    if not notary.is_signed(bytes.fromhex(key), message, signature):
        raise _bad(f"The signature is not by seat {seat}'s key on this command and event {seen}'s hash.")
    return {"seen": seen, "signature": signature.hex()}


def _require_fresh(match: Match, seat: int, command: Move | Resign, seen: int) -> None:
    if seen >= match.prompt_seq:
        return
    if isinstance(command, Move):
        raise _bad(f"`seen` is before event {match.prompt_seq}, which opened prompt {match.prompt_id}.")
    # Others may play on while a resignation travels. But one kept back is void once its player plays on.
    if seen < match.played_at[seat]:
        oldest = min(match.prompt_seq, match.played_at[seat])
        raise _bad(f"`seen` is before event {oldest}, and play has gone on. Sign the resignation again.")


def _bytes_of(field: str, text: str, length: int) -> bytes:
    if len(text) != 2 * length or not re.fullmatch("[0-9a-fA-F]+", text):
        raise _bad(f"`{field}` must be {length} bytes in hex, which is {2 * length} digits.")
    return bytes.fromhex(text)


def _notary(actor: Actor) -> Notary:
    if actor.notary is None:
        raise TypeError("a command with a key or a signature needs an actor with a notary")
    return actor.notary


def _bad(detail: str) -> Refusal:
    return Refusal(MatchCode.BAD_SIGNATURE, detail)
