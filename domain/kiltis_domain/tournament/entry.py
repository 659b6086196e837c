"""Coming and going: entering, claiming a place, checking in and withdrawing."""

from collections.abc import Callable

from kiltis_domain.event import Event
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.match.events import Strategy
from kiltis_domain.proof.chance import Draw
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.invites import HIGHEST_NUMBER, invited
from kiltis_domain.tournament.situation import (
    Situation,
    known_entrant,
    require_host,
    require_official,
    require_unfinished,
    role_of,
)
from kiltis_domain.tournament.state import Entrant, Tournament
from kiltis_domain.tournament.values import MOST_BOTS, MOST_ENTRANTS

LOTS = 1_000_000
# Each return outdates the preview and lengthens the log.
_MOST_OWN_RETURNS = 5


def enter(tournament: Tournament, situation: Situation, seed: bytes) -> Event:
    caller, sign_up = situation.caller, tournament.settings.sign_up
    _require_player(caller)
    require_unfinished(tournament)
    if caller in tournament.places:
        raise Refusal(TournamentCode.ALREADY_ENTERED, "You have a place already. If you withdrew, `return`.")
    is_open = sign_up == "open" or (sign_up == "until_start" and not tournament.rounds)
    if not is_open and role_of(tournament, caller) is None:
        raise Refusal(TournamentCode.ENTRY_CLOSED, "Sign-up is closed. Ask the host for an invite code.")
    return _added(tournament, situation, seed, "sign_up", 1, None)


def add(
    tournament: Tournament,
    situation: Situation,
    seed: bytes,
    entry: events.Entry,
    count: int,
    bot: Strategy | None = None,
) -> Event:
    require_host(tournament, situation.caller)
    require_unfinished(tournament)
    if bot and count + sum(bool(each.bot) for each in tournament.entrants.values()) > MOST_BOTS:
        raise Refusal(TournamentCode.TOURNAMENT_FULL, f"A tournament holds up to {MOST_BOTS} house bots.")
    return _added(tournament, situation, seed, entry, count, bot)


def require_room(tournament: Tournament, count: int) -> None:
    room = min(MOST_ENTRANTS - len(tournament.entrants), HIGHEST_NUMBER - tournament.last_number)
    if count > room:
        detail = f"A tournament holds up to {MOST_ENTRANTS:,} entrants. This one has room for {room:,} more."
        raise Refusal(TournamentCode.TOURNAMENT_FULL, detail)


def _added(
    tournament: Tournament,
    situation: Situation,
    seed: bytes,
    entry: events.Entry,
    count: int,
    bot: Strategy | None,
) -> Event:
    require_room(tournament, count)
    drawn, added = {each.lot for each in tournament.entrants.values()}, []
    for number in range(tournament.last_number + 1, tournament.last_number + 1 + count):
        draw = Draw(seed, "lot", number)
        while (lot := draw.below(LOTS)) in drawn:
            pass
        drawn.add(lot)
        added.append(events.AddedEntrant(situation.make_id("e_", tournament.id, number), number, lot))
    return events.EntrantsAdded(situation.caller, entry, bot, tuple(added))


def claim(tournament: Tournament, player: str, seed: bytes, code: str) -> Event:
    _require_player(player)
    require_unfinished(tournament)
    if player in tournament.places:
        raise Refusal(TournamentCode.NOT_YOUR_PLACE, "You have a place in this tournament already.")
    entrant = invited(tournament, seed, code)
    if entrant is None:
        detail = "That code is wrong, used or replaced. Check it, or ask the host for a new one."
        raise Refusal(TournamentCode.INVALID_INVITE, detail)
    # A dismissed host may have kept the codes.
    if (player in tournament.officials or player in tournament.ever_hosts) and player not in entrant.holders:
        detail = "Hosts and referees cannot claim a place. To play, send `enter`."
        raise Refusal(TournamentCode.NOT_YOUR_PLACE, detail)
    return events.PlaceClaimed(player, entrant.id)


def reissue_invite(tournament: Tournament, caller: str, entrant_id: str) -> Event:
    require_host(tournament, caller)
    require_unfinished(tournament)
    entrant = known_entrant(tournament, entrant_id)
    if entrant.bot:
        raise Refusal(TournamentCode.UNKNOWN_ENTRANT, "A house bot has no invite code.")
    _require_no_opponent(tournament, caller, entrant)
    return events.InviteReissued(caller, entrant.id)


def check_in(tournament: Tournament, caller: str, entrant_id: str | None) -> Event:
    entrant = _own_or_named(tournament, caller, entrant_id, require_official)
    if entrant.withdrawn_by:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The entrant has withdrawn. Send `return` instead.")
    if entrant.checked_in:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The entrant has checked in already.")
    return events.EntrantCheckedIn(caller, entrant.id)


def withdraw(tournament: Tournament, caller: str, entrant_id: str | None) -> Event:
    entrant = _own_or_named(tournament, caller, entrant_id, require_host)
    if entrant.withdrawn_by:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The entrant has withdrawn already.")
    _require_no_opponent(tournament, caller, entrant)
    return events.EntrantWithdrew(caller, entrant.id)


def is_awaited_online(tournament: Tournament, player: str) -> bool:
    """On paper, somebody can play on with no account."""
    entrant = tournament.entrants.get(tournament.places.get(player, ""))
    if tournament.finished_at or entrant is None or entrant.withdrawn:
        return False
    table = tournament.current_table(entrant.id)
    return tournament.settings.mode == "online" or bool(table and table.live)


def bring_back(tournament: Tournament, caller: str, entrant_id: str | None) -> Event:
    entrant = _own_or_named(tournament, caller, entrant_id, require_host)
    if not entrant.withdrawn_by:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The entrant has not withdrawn.")
    if role_of(tournament, caller) != "host":
        if entrant.withdrawn_by not in entrant.holders:
            raise Refusal(TournamentCode.NOT_TOURNAMENT_HOST, "A host withdrew you, so ask a host.")
        if entrant.returns >= _MOST_OWN_RETURNS:
            detail = f"You have returned {entrant.returns} times already, so ask a host."
            raise Refusal(TournamentCode.NOT_TOURNAMENT_HOST, detail)
    return events.EntrantReturned(caller, entrant.id)


def rename(tournament: Tournament, caller: str, entrant_id: str) -> Event:
    require_host(tournament, caller)
    return events.EntrantRenamed(caller, known_entrant(tournament, entrant_id).id)


def remove(tournament: Tournament, caller: str, entrant_id: str) -> Event:
    require_host(tournament, caller)
    entrant = known_entrant(tournament, entrant_id)
    if any(entrant.id in played.entrants for played in tournament.rounds):
        raise Refusal(TournamentCode.ENTRANT_HAS_PLAYED, "The entrant has played a round. Withdraw them.")
    return events.EntrantRemoved(caller, entrant.id)


def _require_player(caller: str) -> None:
    if caller == OPERATOR:
        raise Refusal(MatchCode.NOT_PLAYER, "The operator can see secrets. Use a player's token.")


def _own_or_named(
    tournament: Tournament,
    caller: str,
    named: str | None,
    require_authority: Callable[[Tournament, str], None],
) -> Entrant:
    own = tournament.places.get(caller)
    entrant = own if named is None else named
    if entrant is None:
        raise Refusal(TournamentCode.NOT_ENTERED, "You have no place in this tournament. Name an `entrant`.")
    if entrant != own:
        require_authority(tournament, caller)
    require_unfinished(tournament)
    if known_entrant(tournament, entrant).disqualified:
        detail = "The entrant is disqualified. Only a host's or a referee's `reinstate` changes that."
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, detail)
    return tournament.entrants[entrant]


def _require_no_opponent(tournament: Tournament, caller: str, entrant: Entrant) -> None:
    """A playing host must not be able to take a seat from an opponent in mid-match."""
    table = tournament.current_table(entrant.id)
    if table and table.live and entrant.player != caller and tournament.plays_at(caller, table):
        detail = f"You play against this entrant at {table.label}. Ask a co-host or the operator, or wait."
        raise Refusal(TournamentCode.OWN_TABLE, detail)
