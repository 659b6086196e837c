"""Results from officials and from matches."""

from msgspec import UNSET

from kiltis_domain.event import Event
from kiltis_domain.tournament import events
from kiltis_domain.tournament.commands import ReportResult, TakeMatchResult, VoidTable
from kiltis_domain.tournament.scoring import known_leavers, require_seated, scored
from kiltis_domain.tournament.situation import (
    require_impartial,
    require_official,
    require_version,
    started_table,
)
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_domain.tournament.values import Placings


def report(tournament: Tournament, caller: str, command: ReportResult) -> Event:
    table = _table_to_decide(tournament, caller, command)
    result = scored(tournament, table, command)
    return events.ResultReported(
        caller, table.round, table.number, result.placings, result.absent or UNSET, result.resigned or UNSET
    )


def void(tournament: Tournament, caller: str, command: VoidTable) -> Event:
    table, absent = _table_to_decide(tournament, caller, command), command.absent
    if absent is not UNSET:
        require_seated(table, absent, "`absent`")
        absent = tuple(each for each in table.entrants if each in absent)
    elif not table.live or (table.report and table.report.absent is not None):  # else the match will say
        absent = known_leavers(tournament, table, table.result)[0]
    return events.ResultReported(caller, table.round, table.number, None, absent)


def take_match_result(tournament: Tournament, caller: str, news: TakeMatchResult) -> Event | None:
    """Nothing, if the table knows this already, has heard something since it was read, or was undone."""
    tables = [table for table in tournament.tables_of([news.match]) if not table.undone]
    return taken(tables[0], caller, news) if tables and is_news(tables[0], news) else None


def taken(table: Table, caller: str, news: TakeMatchResult) -> events.MatchResultTaken:
    return events.MatchResultTaken(
        by=caller,
        round=table.round,
        table=table.number,
        placings=news.placings,
        players=news.players,
        ruled=news.ruled_at is not None,
        ended_at=news.ended_at,
        ruled_at=news.ruled_at,
        walkover=news.walkover or UNSET,
        absent=news.absent or UNSET,
        resigned=news.resigned or UNSET,
    )


def is_news(table: Table, news: TakeMatchResult) -> bool:
    """An ended match changes only by rulings, so a result that is stored is never taken in a newer way.

    A ruling is news even if it repeats what the match said, since a report may have come in between.
    """
    differs = table.ruled_at != news.ruled_at or (news.ruled_at is not None and _differ(table, news.placings))
    return table.results_taken == news.results_taken and (table.live or differs)


def _differ(table: Table, placings: Placings | None) -> bool:
    """Two rulings may bear the same time."""
    old, new = ([(p.rank, p.score_milli) for p in each or ()] for each in (table.match_placings, placings))
    return old != new


def _table_to_decide(tournament: Tournament, caller: str, command: ReportResult | VoidTable) -> Table:
    require_official(tournament, caller)
    table = started_table(tournament, command.round, command.table)
    require_impartial(tournament, caller, table)
    require_version(table, command.if_version)
    return table
