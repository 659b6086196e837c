"""The views that a whole room asks for at once. Each is built once for each change, off the event loop."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import replace

from kiltis_domain.tournament import standings as exact
from kiltis_domain.tournament.state import Tournament
from kiltis_infra.personal.tournament_texts import TournamentTexts
from kiltis_service.live.latest import Latest
from kiltis_service.live.log import Log
from kiltis_service.packed import Packed, json_chunks
from kiltis_service.players.directory import Directory
from kiltis_service.tournaments import views
from kiltis_service.tournaments.standings import Standings, shown_standings


class Words(NamedTuple):
    """`texts` are by event: the penalties' reasons, and the preview's explanation."""

    names: dict[str, str]
    texts: dict[int, str]

    def explanation(self, tournament: Tournament) -> str | None:
        return self.texts.get(tournament.preview.paired_at) if tournament.preview else None


class Ranking(NamedTuple):
    """`lines` are by entrant, best first. Until it is `ranked`, their order is only the lot and the byes."""

    tournament: Tournament
    lines: dict[str, exact.Standing]
    ranked: bool

    def newest(self, other: Tournament) -> Tournament:
        """The state to show its lines with. It outlasts a withdrawal, which changes only a status."""
        return max(other, self.tournament, key=lambda each: each.seq)


@dataclass(frozen=True)
class SharedViews:
    directory: Directory
    texts: TournamentTexts
    _words: Latest[Words] = field(default_factory=Latest)
    _views: Latest[tuple[Tournament, Packed]] = field(default_factory=Latest)
    _rankings: Latest[Ranking] = field(default_factory=Latest)
    _standings: Latest[tuple[Standings, Packed]] = field(default_factory=Latest)

    async def words(self, log: Log[Tournament]) -> Words:
        def version() -> object:
            now = log.state
            return self.directory.names_version(), now.last_number, now.officials, _worded(now)

        async def build() -> Words:
            now = log.state
            names = await self.directory.names([now.id, *now.officials, *now.entrants])
            return Words(names, await self.texts.of(now.id, _worded(now)))

        return await self._words.of(log, version, build)

    async def view(self, log: Log[Tournament], caller: str | None) -> tuple[Packed, bytes]:
        """The whole tournament: what everyone gets, and the caller's own end of it."""

        def packed(tournament: Tournament, words: Words) -> Packed:
            view = views.whole_view(tournament, None, words.names, words.explanation(tournament))
            return packed_without(view, "you")

        async def build() -> tuple[Tournament, Packed]:
            tournament = log.state
            return tournament, await asyncio.to_thread(packed, tournament, await self.words(log))

        tournament, shared = await self._views.of(log, lambda: self._version(log), build)
        return shared, ending(views.your_part(tournament, caller))

    async def ranking(self, log: Log[Tournament], since: float | None = None) -> Ranking:
        return await self._rankings.of(
            log, lambda: ranking_version(log.state), lambda: asyncio.to_thread(_ranking, log.state), since
        )

    async def standings(self, log: Log[Tournament]) -> tuple[Standings, Packed]:
        def shown(tournament: Tournament, ranking: Ranking, words: Words) -> tuple[Standings, Packed]:
            lines = shown_standings(tournament, list(ranking.lines.values()), words.names, words.texts)
            whole = Standings(lines, None, tournament.seq, tournament.settings.tie_breaks, ranking.ranked)
            return whole, Packed(*json_chunks(whole)).ready()

        async def build() -> tuple[Standings, Packed]:
            tournament, ranking = log.state, await self.ranking(log)
            return await asyncio.to_thread(shown, ranking.newest(tournament), ranking, await self.words(log))

        return await self._standings.of(log, lambda: self._version(log), build)

    def _version(self, log: Log[Tournament]) -> object:
        return log.seq, self.directory.names_version()


def ranking_version(tournament: Tournament) -> object:
    return tournament.standings_changed_at, tournament.last_number, len(tournament.entrants)


def packed_without(view: Struct, last: str) -> Packed:
    """Its JSON up to the value of one field, which is put last. `ending` gives the rest."""
    *chunks, end = json_chunks(replace(view, **{last: UNSET}))
    return Packed(*chunks, b'%b,"%b":' % (end[:-1], last.encode())).ready()


def ending(value: object) -> bytes:
    return msgspec.json.encode(value) + b"}"


def _worded(tournament: Tournament) -> Sequence[int]:
    return [*tournament.penalties, *([tournament.preview.paired_at] if tournament.preview else [])]


def _ranking(tournament: Tournament) -> Ranking:
    lines = exact.standings(tournament)
    first_over = bool(tournament.rounds) and not tournament.rounds[0].playing
    ranked = first_over or bool(tournament.penalties) or any(line.played for line in lines)
    return Ranking(tournament, {line.entrant: line for line in lines}, ranked)
