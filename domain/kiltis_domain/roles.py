"""Who somebody is to a match, and so who may pause it, dispute it and rule on it."""

from kiltis_domain.dispute.commands import Party
from kiltis_domain.dispute.events import Role
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.match.state import Match
from kiltis_domain.tournament.state import Table, Tournament


def party_at(match: Match, tournament: Tournament | None, caller: str | None) -> Party:
    """`tournament` is the one that the match is a table of, if any."""
    return Party(caller, _role(match, tournament, caller) if caller else None)


def holders_at(match: Match, tournament: Tournament | None) -> frozenset[str]:
    """Who has the table's places now. One may change hands before or after its match."""
    if not (tournament and match.created.fixture):
        return frozenset()
    (table,) = tournament.tables_of([match.id])
    return frozenset(each.player for each in tournament.seated_at(table) if each.player)


def referees(tournament: Tournament, table: Table, caller: str) -> bool:
    """An official referees every table but those where they hold a place, or ever held one."""
    return caller in tournament.officials and not tournament.plays_at(caller, table)


def _role(match: Match, tournament: Tournament | None, caller: str) -> Role | None:
    if caller == OPERATOR:
        return "operator"
    if match.is_played_by(caller):
        return "player"
    if not (tournament and match.created.fixture):
        return "host" if caller == match.created.host else None
    if caller in holders_at(match, tournament):
        return "player"
    (table,) = tournament.tables_of([match.id])
    return "referee" if referees(tournament, table, caller) else None
