"""Pairing a round, changing the preview and starting it."""

from kiltis_domain.event import Event
from kiltis_domain.proof.chance import Draw
from kiltis_domain.proof.hashing import keyed
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import RecordPairing
from kiltis_domain.tournament.seating import RoundSeating, SeatingRequest
from kiltis_domain.tournament.situation import (
    Situation,
    require_host,
    require_results,
    require_settled,
    require_unfinished,
)
from kiltis_domain.tournament.standings import standings
from kiltis_domain.tournament.state import Round, Tournament


def seating_request(tournament: Tournament, caller: str, seed: bytes) -> SeatingRequest:
    """The first half of `pair_round`. Its answer takes a while to compute, and goes to `record_pairing`."""
    _require_pairable(tournament, caller)
    present = tournament.present
    if not present and any(tournament.status_of(each) == "expected" for each in tournament.entrants.values()):
        detail = "Nobody has checked in. Check people in, or turn `check_in` off with `configure`."
        raise Refusal(TournamentCode.CANNOT_SEAT, detail)
    field = [line for line in standings(tournament) if line.entrant in present]
    return SeatingRequest(
        format=tournament.created.format,
        field=tuple(line.entrant for line in field),
        points=tuple(line.points for line in field),
        table_size=tournament.created.table_size,
        least_seats=tournament.created.least_seats,
        history=tournament.history,
        rounds_left=tournament.settings.rounds - len(tournament.rounds),
        plan=_plan(tournament),
        seed=_pairing_seed(tournament, seed),
    )


def record_pairing(tournament: Tournament, caller: str, pairing: RecordPairing) -> Event:
    _require_pairable(tournament, caller)
    seating, entrants = pairing.seating, tournament.entrants
    if pairing.round != len(tournament.rounds) + 1 or set(seating.byes).union(*seating.tables) - set(
        entrants
    ):
        raise Refusal(TournamentCode.PAIRING_OUTDATED, "The tournament changed while pairing. Pair again.")
    return events.RoundPaired(
        by=caller,
        round=pairing.round,
        final=False,
        as_of=pairing.as_of,
        seed=pairing.seed.hex(),
        tables=seating.tables,
        byes=seating.byes,
        verdict=seating.verdict,
        plan=tuple(
            tuple(tuple(entrants[each].number for each in table) for table in planned.tables)
            for planned in seating.plan
        ),
    )


def cut(tournament: Tournament, situation: Situation, seed: bytes, size: int | None) -> Event:
    _require_no_final(tournament, situation.caller)
    if not tournament.rounds:
        raise Refusal(TournamentCode.ROUND_NOT_STARTED, "Play a round before cutting to a final.")
    require_settled(tournament, situation)
    least, most, present = tournament.created.least_seats, tournament.created.table_size, tournament.present
    if size is not None and not least <= size <= most:
        raise Refusal(TournamentCode.INVALID_SETTINGS, f"The final table takes {least} to {most} players.")
    if len(present) < (size or least):
        detail = f"The final needs {size or least} players, and the number present is {len(present)}."
        raise Refusal(TournamentCode.CANNOT_SEAT, detail)
    finalists = [line.entrant for line in standings(tournament) if line.entrant in present][: size or most]
    seed, number = _pairing_seed(tournament, seed), len(tournament.rounds) + 1
    table = Draw(seed, "final-seats", number).shuffled(finalists)
    return events.RoundPaired(
        situation.caller, number, True, tournament.seq, seed.hex(), (table,), (), None, ()
    )


def swap(tournament: Tournament, caller: str, entrants: tuple[str, ...]) -> Event:
    preview = _preview(tournament, caller)
    if len(preview.entrants.intersection(entrants)) != 2:
        detail = f"Name two different entrants of round {preview.number}'s pairing."
        raise Refusal(TournamentCode.UNKNOWN_ENTRANT, detail)
    return events.SeatsSwapped(caller, preview.number, entrants)


def start(tournament: Tournament, situation: Situation, *, anyway: bool) -> Event:
    preview, mode = _preview(tournament, situation.caller), tournament.settings.mode
    if tournament.paused_at:
        raise Refusal(TournamentCode.TOURNAMENT_PAUSED, "The clocks are paused. Send `resume` first.")
    if "field" in tournament.staleness and not anyway:
        detail = "People have come or gone since this pairing. Pair again, or start it with `anyway`."
        raise Refusal(TournamentCode.PAIRING_OUTDATED, detail)
    if preview.final and tournament.staleness and not anyway:
        detail = "The standings have changed since the cut. Cut again, or start it with `anyway`."
        raise Refusal(TournamentCode.PAIRING_OUTDATED, detail)
    online = preview.tables if mode == "online" else ()
    matches = tuple(situation.make_id("m_", tournament.id, table.round, table.number) for table in online)
    return events.TournamentRoundStarted(situation.caller, preview.number, mode, matches)


def _preview(tournament: Tournament, caller: str) -> Round:
    require_host(tournament, caller)
    require_unfinished(tournament)
    if tournament.preview is None:
        raise Refusal(TournamentCode.NOT_PAIRED, "No pairing waits to be started. Send pair_round first.")
    return tournament.preview


def _require_no_final(tournament: Tournament, caller: str) -> None:
    require_host(tournament, caller)
    require_unfinished(tournament)
    if tournament.rounds and tournament.rounds[-1].final:
        raise Refusal(TournamentCode.NO_ROUND_LEFT, "No round follows the final. Send `finish`.")


def _require_pairable(tournament: Tournament, caller: str) -> None:
    _require_no_final(tournament, caller)
    require_results(tournament)
    if len(tournament.rounds) >= tournament.settings.rounds:
        detail = "Every round has been played. Send `finish` or `cut`, or raise `rounds` with `configure`."
        raise Refusal(TournamentCode.NO_ROUND_LEFT, detail)


def _pairing_seed(tournament: Tournament, seed: bytes) -> bytes:
    return keyed(seed, "pairing", tournament.seq)


def _plan(tournament: Tournament) -> tuple[RoundSeating, ...]:
    ids = {each.number: each.id for each in tournament.entrants.values()}
    return tuple(
        RoundSeating(tuple(tuple(ids[number] for number in table) for table in tables))
        for tables in (tournament.rounds[-1].plan if tournament.rounds else ())
    )
