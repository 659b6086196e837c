"""Running the tournament as a whole: its settings, officials, clocks and end."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from kiltis_domain.event import Event
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import Configure
from kiltis_domain.tournament.creation import checked_settings
from kiltis_domain.tournament.situation import (
    Situation,
    require_host,
    require_official,
    require_settled,
    require_unfinished,
)
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.tournament.values import MOST_OFFICIALS, Role


def configure(tournament: Tournament, caller: str, command: Configure) -> Event:
    require_host(tournament, caller)
    given = {name: value for name, value in asdict(command).items() if value is not UNSET and name != "name"}
    if given:
        require_unfinished(tournament)
    settings = checked_settings(tournament.created, replace(tournament.settings, **given))
    paired = sum(not each.final for each in (*tournament.rounds, tournament.preview) if each)
    if settings.rounds < paired:
        detail = f"{paired} rounds are paired already. To end early, send `finish`."
        raise Refusal(TournamentCode.INVALID_SETTINGS, detail)
    return events.SettingsChanged(caller, settings, renamed=command.name is not UNSET)


def appoint(tournament: Tournament, caller: str, player: str, role: Role) -> Event:
    require_host(tournament, caller)
    if tournament.officials.get(player) == role:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, f"That player is a {role} already.")
    if player in tournament.officials:
        _require_removable(tournament, caller, player)
    elif len(tournament.officials) >= MOST_OFFICIALS:
        raise Refusal(TournamentCode.TOURNAMENT_FULL, f"A tournament has up to {MOST_OFFICIALS} officials.")
    return events.OfficialAppointed(caller, player, role)


def dismiss(tournament: Tournament, caller: str, player: str) -> Event:
    require_host(tournament, caller)
    if player not in tournament.officials:
        raise Refusal(TournamentCode.UNKNOWN_OFFICIAL, "That player is no host or referee here.")
    _require_removable(tournament, caller, player)
    return events.OfficialDismissed(caller, player)


def _require_removable(tournament: Tournament, caller: str, player: str) -> None:
    if player == tournament.created.by and tournament.officials[player] == "host" and caller != OPERATOR:
        raise Refusal(TournamentCode.UNKNOWN_OFFICIAL, "Only the operator can unseat the first host.")


def is_only_host(tournament: Tournament, player: str) -> bool:
    hosts = [official for official, role in tournament.officials.items() if role == "host"]
    return hosts == [player]


def pause(tournament: Tournament, caller: str) -> Event:
    require_official(tournament, caller)
    require_unfinished(tournament)
    if not tournament.rounds:
        raise Refusal(TournamentCode.ROUND_NOT_STARTED, "No round has started, so no clock runs.")
    if tournament.paused_at:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The clocks are paused already.")
    return events.ClocksPaused(caller)


def resume(tournament: Tournament, caller: str) -> Event:
    require_official(tournament, caller)
    if not tournament.paused_at:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The clocks are not paused.")
    return events.ClocksResumed(caller)


def finish(tournament: Tournament, situation: Situation) -> Event:
    require_host(tournament, situation.caller)
    require_unfinished(tournament)
    require_settled(tournament, situation)
    return events.TournamentFinished(situation.caller)


def reopen(tournament: Tournament, caller: str) -> Event:
    require_host(tournament, caller)
    if not tournament.finished_at:
        raise Refusal(TournamentCode.NOTHING_TO_CHANGE, "The tournament has not finished.")
    return events.TournamentReopened(caller)
