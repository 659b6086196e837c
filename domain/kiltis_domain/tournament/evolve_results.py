"""Folding the events that give a table its result."""

from msgspec import UNSET
from msgspec.structs import replace

from kiltis_domain.dispute.review import ruling_outweighs
from kiltis_domain.event import Event
from kiltis_domain.tournament import events
from kiltis_domain.tournament.changes import Changes, new_standings, put, with_round
from kiltis_domain.tournament.scoring import with_absent_behind
from kiltis_domain.tournament.state import Proposal, Report, Result, Table, Tournament


def result_changes(tournament: Tournament, event: Event) -> Changes:
    if not isinstance(event, events.ResultGiven | events.ProposalAnswered | events.MatchResultTaken):
        return {}
    table = tournament.table(event.round, event.table)
    match event:
        case events.MatchResultTaken():
            new = _with_match_result(table, event)
        case events.ResultReported():
            new = _with_report(table, _report(tournament, event))
            new = replace(new, proposal=None, reporter=None, objectors=frozenset())
        case _:
            speaker = tournament.places[event.by]
            new = replace(_heard(tournament, table, speaker, event), speakers=(*table.speakers, speaker))
    return _retabled(tournament, table, new)


def _report(tournament: Tournament, event: events.ResultGiven) -> Report:
    left_to_match = event.absent is UNSET and event.placings is None
    absent = None if left_to_match else event.absent or ()
    return Report(event.placings, tournament.at, absent, event.resigned or ())


def _heard(tournament: Tournament, table: Table, speaker: str, event: Event) -> Table:
    if isinstance(event, events.ResultProposed):
        return replace(
            table, proposal=Proposal(tournament.seq, event.by, speaker, _report(tournament, event))
        )
    if (proposal := table.proposal) is None:
        return table
    if isinstance(event, events.ResultRejected):
        proposal = replace(proposal, rejected_by=(*proposal.rejected_by, speaker))
        return replace(table, proposal=proposal, objectors=table.objectors | {speaker})
    proposal = replace(
        proposal,
        confirmed_by=proposal.confirmed_by or speaker,
        rejected_by=tuple(each for each in proposal.rejected_by if each != speaker),
    )
    table = replace(table, proposal=proposal, objectors=table.objectors - {speaker})
    if proposal.rejected_by:
        return table
    # Two players may replace a result, but not settle the matter over the head of its reporter.
    overruled = {table.reporter} if table.reporter else set()
    objectors = (table.objectors | overruled) - {proposal.by, speaker}
    return replace(_with_report(table, proposal.report), reporter=proposal.by, objectors=objectors)


def _with_report(table: Table, report: Report) -> Table:
    was = table.result
    absent = (was.absent if was else ()) if report.absent is None else report.absent
    ended_at = was.ended_at if was else report.at
    result = Result(report.placings, "report", ended_at, absent=absent, resigned=report.resigned)
    return replace(_with_result(table, result), report=report)


def _with_result(table: Table, result: Result) -> Table:
    return replace(table, result=result, scored=result if result.placings else table.scored)


def _with_match_result(table: Table, event: events.MatchResultTaken) -> Table:
    absent, report = event.absent or (), table.report
    result = Result(
        placings=event.placings and with_absent_behind(event.placings, absent),
        source="ruling" if event.ruled else "match",
        ended_at=table.result.ended_at if table.result else event.ended_at,
        walkover=bool(event.walkover),
        absent=absent,
        resigned=event.resigned or (),
    )
    table = replace(
        _with_result(table, result),
        match_placings=event.placings,
        ruled_at=event.ruled_at,
        match_players=event.players,
        results_taken=table.results_taken + 1,
    )
    return (
        _with_report(table, report) if report and not ruling_outweighs(event.ruled_at, report.at) else table
    )


def _retabled(tournament: Tournament, old: Table, new: Table) -> Changes:
    changed = (old.result and old.result.effect) != (new.result and new.result.effect)
    if changed:
        new = replace(new, version=tournament.seq)
    played = tournament.rounds[new.round - 1]
    played = replace(played, tables=put(played.tables, new.number - 1, new))
    return with_round(tournament, played) | (new_standings(tournament) if changed else {})
