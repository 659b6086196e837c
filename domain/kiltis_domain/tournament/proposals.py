"""Players report their own paper table: one proposes its result, and another answers."""

from msgspec import UNSET

from kiltis_domain.event import Event
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import ConfirmResult, ProposeResult, RejectResult
from kiltis_domain.tournament.scoring import scored
from kiltis_domain.tournament.situation import has_no_referee, players_report, require_version, started_table
from kiltis_domain.tournament.state import Proposal, Table, Tournament

# Each lengthens the log, and is told to the whole table.
_MOST_TURNS_TO_SPEAK = 20


def propose(tournament: Tournament, caller: str, command: ProposeResult) -> Event:
    table, _ = _own_table(tournament, caller, command)
    if table.match:
        raise Refusal(TournamentCode.PLAYED_ONLINE, f"The match gives {table.label} its result.")
    if not players_report(tournament, table):
        raise Refusal(TournamentCode.NOT_OFFICIAL, "Here a host or a referee enters the results. Tell them.")
    require_version(table, command.if_version)
    # Where no official can settle an objection, the players must be able to.
    if table.result and not (table.objectors and has_no_referee(tournament, table)):
        detail = f"There is a result for {table.label} already. If it is wrong, tell a host or a referee."
        raise Refusal(TournamentCode.TABLE_HAS_RESULT, detail)
    result = scored(tournament, table, command)
    return events.ResultProposed(
        caller, table.round, table.number, result.placings, result.absent or UNSET, result.resigned or UNSET
    )


def confirm(tournament: Tournament, caller: str, command: ConfirmResult) -> Event:
    table, own = _own_table(tournament, caller, command)
    proposal = _to_answer(table, own, caller, command.proposal)
    if proposal.status == "rejected" and own not in proposal.rejected_by:
        detail = "Another player has rejected this result. Propose it anew, or wait for an official."
        raise Refusal(TournamentCode.RESULT_CHANGED, detail)
    if proposal.status == "confirmed" and own not in table.objectors:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The result is confirmed already.")
    return events.ResultConfirmed(caller, table.round, table.number, proposal.id)


def reject(tournament: Tournament, caller: str, command: RejectResult) -> Event:
    table, own = _own_table(tournament, caller, command)
    proposal = _to_answer(table, own, caller, command.proposal)
    if own in proposal.rejected_by:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "You have rejected this result already.")
    return events.ResultRejected(caller, table.round, table.number, proposal.id)


def _own_table(
    tournament: Tournament, caller: str, command: ProposeResult | ConfirmResult | RejectResult
) -> tuple[Table, str]:
    if (own := tournament.places.get(caller)) is None:
        raise Refusal(TournamentCode.NOT_ENTERED, "You have no place in this tournament.")
    table = started_table(tournament, command.round, command.table)
    if own not in table.entrants:
        detail = f"You are not seated at {table.label}. If you played there, ask a host to move you."
        raise Refusal(TournamentCode.NOT_AT_TABLE, detail)
    if tournament.entrants[own].disqualified and not isinstance(command, RejectResult):
        raise Refusal(
            TournamentCode.NOT_OFFICIAL, "You are disqualified, so somebody else must report the table."
        )
    if table.speakers.count(own) >= _MOST_TURNS_TO_SPEAK:
        detail = f"You have proposed or answered {_MOST_TURNS_TO_SPEAK} times here, so ask an official."
        raise Refusal(TournamentCode.NOT_OFFICIAL, detail)
    return table, own


def _to_answer(table: Table, own: str, caller: str, proposal_id: int) -> Proposal:
    proposal = table.proposal
    if proposal is None or proposal.id != proposal_id:
        detail = f"That is not the latest word on {table.label}. Look at the table again."
        raise Refusal(TournamentCode.RESULT_CHANGED, detail)
    # A new code must not let one person speak for two places, or two people for one.
    if proposal.confirmed_by is None and (own == proposal.by or caller == proposal.player):
        detail = "Another player at the table must answer this. To change it, propose anew."
        raise Refusal(TournamentCode.OWN_PROPOSAL, detail)
    return proposal
