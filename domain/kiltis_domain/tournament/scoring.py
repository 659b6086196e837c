"""From what somebody reports of a table to its placings."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NoReturn

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.game import Game
from kiltis_domain.match.ranking import milli
from kiltis_domain.match.slip import Slip, SlipField, Written
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament.codes import TournamentCode
from kiltis_domain.tournament.commands import Figure, ProposeResult, ReportedScore, ReportResult
from kiltis_domain.tournament.state import Result, Table, Tournament
from kiltis_domain.tournament.values import EntrantPlacing, Placings

_Lines = Mapping[str, EntrantPlacing]
_Merits = Mapping[str, tuple[int, ...]]
_Leavers = tuple[tuple[str, ...], tuple[str, ...]]
_ABSENT, _RESIGNED, _FINISHED = range(3)


class Scored(Struct, frozen=True):
    """A table that nobody came to has no `placings`."""

    placings: Placings | None
    absent: tuple[str, ...]
    resigned: tuple[str, ...]


def scored(tournament: Tournament, table: Table, report: ReportResult | ProposeResult) -> Scored:
    game, options = _game_of(tournament)
    earlier = {each.entrant: each for each in (table.scored and table.scored.placings) or ()}
    lines = {each.entrant: _line(game, options, each) for each in report.scores}
    if table.match:
        lines = {entrant: _with_tie_break_kept(line, earlier) for entrant, line in lines.items()}
    was = known_leavers(tournament, table, table.scored or table.result)
    absent, resigned = _leavers(table, report, was, lines, earlier)
    _require_everyone(table, [each.entrant for each in report.scores], (*absent, *resigned))
    if len(absent) == len(table.entrants):
        return Scored(None, absent, ())
    if len(table.entrants) == 1:
        _refuse(f"Only one player is left at {table.label}. Move somebody there, or void it.")
    unscored = {each: EntrantPlacing(each, 0, 0) for each in table.entrants}
    # The absent get no score, but keep a stand-in's, so that a report that is sent again changes nothing.
    known = unscored | {each: line for each, line in (earlier | lines).items() if each not in absent}
    known |= {each: earlier[each] for each in absent if each in was[0] and each in earlier}
    seated = tuple(known[each] for each in table.entrants)
    return Scored(ranked_report(tournament, seated, absent, resigned), absent, resigned)


def ranked_report(
    tournament: Tournament, lines: Placings, absent: Collection[str], resigned: Collection[str]
) -> Placings:
    game, options = _game_of(tournament)
    finished = {each.entrant: each for each in lines if each.entrant not in (*absent, *resigned)}
    merits = {
        **dict.fromkeys(absent, (_ABSENT,)),
        **dict.fromkeys(resigned, (_RESIGNED,)),
        **{each: (_FINISHED, *merit) for each, merit in _merits(game, options, finished).items()},
    }
    return _ranked(lines, merits)


def recounted(tournament: Tournament, lines: Placings) -> Placings:
    """Each line that has a slip, as the game counts it."""
    game, options = _game_of(tournament)
    return tuple(
        _counted(game.slip, options, each.entrant, each.slip)
        if game.slip and each.slip is not UNSET
        else each
        for each in lines
    )


def _game_of(tournament: Tournament) -> tuple[Game, object]:
    game = game_by_id(tournament.created.game)
    return game, msgspec.convert(tournament.created.options, game.options_type)


def with_absent_behind(placings: Placings, absent: Collection[str]) -> Placings:
    """A match may have somebody level with the absent, such as a resigner. A tournament puts them ahead."""
    if not absent:
        return placings
    return _ranked(placings, {each.entrant: (-each.rank, each.entrant not in absent) for each in placings})


def known_leavers(tournament: Tournament, table: Table, result: Result | None) -> _Leavers:
    """Who was absent and who resigned, as far as is known without asking."""
    entrants = tournament.seated_at(table)
    if result is None:
        return tuple(each.id for each in entrants if each.withdrawn), ()
    if result.absent or result.resigned or not (result.source == "match" and table.match_players):
        return result.absent, result.resigned
    # A result from before leavers were recorded still shows them, by an empty seat or too low a rank.
    seats, placings = zip(entrants, table.match_players, strict=True), result.placings or ()
    absent = tuple(each.id for each, player in seats if not (player or each.bot))
    outranked = (
        p for p in placings if any(o.rank < p.rank and o.score_milli < p.score_milli for o in placings)
    )
    return absent, tuple(each.entrant for each in outranked if each.entrant not in absent)


def require_seated(table: Table, named: Collection[str], where: str) -> None:
    if wrong := Counter(named) - Counter(table.entrants):
        _refuse(f"Check {where} for {table.label}. Not at this table, or named twice: {', '.join(wrong)}.")


def _require_everyone(table: Table, named: Collection[str], excused: Collection[str]) -> None:
    wrong = {
        "Missing": [each for each in table.entrants if each not in (*named, *excused)],
        "Not at this table, or named twice": list(Counter(named) - Counter(table.entrants)),
    }
    if faults := "".join(f" {what}: {', '.join(who)}." for what, who in wrong.items() if who):
        _refuse(f"Give one score for each at {table.label}, or list them as `absent`.{faults}")


def _ranked(lines: Placings, merits: _Merits) -> Placings:
    return tuple(
        replace(line, rank=1 + sum(other > merits[line.entrant] for other in merits.values()))
        for line in lines
    )


def _merits(game: Game, options: object, lines: _Lines) -> _Merits:
    """The game ranks its own slips. Beside a bare score, there are only scores and tie-breaks to compare."""
    slips = [line.slip for line in lines.values() if line.slip is not UNSET]
    if game.slip and len(slips) == len(lines):
        return {each: score.merit for each, score in zip(lines, game.slip.count(slips, options), strict=True)}
    return {each: (line.score_milli, line.tie_break or 0) for each, line in lines.items()}


def _line(game: Game, options: object, given: ReportedScore) -> EntrantPlacing:
    if given.slip is UNSET and given.score is not UNSET:
        return EntrantPlacing(given.entrant, 0, milli(given.score), given.tie_break)
    if given.slip is UNSET or given.score is not UNSET or given.tie_break is not None:
        _refuse(f"Give {given.entrant} either a `slip`, or a `score` with any `tie_break`.")
    if game.slip is None:
        _refuse(f"{game.name} has no slip. Give {given.entrant} a `score`.")
    if (way := game.slip.way_with(set(given.slip))) is None:
        ways = ", or ".join(" and ".join(f"`{field.id}`" for field in way) for way in game.slip.ways)
        _refuse(f"The slip of {given.entrant} needs {ways}, and nothing else.")
    written: Written = {field.id: _checked(field, given.slip[field.id], given.entrant) for field in way}
    return _counted(game.slip, options, given.entrant, written)


def _counted(slip: Slip[Any], options: object, entrant: str, written: Written) -> EntrantPlacing:
    (score,) = slip.count([written], options)
    return EntrantPlacing(entrant, 0, score.milli, slip.tie_break_in(written), written)


def _checked(field: SlipField, value: Figure, entrant: str) -> int | tuple[int, ...]:
    if isinstance(value, tuple):
        if field.kind == "wholes" and all(field.least <= each <= field.most for each in value):
            return value
    elif field.least <= value <= field.most:
        if field.kind == "number":
            return milli(value)
        if field.kind == "whole" and value == int(value):
            return int(value)
    kind = {"whole": "a whole number", "number": "a number", "wholes": "a list of whole numbers"}[field.kind]
    detail = f"`{field.id}` of {entrant} must be {kind} from {field.least} to {field.most}."
    raise Refusal(TournamentCode.INVALID_SCORES, detail)


def _with_tie_break_kept(line: EntrantPlacing, earlier: _Lines) -> EntrantPlacing:
    """Nobody typed an online table's tie-breaks, so nobody should have to type them again."""
    was = earlier.get(line.entrant)
    if was is None or line.slip is not UNSET or line.tie_break not in (None, was.tie_break):
        return line
    if was.score_milli != line.score_milli:
        return replace(line, tie_break=was.tie_break)
    # A result with no tie-breaks in it still shows them in its ranks.
    edged_out = sum(each.score_milli == was.score_milli and each.rank > was.rank for each in earlier.values())
    return replace(was, tie_break=edged_out or None) if was.tie_break is None else was


def _leavers(
    table: Table, report: ReportResult | ProposeResult, was: _Leavers, lines: _Lines, earlier: _Lines
) -> _Leavers:
    """Who was absent and who resigned. A list that is left out is taken from what is known already."""
    named = [*(report.absent or ()), *(report.resigned or ())]
    require_seated(table, named, "`absent` and `resigned`")
    was_absent, was_resigned = was
    rescored = {
        each
        for each, line in lines.items()
        if each not in earlier or earlier[each].score_milli != line.score_milli
    }
    if rescored and len(was_absent) == len(table.entrants):
        rescored = set(lines)  # nobody reached the match, and they played with real cards

    def listed(given: tuple[str, ...] | UnsetType, known: Collection[str]) -> tuple[str, ...]:
        wanted = set(known).difference(rescored, named) if given is UNSET else given
        return tuple(each for each in table.entrants if each in wanted)

    return listed(report.absent, was_absent), listed(report.resigned, was_resigned)


def _refuse(detail: str) -> NoReturn:
    raise Refusal(TournamentCode.INVALID_SCORES, detail)
