"""Invite codes. They are derived from the tournament's secret seed, so none is ever stored.

A code is twelve characters of Crockford's base 32: three for the entrant's number, then 45 secret bits.
"""

import hmac

from kiltis_domain.proof.hashing import keyed
from kiltis_domain.tournament.state import Entrant, Tournament
from kiltis_domain.typed_codes import ALPHABET, bare, grouped, spelled

_NUMBER_LENGTH = 3
_SECRET_LENGTH = 9

HIGHEST_NUMBER = len(ALPHABET) ** _NUMBER_LENGTH - 1


def invite_of(seed: bytes, entrant: Entrant) -> str | None:
    """The code that claims the place, unless it is taken."""
    if entrant.player or entrant.bot:
        return None
    secret = keyed(seed, "invite", entrant.id, entrant.invites_replaced)[:_SECRET_LENGTH]
    return grouped(_spelled_number(entrant.number) + spelled(secret))


def invited(tournament: Tournament, seed: bytes, typed: str) -> Entrant | None:
    """The entrant whose unspent code this is."""
    code = bare(typed)
    number = 0
    for character in code[:_NUMBER_LENGTH]:
        number = 32 * number + ALPHABET.find(character)
    entrant = next((each for each in tournament.entrants.values() if each.number == number), None)
    invite = entrant and invite_of(seed, entrant)
    return entrant if invite and hmac.compare_digest(bare(invite).encode(), code.encode()) else None


def _spelled_number(number: int) -> str:
    return "".join(ALPHABET[number // 32**place % 32] for place in reversed(range(_NUMBER_LENGTH)))
