"""With `auto_advance`: the step that the server takes next, or what it waits for."""

from collections.abc import Collection
from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from kiltis_domain.match.commands import SERVER
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import (
    CutToFinal,
    Decidable,
    FinishTournament,
    PairRound,
    RecordPairing,
    StartRound,
)
from kiltis_domain.tournament.situation import Situation, disputed_tables
from kiltis_domain.tournament.state import Round, Tournament

Step = PairRound | CutToFinal | StartRound | FinishTournament
Wait = Literal["first_round", "resume", "results", "flags", "entrants", "no_shows", "server"]


def step_due(tournament: Tournament, disputed: Collection[str] = ()) -> Step | None:
    """`disputed` are the matches with an open dispute, which the tournament's own events do not tell."""
    upcoming = _upcoming(tournament)
    return None if isinstance(upcoming, str) or disputed_tables(tournament, disputed) else upcoming


def waiting_for(tournament: Tournament) -> Wait | None:
    upcoming = _upcoming(tournament)
    return upcoming if upcoming is None or isinstance(upcoming, str) else "server"


def require_due(tournament: Tournament, command: Decidable, situation: Situation) -> None:
    due = step_due(tournament, situation.disputed)
    if isinstance(command, RecordPairing):
        is_due = due == PairRound(keep=command.mended or UNSET)
    else:
        is_due = due == command or (isinstance(due, StartRound) and isinstance(command, StartRound))
    if not is_due:
        detail = "The server pairs, starts and finishes only with `auto_advance` on, and when that is due."
        raise Refusal(TournamentCode.NOT_TOURNAMENT_HOST, detail)


def hosted_by_server(tournament: Tournament) -> Tournament:
    """For deciding a step that is due, by the same rules as a host's."""
    return replace(tournament, officials={SERVER.id: "host"})


def _upcoming(tournament: Tournament) -> Step | Wait | None:
    settings, rounds = tournament.settings, tournament.rounds
    if not settings.auto_advance or tournament.finished_at:
        return None
    if wait := _hold(tournament):
        return wait
    more_rounds = len(rounds) < settings.rounds
    if not tournament.preview and (rounds[-1].final or not (more_rounds or settings.final_size)):
        return FinishTournament()
    if len(tournament.present) < tournament.created.least_seats:
        return "entrants"
    if tournament.preview:
        return _with_preview(tournament, tournament.preview)
    if _is_deserted(tournament):
        return "no_shows"
    if settings.final_size and not more_rounds:
        return _cut(tournament, settings.final_size)
    dropped = tournament.dropped_preview
    return PairRound(keep=True) if dropped and not dropped.final else PairRound()


def _hold(tournament: Tournament) -> Wait | None:
    if not tournament.rounds:
        return "first_round"
    if tournament.paused_at:
        return "resume"
    if any(played.playing for played in tournament.rounds):
        return "results"
    return "flags" if any(played.flagged for played in tournament.rounds) else None


def _with_preview(tournament: Tournament, preview: Round) -> Step:
    """A preview that a host has made or changed is kept as far as it can be."""
    largest, stale = max(len(table.entrants) for table in preview.tables), tournament.staleness
    crowded = tournament.settings.mode == "online" and largest > tournament.created.table_size
    if preview.final:
        return _cut(tournament, largest) if stale or crowded else StartRound()
    if "standings" in stale and preview.by_server and not preview.swapped:
        return PairRound()
    return PairRound(keep=True) if "field" in stale or crowded else StartRound()


def _cut(tournament: Tournament, size: int) -> CutToFinal:
    return CutToFinal(min(size, tournament.created.table_size, len(tournament.present)))


def _is_deserted(tournament: Tournament) -> bool:
    """Whether, without the no-shows, there is no table to fill or only house bots to fill it."""
    coming = [tournament.entrants[each] for each in tournament.present - tournament.no_shows]
    if len(coming) == len(tournament.present):
        return False
    return len(coming) < tournament.created.least_seats or all(each.bot for each in coming)
