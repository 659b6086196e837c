"""Deciding a tournament's commands again, to see that each event was allowed to its actor."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET, Struct
from msgspec.structs import replace

from kiltis_domain.deciders import TOURNAMENT
from kiltis_domain.event import Event
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.commands import SERVER
from kiltis_domain.tournament import events
from kiltis_domain.tournament.creation import checked_settings
from kiltis_domain.tournament.entry import LOTS
from kiltis_domain.tournament.rounds import final_seats
from kiltis_domain.tournament.scoring import ranked_report, recounted
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.standings import standings
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.verification.chain_check import Entry
from kiltis_domain.verification.differences import require_same
from kiltis_domain.verification.pairing_check import Field
from kiltis_domain.verification.stream_verdict import by_the_rules
from kiltis_domain.verification.tournament_causes import STAND_IN_SEED, command_behind, ids_made_for
from kiltis_domain.verification.verdict import Unsound


class Step(Struct, frozen=True):
    """An event that the rules allow, between two states."""

    before: Tournament
    event: Event
    after: Tournament


def opened(tournament_id: str, entries: Sequence[Entry]) -> Tournament:
    if not entries:
        raise Unsound(1, "chain", "It is missing: there are no events.")
    with by_the_rules(1):
        first = entries[0].event_in(events.TOURNAMENT_EVENTS)
        tournament = TOURNAMENT.initial(tournament_id, first, entries[0].at, None)
        game_by_id(tournament.created.game)
        checked_settings(tournament.created, tournament.settings)
    return tournament


def steps(tournament: Tournament, later: Sequence[Entry]) -> Iterator[Step]:
    """Raises Unsound at the first event that the rules deny."""
    ids: set[str] = set()
    field = Field()
    for entry in later:
        with by_the_rules(entry.seq):
            event = entry.event_in(events.TOURNAMENT_EVENTS)
            if entry.at < tournament.at:
                raise Unsound(entry.seq, "rules", "Its time is before that of the event ahead of it.")
            made = ids_made_for(event)
            if len(set(made) - ids) < len(made):
                raise Unsound(entry.seq, "rules", "It gives out an id that is in use.")
            ids.update(made)
            due = _with_inputs(_decided(tournament, entry, event), event, tournament)
            field.follow(event, tournament)
            require_same(entry, due, "rules", "the rules give")
            step = Step(tournament, event, TOURNAMENT.evolve(tournament, event, entry.at))
        yield step
        tournament = step.after


def _decided(tournament: Tournament, entry: Entry, event: Event) -> Event:
    actor, ids = entry.data["by"], iter(ids_made_for(event))
    if isinstance(event, events.MatchResultTaken) and actor != SERVER.id:
        raise Unsound(entry.seq, "actor", f"The server takes matches' results: {actor!r} cannot.")
    command, situation = command_behind(event, tournament), Situation(actor, lambda *_: next(ids, ""))
    decided = TOURNAMENT.decide(tournament, command, situation, STAND_IN_SEED, entry.at) if command else []
    if [each.type_name for each in decided] != [event.type_name]:
        raise Unsound(entry.seq, "rules", f"No command leads to this {event.type_name} here.")
    return decided[0]


def _with_inputs(due: Event, event: Event, tournament: Tournament) -> Event:
    """With what a record cannot derive taken from its own event, if that is well formed."""
    match event:
        case events.EntrantsAdded() if isinstance(due, events.EntrantsAdded):
            _require_lots(event, tournament)
            added = zip(due.entrants, event.entrants, strict=False)
            return replace(due, entrants=tuple(replace(new, lot=drawn.lot) for new, drawn in added))
        case events.RoundPaired(final=True) if isinstance(due, events.RoundPaired):
            finalists = [line.entrant for line in standings(tournament) if line.entrant in due.tables[0]]
            return replace(
                due, seed=event.seed, tables=(final_seats(bytes.fromhex(event.seed), due.round, finalists),)
            )
        case events.RoundPaired():
            return replace(due, plan=event.plan)
        case events.TournamentRoundStarted(lost_byes=lost) if lost is UNSET:
            return replace(due, lost_byes=UNSET)  # the first release kept every bye
        case events.ResultGiven(placings=None):
            return replace(due, absent=event.absent)
        case events.ResultGiven(placings=tuple(given)) if (
            isinstance(due, events.ResultGiven) and due.placings
        ):
            lines = {each.entrant: each for each in given}
            seated = tuple(lines[each.entrant] for each in due.placings)
            if tournament.table(due.round, due.table).match is None:  # a match fills in slips of its own
                seated = recounted(tournament, seated)
            return replace(
                due, placings=ranked_report(tournament, seated, due.absent or (), due.resigned or ())
            )
    return due


def _require_lots(event: events.EntrantsAdded, tournament: Tournament) -> None:
    lots = {each.lot for each in event.entrants if 0 <= each.lot < LOTS}
    if len(lots.difference(each.lot for each in tournament.entrants.values())) < len(event.entrants):
        raise Unsound(tournament.seq + 1, "rules", f"Each entrant needs a lot of their own, below {LOTS:,}.")
