"""From a command to its event, or a refusal."""

from datetime import datetime
from typing import assert_never

from msgspec.structs import replace

from kiltis_domain.event import Event
from kiltis_domain.match.commands import SERVER
from kiltis_domain.scopes import Scope, officiates, require_officiating
from kiltis_domain.tournament import commands, entry, office, penalties, proposals, reseating, results, rounds
from kiltis_domain.tournament.advancing import hosted_by_server, require_due
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.state import Tournament

_OF_OWN_TABLE = (commands.ProposeResult, commands.ConfirmResult, commands.RejectResult)


def decide(
    tournament: Tournament, command: commands.Decidable, situation: Situation, seed: bytes, now: datetime
) -> list[Event]:
    """Every command of a person gives exactly one event, which names them in `by`."""
    if situation.caller == SERVER.id and not isinstance(command, commands.TakeMatchResult):
        require_due(tournament, command, situation)
        tournament = hosted_by_server(tournament)
    if not officiates(situation.scope):
        require_in_scope(tournament, command, situation.caller, situation.scope)
        if not isinstance(command, (commands.ClaimPlace, *_OF_OWN_TABLE)):  # to which an office adds nothing
            # Even in their own matters, an official then has only an entrant's rights.
            tournament = replace(tournament, officials={})
    event = _event_of(tournament, command, situation, seed)
    return [event] if event else []


def require_in_scope(tournament: Tournament, command: object, caller: str, scope: Scope) -> None:
    """All but seeing to one's own place and table is officiating."""
    if isinstance(command, _OF_OWN_TABLE):
        return
    match command:
        case commands.Enter() | commands.ClaimPlace():
            return
        case commands.CheckIn() | commands.Withdraw() | commands.ReturnEntrant():
            if command.entrant in (None, tournament.places.get(caller)):
                return
    require_officiating(scope)


def _event_of(  # noqa: C901 (a flat table of commands)
    tournament: Tournament, command: commands.Decidable, situation: Situation, seed: bytes
) -> Event | None:
    caller = situation.caller
    match command:
        case commands.Enter():
            return entry.enter(tournament, situation, seed)
        case commands.ClaimPlace(invite=invite):
            return entry.claim(tournament, caller, seed, invite)
        case commands.AddEntrant():
            return entry.add(tournament, situation, seed, "walk_in", 1)
        case commands.AddHouseBots(strategy=strategy, count=count):
            return entry.add(tournament, situation, seed, "bot", count, strategy)
        case commands.ImportEntrants(count=count):
            return entry.add(tournament, situation, seed, "import", count)
        case commands.CheckIn(entrant=own_or_named):
            return entry.check_in(tournament, caller, own_or_named)
        case commands.Withdraw(entrant=own_or_named):
            return entry.withdraw(tournament, caller, own_or_named)
        case commands.ReturnEntrant(entrant=own_or_named):
            return entry.bring_back(tournament, caller, own_or_named)
        case commands.ReissueInvite(entrant=entrant):
            return entry.reissue_invite(tournament, caller, entrant)
        case commands.RenameEntrant(entrant=entrant):
            return entry.rename(tournament, caller, entrant)
        case commands.RemoveEntrant(entrant=entrant):
            return entry.remove(tournament, caller, entrant)
        case commands.RecordPairing():
            return rounds.record_pairing(tournament, caller, command)
        case commands.CutToFinal():
            return rounds.cut(tournament, situation, seed, command)
        case commands.SwapSeats():
            return reseating.swap(tournament, caller, command)
        case commands.MoveEntrant():
            return reseating.move(tournament, caller, command)
        case commands.StartRound():
            return rounds.start(tournament, situation, command)
        case commands.UndoRound():
            return rounds.undo(tournament, caller, command)
        case commands.ReportResult():
            return results.report(tournament, caller, command)
        case commands.VoidTable():
            return results.void(tournament, caller, command)
        case commands.TakeMatchResult():
            return results.take_match_result(tournament, caller, command)
        case commands.ProposeResult():
            return proposals.propose(tournament, caller, command)
        case commands.ConfirmResult():
            return proposals.confirm(tournament, caller, command)
        case commands.RejectResult():
            return proposals.reject(tournament, caller, command)
        case commands.GivePenalty(entrant=entrant, points=points):
            return penalties.penalize(tournament, caller, entrant, points)
        case commands.LiftPenalty(penalty=penalty):
            return penalties.lift(tournament, caller, penalty)
        case commands.Disqualify(entrant=entrant):
            return penalties.disqualify(tournament, caller, entrant)
        case commands.Reinstate(entrant=entrant):
            return penalties.reinstate(tournament, caller, entrant)
        case commands.PauseClocks():
            return office.pause(tournament, caller)
        case commands.ResumeClocks():
            return office.resume(tournament, caller)
        case commands.AppointOfficial(player=player, role=role):
            return office.appoint(tournament, caller, player, role)
        case commands.DismissOfficial(player=player):
            return office.dismiss(tournament, caller, player)
        case commands.Configure():
            return office.configure(tournament, caller, command)
        case commands.FinishTournament():
            return office.finish(tournament, situation)
        case commands.Reopen():
            return office.reopen(tournament, caller)
        case _:
            assert_never(command)
