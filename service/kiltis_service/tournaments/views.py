"""A tournament as the API shows it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from kiltis_domain.match.events import Strategy, Visibility
from kiltis_domain.match.ranking import points
from kiltis_domain.tournament import state
from kiltis_domain.tournament.seating import Format, Repeat, SeatingQuality, repeats_in
from kiltis_domain.tournament.situation import role_of
from kiltis_domain.tournament.values import Mode, Role

TableStatus = Literal["paired", "playing", "finished", "void"]


class Summary(Struct, frozen=True):
    """What the list keeps of a tournament. `round` is the last that has started, or 0."""

    id: str
    game: str
    format: Format
    mode: Mode
    table_size: int
    status: state.Status
    host: str
    visibility: Visibility
    round: int
    planned_rounds: int
    entrant_count: int
    created_at: datetime
    finished_at: datetime | None


class ListedTournament(Summary, frozen=True):
    """A tournament in a list. `round` is the last that has started, or 0. `name` is null if erased."""

    name: str | None


class TournamentList(Struct, frozen=True):
    tournaments: list[ListedTournament]
    next: str | None


class Official(Struct, frozen=True):
    player: str
    name: str | None
    role: Role


class Entrant(Struct, frozen=True, gc=False):
    """`expected` has yet to check in. `player` is null until the place is claimed, and `name` if erased."""

    id: str
    number: int
    name: str | None
    status: state.EntrantStatus
    player: str | None
    bot: Strategy | None


class EntrantResult(Struct, frozen=True, gc=False):
    entrant: str
    rank: int
    score: int | float
    tie_break: int | None


class RoundTable(Struct, frozen=True, gc=False):
    """`entrants` and `result` are in seat order. `source` is what gave the result, or voided it."""

    table: int
    entrants: tuple[str, ...]
    match: str | None
    status: TableStatus
    result: list[EntrantResult] | None
    source: state.Source | None


class Round(Struct, frozen=True):
    """A `paired` round is a preview, and the fields from `outdated` on speak only of that."""

    round: int
    status: Literal["paired", "playing", "finished"]
    final: bool
    mode: Mode
    started_at: datetime | None
    tables: list[RoundTable]
    byes: tuple[str, ...]
    outdated: bool
    outdated_by: Annotated[tuple[state.Staleness, ...], Meta(description="What has changed since pairing.")]
    repeats: Annotated[tuple[Repeat, ...], Meta(description="Those who would meet again.")]
    verdict: Annotated[
        SeatingQuality | None, Meta(description="Whether repeats can be avoided; null after a swap.")
    ]
    explanation: str | None


class YourTable(Struct, frozen=True):
    round: int
    table: int
    seat: int
    match: str | None
    status: TableStatus


class YourPart(Struct, frozen=True):
    """The caller's office and place. `table` is in the latest round, previewed or started."""

    role: Role | None
    entrant: str | None
    table: YourTable | None


class Tournament(ListedTournament, frozen=True):
    """A tournament as of event `seq`. Only `you` differs by caller."""

    seq: int
    options: dict[str, Any]
    # As a dict, to show the defaults that events leave out.
    settings: Annotated[Any, Meta(extra_json_schema={"$ref": "#/components/schemas/TournamentSettings"})]
    you: YourPart
    officials: list[Official]
    entrants: list[Entrant]
    rounds: list[Round]


def summary_of(tournament: state.Tournament) -> Summary:
    created = tournament.created
    return Summary(
        id=tournament.id,
        game=created.game,
        format=created.format,
        mode=tournament.settings.mode,
        table_size=created.table_size,
        status=tournament.status,
        host=created.by,
        visibility=created.visibility,
        round=len(tournament.rounds),
        planned_rounds=tournament.settings.rounds,
        entrant_count=len(tournament.entrants),
        created_at=tournament.created_at,
        finished_at=tournament.finished_at,
    )


def own_company(tournament: state.Tournament, caller: str | None) -> list[state.Entrant]:
    """The caller's entrant, and everyone who shares a table with them in any round."""
    if (own := tournament.places.get(caller or "")) is None:
        return []
    tables = [each.table_of(own) for each in (*tournament.rounds, tournament.preview) if each]
    met = {own}.union(*(table.entrants for table in tables if table))
    return sorted((tournament.entrants[each] for each in met), key=lambda entrant: entrant.number)


def tournament_view(
    tournament: state.Tournament,
    caller: str | None,
    entrants: Sequence[state.Entrant],
    names: Mapping[str, str],
    explanation: str | None,
    *,
    only_own: bool,
) -> Tournament:
    own = tournament.places.get(caller) if caller else None
    only = {own} if only_own else None
    rounds = [_round(tournament, each, only, None) for each in tournament.rounds]
    if tournament.preview:
        rounds.append(_round(tournament, tournament.preview, only, explanation))
    return Tournament(
        **asdict(summary_of(tournament)),
        name=names.get(tournament.id),
        seq=tournament.seq,
        options=tournament.created.options,
        settings=asdict(tournament.settings),
        you=YourPart(role_of(tournament, caller) if caller else None, own, _own_table(tournament, own)),
        officials=[
            Official(player, names.get(player), role) for player, role in tournament.officials.items()
        ],
        entrants=[
            Entrant(
                each.id, each.number, names.get(each.id), tournament.status_of(each), each.player, each.bot
            )
            for each in entrants
        ],
        rounds=rounds,
    )


def _round(
    tournament: state.Tournament, shown: state.Round, only: set[str | None] | None, explanation: str | None
) -> Round:
    previewed = shown is tournament.preview
    tables = [table for table in shown.tables if only is None or not only.isdisjoint(table.entrants)]
    staleness = tournament.staleness if previewed else ()
    as_paired = previewed and not shown.swapped
    finished = all(table.result for table in shown.tables)
    return Round(
        round=shown.number,
        status="paired" if previewed else "finished" if finished else "playing",
        final=shown.final,
        mode=(shown.settings or tournament.settings).mode,
        started_at=shown.started_at,
        tables=[_table(table, previewed=previewed) for table in tables],
        byes=tuple(entrant for entrant in shown.byes if only is None or entrant in only),
        outdated=bool(staleness),
        outdated_by=staleness,
        repeats=repeats_in(shown.seating.tables, tournament.history) if previewed and only is None else (),
        verdict=shown.verdict if as_paired else None,
        explanation=explanation if as_paired else None,
    )


def _table(table: state.Table, *, previewed: bool) -> RoundTable:
    placings = table.result and table.result.placings
    return RoundTable(
        table.number,
        table.entrants,
        table.match,
        _status(table, previewed=previewed),
        [EntrantResult(p.entrant, p.rank, points(p.score_milli), p.tie_break) for p in placings]
        if placings
        else None,
        table.result.source if table.result else None,
    )


def _status(table: state.Table, *, previewed: bool) -> TableStatus:
    if table.result:
        return "finished" if table.result.placings else "void"
    return "paired" if previewed else "playing"


def _own_table(tournament: state.Tournament, own: str | None) -> YourTable | None:
    latest = tournament.preview or (tournament.rounds[-1] if tournament.rounds else None)
    if not (own and latest and (table := latest.table_of(own))):
        return None
    status = _status(table, previewed=latest is tournament.preview)
    return YourTable(table.round, table.number, table.entrants.index(own), table.match, status)
