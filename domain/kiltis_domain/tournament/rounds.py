"""Pairing a round, starting it and taking it back."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from kiltis_domain.event import Event
from kiltis_domain.proof.chance import Draw
from kiltis_domain.proof.hashing import keyed
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import events
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import CutToFinal, PairRound, RecordPairing, StartRound, UndoRound
from kiltis_domain.tournament.creation import require_final_size
from kiltis_domain.tournament.reseating import require_room_at
from kiltis_domain.tournament.seating import RoundSeating, Seating, SeatingRequest
from kiltis_domain.tournament.situation import (
    Situation,
    require_free_to_seat,
    require_results,
    require_settled,
)
from kiltis_domain.tournament.standings import standings
from kiltis_domain.tournament.state import Round, Tournament


def seating_request(tournament: Tournament, caller: str, seed: bytes, command: PairRound) -> SeatingRequest:
    """The first half of `pair_round`. Its answer takes a while to compute, and goes to `pairing_of`."""
    _require_pairable(tournament, caller, command.if_version)
    kept = _to_mend(tournament, command)
    if kept and kept.final:
        raise Refusal(TournamentCode.CANNOT_SEAT, "A final is not mended. Send `cut` again, or `swap`.")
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
        plan=_plan(tournament, kept or (tournament.rounds[-1] if tournament.rounds else None)),
        seed=_pairing_seed(tournament, seed),
        keep=kept.seating if kept else None,
    )


def pairing_of(tournament: Tournament, command: PairRound, seed: bytes, seating: Seating) -> RecordPairing:
    """A mended preview is as old as it was, and must not replace a change that it has not seen."""
    number = len(tournament.rounds) + 1
    if kept := _to_mend(tournament, command):
        return RecordPairing(number, kept.as_of, seed, seating, True, tournament.seating_version)
    return RecordPairing(number, tournament.seq, seed, seating, if_version=command.if_version)


def record_pairing(tournament: Tournament, caller: str, pairing: RecordPairing) -> Event:
    _require_pairable(tournament, caller, pairing.if_version)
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
            tuple(
                tuple(entrants[each].number for each in table if each in entrants) for table in planned.tables
            )
            for planned in seating.plan
        ),
        mended=pairing.mended or UNSET,
    )


def cut(tournament: Tournament, situation: Situation, seed: bytes, command: CutToFinal) -> Event:
    _require_no_final(tournament, situation.caller, command.if_version)
    size = command.size
    if not tournament.rounds:
        raise Refusal(TournamentCode.ROUND_NOT_STARTED, "Play a round before cutting to a final.")
    require_settled(tournament, situation)
    least, most, present = tournament.created.least_seats, tournament.created.table_size, tournament.present
    require_final_size(tournament.created, size)
    if len(present) < (size or least):
        detail = f"The final needs {size or least} players, and the number present is {len(present)}."
        raise Refusal(TournamentCode.CANNOT_SEAT, detail)
    finalists = [line.entrant for line in standings(tournament) if line.entrant in present][: size or most]
    seed, number = _pairing_seed(tournament, seed), len(tournament.rounds) + 1
    table = final_seats(seed, number, finalists)
    return events.RoundPaired(
        situation.caller, number, True, tournament.seq, seed.hex(), (table,), (), None, ()
    )


def final_seats(pairing_seed: bytes, round_number: int, finalists: Sequence[str]) -> tuple[str, ...]:
    return Draw(pairing_seed, "final-seats", round_number).shuffled(finalists)


def start(tournament: Tournament, situation: Situation, command: StartRound) -> Event:
    require_free_to_seat(tournament, situation.caller, command.if_version)
    preview, mode = tournament.preview, tournament.settings.mode
    if preview is None:
        raise Refusal(TournamentCode.NOT_PAIRED, "No pairing waits to be started. Send pair_round first.")
    if tournament.paused_at:
        raise Refusal(TournamentCode.TOURNAMENT_PAUSED, "The clocks are paused. Send `resume` first.")
    if "field" in tournament.staleness and not command.anyway:
        detail = "People have come or gone since this pairing. Pair again, or start it with `anyway`."
        raise Refusal(TournamentCode.PAIRING_OUTDATED, detail)
    if preview.final and tournament.staleness and not command.anyway:
        detail = "The standings have changed since the cut. Cut again, or start it with `anyway`."
        raise Refusal(TournamentCode.PAIRING_OUTDATED, detail)
    online = preview.tables if mode == "online" else ()
    for table in online:
        require_room_at(tournament, table, len(table.entrants))
    # An undone round's matches stay in the record, so the same table needs another id.
    take = [len(tournament.undone)] if tournament.undone else []
    matches = tuple(situation.make_id("m_", tournament.id, each.round, each.number, *take) for each in online)
    lost_byes = tuple(each for each in preview.byes if tournament.entrants[each].withdrawn)
    return events.TournamentRoundStarted(situation.caller, preview.number, mode, matches, lost_byes or UNSET)


def undo(tournament: Tournament, caller: str, command: UndoRound) -> Event:
    require_free_to_seat(tournament, caller, command.if_version)
    if not tournament.rounds:
        raise Refusal(TournamentCode.ROUND_NOT_STARTED, "No round has started, so there is none to undo.")
    last = tournament.rounds[-1]
    had_bye = any(caller in tournament.entrants[each].holders for each in last.byes)
    played = had_bye or any(tournament.plays_at(caller, table) for table in last.tables)
    return events.RoundUndone(caller, last.number, played)


def _to_mend(tournament: Tournament, command: PairRound) -> Round | None:
    dropped = tournament.dropped_preview
    return (
        (tournament.preview or (dropped if dropped and not dropped.final else None)) if command.keep else None
    )


def _require_no_final(tournament: Tournament, caller: str, version: int | UnsetType) -> None:
    require_free_to_seat(tournament, caller, version)
    if tournament.rounds and tournament.rounds[-1].final:
        raise Refusal(TournamentCode.NO_ROUND_LEFT, "No round follows the final. Send `finish`.")


def _require_pairable(tournament: Tournament, caller: str, version: int | UnsetType) -> None:
    _require_no_final(tournament, caller, version)
    require_results(tournament)
    if len(tournament.rounds) >= tournament.settings.rounds:
        detail = "Every round has been played. Send `finish` or `cut`, or raise `rounds` with `configure`."
        raise Refusal(TournamentCode.NO_ROUND_LEFT, detail)


def _pairing_seed(tournament: Tournament, seed: bytes) -> bytes:
    return keyed(seed, "pairing", tournament.seq)


def _plan(tournament: Tournament, paired: Round | None) -> tuple[RoundSeating, ...]:
    ids = {each.number: each.id for each in tournament.entrants.values()}
    return tuple(
        RoundSeating(tuple(tuple(ids[number] for number in table if number in ids) for table in tables))
        for tables in (paired.plan if paired else ())
    )
