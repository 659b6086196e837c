"""What a decision rests on besides the tournament, and the checks that many decisions share."""

from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_domain.scopes import Scope
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.state import Entrant, Table, Tournament
from kiltis_domain.tournament.values import Role

_MOST_TABLES_NAMED = 20
ASK_ANOTHER = "Ask a co-host, a referee or the operator to do it. A host names the first two with `appoint`."


class Situation(Struct, frozen=True):
    """`make_id(prefix, *parts)` always gives the same id. `disputed` are the matches with an open dispute."""

    caller: str
    make_id: Callable[..., str]
    disputed: Collection[str] = ()
    scope: Scope = "full"


def role_of(tournament: Tournament, caller: str) -> Role | None:
    return "host" if caller == OPERATOR else tournament.officials.get(caller)


def require_host(tournament: Tournament, caller: str) -> None:
    if role_of(tournament, caller) != "host":
        raise Refusal(TournamentCode.NOT_TOURNAMENT_HOST, "Only a host of this tournament may do this.")


def require_official(tournament: Tournament, caller: str) -> None:
    if role_of(tournament, caller) is None:
        raise Refusal(TournamentCode.NOT_OFFICIAL, "Only a host or a referee of this tournament may do this.")


def require_unfinished(tournament: Tournament) -> None:
    if tournament.finished_at:
        detail = "The tournament has finished. Only its results and penalties can still be corrected."
        raise Refusal(TournamentCode.TOURNAMENT_FINISHED, detail)


def require_impartial(tournament: Tournament, caller: str, table: Table) -> None:
    if tournament.plays_at(caller, table):
        detail = f"You play at {table.label}, so you cannot decide its result. {ASK_ANOTHER}"
        raise Refusal(TournamentCode.OWN_TABLE, detail)


def require_results(tournament: Tournament) -> None:
    if playing := [table for table in tournament.tables if table.result is None]:
        detail = f"Still playing: {_named(playing)}. Wait, or use report_result or void_table."
        raise Refusal(TournamentCode.TABLES_PLAYING, detail)


def require_settled(tournament: Tournament, situation: Situation) -> None:
    require_results(tournament)
    if disputed := [table for table in tournament.tables if table.match in situation.disputed]:
        matches = ", ".join(str(table.match) for table in disputed[:_MOST_TABLES_NAMED])
        detail = f"A dispute is open at {_named(disputed)} ({matches}). A referee must rule on it first."
        raise Refusal(TournamentCode.DISPUTES_OPEN, detail)


def known_entrant(tournament: Tournament, entrant: str) -> Entrant:
    if entrant not in tournament.entrants:
        raise Refusal(TournamentCode.UNKNOWN_ENTRANT, f"This tournament has no entrant {entrant!r}.")
    return tournament.entrants[entrant]


def _named(tables: Sequence[Table]) -> str:
    more = len(tables) - _MOST_TABLES_NAMED
    named = ", ".join(table.label for table in tables[:_MOST_TABLES_NAMED])
    return f"{named} and {more} more" if more > 0 else named
