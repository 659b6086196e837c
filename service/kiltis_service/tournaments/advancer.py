"""Running a tournament that has `auto_advance` on.

One message brings one step, whose commit posts the message for the next. So a crash loses nothing, and no
call lasts longer than a pairing.
"""

from dataclasses import dataclass
from functools import partial

from kiltis_domain.match.commands import SERVER
from kiltis_domain.tournament.advancing import hosted_by_server, step_due
from kiltis_domain.tournament.commands import Decidable, PairRound
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.state import Tournament
from kiltis_service.ids import Ids
from kiltis_service.tournaments.kind import TournamentStreams
from kiltis_service.tournaments.reader import TournamentReader
from kiltis_service.tournaments.seating_workers import SeatingWorkers
from kiltis_service.tournaments.words import NO_WORDS, Words, write_words


@dataclass(frozen=True)
class Advancer:
    streams: TournamentStreams
    reader: TournamentReader
    seating: SeatingWorkers
    ids: Ids

    async def on_step_due(self, tournament_id: str) -> None:
        """Whoever changes the tournament or rules on a dispute meanwhile posts another message."""
        seen = (await self.streams.cache.current(tournament_id)).state
        if step_due(seen) is None:
            return
        disputed = await self.reader.open_disputes(seen)
        # After the disputes, so that the ruling which closed the last one is in the standings.
        log = await self.reader.log(tournament_id)
        tournament, words = log.state, NO_WORDS
        step = step_due(tournament, disputed)
        if step is None or tournament.seating_version != seen.seating_version:
            return
        command: Decidable
        if isinstance(step, PairRound):
            command = await self.seating.pairing(hosted_by_server(tournament), SERVER.id, log.seed, step)
            words = Words(text=command.seating.explanation)
        else:
            command = step

        def if_still_due(now: Tournament) -> Decidable | None:
            removed = tournament.entrants.keys() - now.entrants.keys()
            same = now.seating_version == tournament.seating_version and step_due(now) == step
            return command if same and not removed else None

        situation = Situation(SERVER.id, self.ids.derived, disputed)
        await self.streams.send(log.id, if_still_due, situation, None, partial(write_words, words, SERVER.id))
