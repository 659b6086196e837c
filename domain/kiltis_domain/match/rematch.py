"""Playing again: the same people, bots and settings at a new table."""

from collections.abc import Collection

from msgspec.structs import replace

from kiltis_domain.match.codes import EndingCode, MatchCode
from kiltis_domain.match.events import KeptSeat, MatchCreated
from kiltis_domain.match.state import Match
from kiltis_domain.proof import chance
from kiltis_domain.refusal import Refusal

MOST_OFFERS = 50
"""How often one table's rematch may come to nothing and be asked for anew."""


def require_rematch(match: Match, caller: str) -> None:
    if match.created.fixture:
        raise Refusal(EndingCode.NO_REMATCH, "A tournament's table has no rematch. Open a table of your own.")
    if caller not in match.people:
        raise Refusal(MatchCode.NOT_SEATED, "Only a table's players and its host may ask to play again.")
    if not match.ended:
        raise Refusal(EndingCode.MATCH_NOT_ENDED, f"The match is {match.status}. Ask once it has ended.")


def came_to_nothing(match: Match) -> bool:
    return match.ended is not None and not match.started


def rematch(match: Match, host: str, match_id: str, seed: bytes, gone: Collection[str] = ()) -> MatchCreated:
    """Everybody has the seat that they had, unless their account is `gone`.

    Whoever asks first is the host, since the last may have left.
    """
    return replace(
        match.created,
        rules_version=match.game.rules_version,
        host=host,
        commitment=chance.commitment(match_id, seed).hex(),
        kept=tuple(KeptSeat(None if seat.person in gone else seat.person, seat.bot) for seat in match.seats),
        rematch_of=match.id,
    )
