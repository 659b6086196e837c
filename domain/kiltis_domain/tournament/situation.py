"""What a decision rests on besides the tournament, and the checks that many decisions share."""

from collections.abc import Callable, Collection, Sequence

from msgspec import UNSET, Struct, UnsetType

from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_domain.scopes import Scope
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.state import Entrant, Round, Table, Tournament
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
        detail = (
            "The tournament has finished. To change more than results and penalties, a host must `reopen` it."
        )
        raise Refusal(TournamentCode.TOURNAMENT_FINISHED, detail)


def has_no_referee(tournament: Tournament, table: Table) -> bool:
    """Whether every official plays there."""
    return all(tournament.plays_at(official, table) for official in tournament.officials)


def players_report(tournament: Tournament, table: Table) -> bool:
    """Whether its own players may propose its result, once it has started."""
    previewed = table.round > len(tournament.rounds)
    on_paper = tournament.settings.mode == "paper" if previewed else table.match is None
    return on_paper and (tournament.settings.player_reports or has_no_referee(tournament, table))


def require_impartial(tournament: Tournament, caller: str, table: Table) -> None:
    if tournament.plays_at(caller, table):
        detail = f"You play or were seated at {table.label}, so you cannot decide its result. {ASK_ANOTHER}"
        if players_report(tournament, table):
            detail += " Or one player there sends propose_result, for another to confirm."
        raise Refusal(TournamentCode.OWN_TABLE, detail)


def require_results(tournament: Tournament) -> None:
    if playing := tournament.playing:
        detail = f"Still playing: {_named(playing)}. Wait, or use report_result or void_table."
        raise Refusal(TournamentCode.TABLES_PLAYING, detail)


def disputed_tables(tournament: Tournament, disputed: Collection[str]) -> list[Table]:
    """A dispute about an undone round holds nothing up."""
    return [table for table in tournament.tables if table.match in disputed] if disputed else []


def require_settled(tournament: Tournament, situation: Situation) -> None:
    require_results(tournament)
    if disputed := disputed_tables(tournament, situation.disputed):
        matches = ", ".join(str(table.match) for table in disputed[:_MOST_TABLES_NAMED])
        detail = f"A dispute is open at {_named(disputed)} ({matches}). A referee must rule on it first."
        raise Refusal(TournamentCode.DISPUTES_OPEN, detail)


def known_entrant(tournament: Tournament, entrant: str) -> Entrant:
    if entrant not in tournament.entrants:
        raise Refusal(TournamentCode.UNKNOWN_ENTRANT, f"This tournament has no entrant {entrant!r}.")
    return tournament.entrants[entrant]


def require_free_to_seat(tournament: Tournament, caller: str, version: int | UnsetType) -> None:
    require_host(tournament, caller)
    require_unfinished(tournament)
    if version not in (UNSET, tournament.seating_version):
        detail = "Somebody has paired, started or changed a round meanwhile. Look at the tables first."
        raise Refusal(TournamentCode.SEATING_CHANGED, detail)


def numbered_table(played: Round, number: int) -> Table:
    if number > len(played.tables):
        detail = f"The last table of round {played.number} is {len(played.tables)}."
        raise Refusal(TournamentCode.UNKNOWN_TABLE, detail)
    return played.tables[number - 1]


def started_table(tournament: Tournament, round_number: int, number: int) -> Table:
    if tournament.preview and tournament.preview.number == round_number:
        detail = f"Round {round_number} is only a preview. Send start_round first."
        raise Refusal(TournamentCode.ROUND_NOT_STARTED, detail)
    if round_number > len(tournament.rounds):
        undone = any(each.number == round_number for each in tournament.undone)
        detail = f"Round {round_number} was undone." if undone else f"There is no round {round_number} yet."
        raise Refusal(TournamentCode.UNKNOWN_TABLE, detail)
    return numbered_table(tournament.rounds[round_number - 1], number)


def require_version(table: Table, version: int | UnsetType) -> None:
    if version not in (UNSET, table.version):
        detail = (
            f"The players or the result of {table.label} have changed. Its version is now {table.version}."
        )
        raise Refusal(TournamentCode.RESULT_CHANGED, detail, params={"version": table.version})


def _named(tables: Sequence[Table]) -> str:
    more = len(tables) - _MOST_TABLES_NAMED
    named = ", ".join(table.label for table in tables[:_MOST_TABLES_NAMED])
    return f"{named} and {more} more" if more > 0 else named
