"""A tournament as the API shows it."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, json
from msgspec.structs import asdict

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.events import Strategy, Visibility
from kiltis_domain.match.slip import SlipField
from kiltis_domain.proof.signed import Receipt
from kiltis_domain.tournament import state
from kiltis_domain.tournament.advancing import Wait, waiting_for
from kiltis_domain.tournament.seating import Format
from kiltis_domain.tournament.situation import role_of
from kiltis_domain.tournament.values import Mode, Role
from kiltis_service.tournaments.round_views import Round, TableStatus, round_view, table_status

_WAITING_FOR = Meta(
    description="What `auto_advance` waits for, or null if it is off or the tournament has finished. With "
    "`server`, it goes on as soon as `/progress` has no table `disputed`."
)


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
    disqualified: Annotated[bool, Meta(description="Their `status` is then `withdrawn`.")]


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


class Slip(Struct, frozen=True):
    """What a paper table writes down for each player: the fields of any one of these `ways`."""

    ways: tuple[tuple[SlipField, ...], ...]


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
    seating_version: Annotated[int, Meta(description="Rises when the preview or who sits where changes.")]
    slip: Annotated[Slip | None, Meta(description="With none, report a `score` and a `tie_break`.")]
    waiting_for: Annotated[Wait | None, _WAITING_FOR]


class TournamentReply(Struct, frozen=True):
    tournament: Tournament
    receipt: Receipt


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
    kept_as: Callable[[Round], Any] = lambda shown: shown,
) -> Tournament:
    own = tournament.places.get(caller) if caller else None
    only = (own or "") if only_own else None
    slip = game_by_id(tournament.created.game).slip
    rounds = [
        kept_as(round_view(tournament, each, only, explanation))
        for each in (*tournament.rounds, tournament.preview)
        if each
    ]
    return Tournament(
        **asdict(summary_of(tournament)),
        name=names.get(tournament.id),
        seq=tournament.seq,
        options=tournament.created.options,
        settings=asdict(tournament.settings),
        you=your_part(tournament, caller),
        officials=[
            Official(player, names.get(player), role) for player, role in tournament.officials.items()
        ],
        entrants=[entrant_view(tournament, each, names) for each in entrants],
        rounds=rounds,
        seating_version=tournament.seating_version,
        slip=Slip(slip.ways) if slip else None,
        waiting_for=waiting_for(tournament),
    )


def whole_view(
    tournament: state.Tournament, caller: str | None, names: Mapping[str, str], explanation: str | None
) -> Tournament:
    """For sending only: each round is encoded at once, as freeing a million objects would hold the GIL."""
    everyone = list(tournament.entrants.values())
    return tournament_view(tournament, caller, everyone, names, explanation, only_own=False, kept_as=_as_json)


def _as_json(shown: Round) -> Raw:
    return Raw(json.encode(shown))


def entrant_view(tournament: state.Tournament, entrant: state.Entrant, names: Mapping[str, str]) -> Entrant:
    name, status = names.get(entrant.id), tournament.status_of(entrant)
    return Entrant(
        entrant.id, entrant.number, name, status, entrant.player, entrant.bot, entrant.disqualified
    )


def your_part(tournament: state.Tournament, caller: str | None) -> YourPart:
    own = tournament.places.get(caller) if caller else None
    return YourPart(role_of(tournament, caller) if caller else None, own, _own_table(tournament, own))


def _own_table(tournament: state.Tournament, own: str | None) -> YourTable | None:
    latest = tournament.preview or (tournament.rounds[-1] if tournament.rounds else None)
    if not (own and latest and (table := latest.table_of(own))):
        return None
    status = table_status(table, previewed=latest is tournament.preview)
    return YourTable(table.round, table.number, table.entrants.index(own), table.match, status)
