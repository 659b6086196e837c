"""What any pairing must be, whichever seating the search found."""

from collections import Counter
from collections.abc import Iterator

from kiltis_domain.event import Event
from kiltis_domain.tournament import events
from kiltis_domain.tournament.seating.split import split_field
from kiltis_domain.tournament.state import Tournament
from kiltis_domain.verification.verdict import Unsound


class Field:
    """Knows when each entrant may last have come or gone, since a pairing is made from an earlier state."""

    def __init__(self) -> None:
        self._changed_at: dict[str, int] = {}
        self._all_changed_at = 0

    def follow(self, event: Event, before: Tournament) -> None:
        seq = before.seq + 1
        match event:
            case events.RoundPaired(final=False):
                for reason in self._faults(event, before):
                    raise Unsound(seq, "rules", reason)
            case events.EntrantEvent() | events.EntrantMoved():
                self._changed_at[event.entrant] = seq
            case events.SeatsSwapped():
                self._changed_at |= dict.fromkeys(event.entrants, seq)
            case events.EntrantsAdded():
                self._changed_at |= {each.id: seq for each in event.entrants}
            case events.SettingsChanged() if event.settings.check_in != before.settings.check_in:
                self._all_changed_at = seq

    def _faults(self, event: events.RoundPaired, before: Tournament) -> Iterator[str]:
        created = before.created
        places = Counter(each for seated in (*event.tables, event.byes) for each in seated)
        for entrant in sorted(each for each, count in places.items() if count > 1):
            yield f"It gives {entrant!r} two places in one round."
        if any(len(table) < created.least_seats for table in event.tables):
            yield "It has a table with too few players for the game."
        for entrant in sorted(before.present.symmetric_difference(places)):
            if max(self._changed_at.get(entrant, 0), self._all_changed_at) <= event.as_of:
                yield (
                    f"It seats {entrant!r}, who was not present."
                    if entrant in places
                    else f"It leaves out {entrant!r}, who was present."
                )
        # Mending keeps a bye that a host's moves have made needless.
        split = split_field(places.total(), created.table_size, created.least_seats)
        if len(event.byes) > (created.least_seats - 1 if event.mended else split.byes):
            yield "It gives more byes than the number of players calls for."
