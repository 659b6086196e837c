"""From a tournament's event back to the command that must have caused it."""

from typing import assert_never

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict

from kiltis_domain.event import Event
from kiltis_domain.tournament import commands, events
from kiltis_domain.tournament.commands import Decidable
from kiltis_domain.tournament.invites import invite_of
from kiltis_domain.tournament.seating import Seating
from kiltis_domain.tournament.situation import started_table
from kiltis_domain.tournament.state import Tournament

STAND_IN_SEED = bytes(32)
"""The real one makes the invite codes, so no record has it."""
_WORDS = "?"  # names and reasons are not in events


def command_behind(event: Event, tournament: Tournament) -> Decidable | None:
    if command := _of_a_table(event, tournament) or _of_the_seating(event):
        return command
    command = _of_an_entrant(event, tournament) or _of_the_office(event, tournament)
    if command is None or isinstance(command, commands.ImportEntrants):
        return command
    # As if it were sent, for the limits on its fields: a penalty below zero would be a gift.
    return msgspec.convert(msgspec.to_builtins(command), type(command))


def ids_made_for(event: Event) -> list[str]:
    if isinstance(event, events.EntrantsAdded):
        return [each.id for each in event.entrants]
    return list(event.matches) if isinstance(event, events.TournamentRoundStarted) else []


def _of_an_entrant(event: Event, tournament: Tournament) -> Decidable | None:
    match event:
        case events.EntrantsAdded():
            return _adding(event)
        case events.PlaceClaimed(entrant=entrant):
            place = tournament.entrants.get(entrant)
            return commands.ClaimPlace((place and invite_of(STAND_IN_SEED, place)) or "")
        case events.InviteReissued(entrant=entrant):
            return commands.ReissueInvite(entrant)
        case events.EntrantCheckedIn(entrant=entrant):
            return commands.CheckIn(entrant)
        case events.EntrantWithdrew(entrant=entrant):
            return commands.Withdraw(entrant)
        case events.EntrantReturned(entrant=entrant):
            return commands.ReturnEntrant(entrant)
        case events.EntrantRenamed(entrant=entrant):
            return commands.RenameEntrant(entrant, _WORDS)
        case events.EntrantRemoved(entrant=entrant):
            return commands.RemoveEntrant(entrant)
        case events.EntrantDisqualified(entrant=entrant):
            return commands.Disqualify(entrant, _WORDS)
        case events.EntrantReinstated(entrant=entrant):
            return commands.Reinstate(entrant, _WORDS)
        case events.PenaltyGiven(entrant=entrant, points_milli=points):
            return commands.GivePenalty(entrant, points / 1000, _WORDS)
        case events.PenaltyLifted(penalty=penalty):
            return commands.LiftPenalty(penalty)
    return None


def _adding(event: events.EntrantsAdded) -> Decidable:
    match event.entry:
        case "sign_up":
            return commands.Enter()
        case "walk_in":
            return commands.AddEntrant(_WORDS)
        case "bot":
            return commands.AddHouseBots(event.bot or "greedy", len(event.entrants))
        case "import":
            return commands.ImportEntrants(len(event.entrants))
        case _:
            assert_never(event.entry)


def _of_the_office(event: Event, tournament: Tournament) -> Decidable | None:
    match event:
        case events.SettingsChanged(settings=settings, renamed=renamed):
            was = asdict(tournament.settings)
            changed = {name: value for name, value in asdict(settings).items() if value != was[name]}
            return commands.Configure(name=_WORDS if renamed else UNSET, **changed)
        case events.OfficialAppointed(player=player, role=role):
            return commands.AppointOfficial(player, role)
        case events.OfficialDismissed(player=player):
            return commands.DismissOfficial(player)
        case events.ClocksPaused():
            return commands.PauseClocks()
        case events.ClocksResumed():
            return commands.ResumeClocks()
        case events.TournamentFinished():
            return commands.FinishTournament()
        case events.TournamentReopened():
            return commands.Reopen(_WORDS)
    return None


def _of_the_seating(event: Event) -> Decidable | None:
    match event:
        case events.RoundPaired(final=True):
            return commands.CutToFinal(sum(map(len, event.tables)))
        case events.RoundPaired():
            seating = Seating(
                tables=event.tables,
                byes=event.byes,
                repeats=(),
                plan=(),
                repeats_ahead=0,
                proved_repeats=0,
                verdict=event.verdict or "unavoidable",
                explanation=_WORDS,
            )
            seed = bytes.fromhex(event.seed)
            return commands.RecordPairing(event.round, event.as_of, seed, seating, bool(event.mended))
        case events.SeatsSwapped(entrants=entrants):
            return commands.SwapSeats(entrants)
        case events.EntrantMoved(entrant=entrant, table=table):
            return commands.MoveEntrant(entrant, table)
        case events.TournamentRoundStarted():
            return commands.StartRound(anyway=True)
        case events.RoundUndone():
            return commands.UndoRound(_WORDS)
    return None


def _of_a_table(event: Event, tournament: Tournament) -> Decidable | None:
    match event:
        case events.ResultReported(placings=None):
            return commands.VoidTable(event.round, event.table, absent=event.absent or ())
        case events.ResultGiven():
            give = (
                commands.ReportResult if isinstance(event, events.ResultReported) else commands.ProposeResult
            )
            scores = tuple(
                commands.ReportedScore(p.entrant, p.score_milli / 1000) for p in event.placings or ()
            )
            return give(event.round, event.table, scores, None, event.absent or (), event.resigned or ())
        case events.ResultConfirmed():
            return commands.ConfirmResult(event.round, event.table, event.proposal)
        case events.ResultRejected():
            return commands.RejectResult(event.round, event.table, event.proposal)
        case events.MatchResultTaken():
            table = started_table(tournament, event.round, event.table)
            return commands.TakeMatchResult(
                match=table.match or "",
                results_taken=table.results_taken,
                placings=event.placings,
                players=event.players,
                ruled_at=event.ruled_at,
                ended_at=event.ended_at,
                walkover=bool(event.walkover),
                absent=event.absent or (),
                resigned=event.resigned or (),
            )
    return None
