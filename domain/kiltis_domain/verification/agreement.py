"""Holding a tournament against its matches and dockets, each of which is sound by itself."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec import UNSET

from kiltis_domain.dispute.docket import Docket, docket_id
from kiltis_domain.dispute.review import deciding_ruling
from kiltis_domain.tournament import events
from kiltis_domain.tournament.match_results import result_to_take
from kiltis_domain.tournament.results import is_news
from kiltis_domain.tournament.state import Table, Tournament
from kiltis_domain.verification.chain_check import Entry
from kiltis_domain.verification.differences import difference
from kiltis_domain.verification.played import Played
from kiltis_domain.verification.stream_verdict import UnsoundPart, by_the_rules, within
from kiltis_domain.verification.table_check import (
    Claim,
    as_first_released,
    check_set_up,
    claims_of,
    results_due,
)
from kiltis_domain.verification.taken_words import TakenWords
from kiltis_domain.verification.tournament_rerun import Step, opened, steps
from kiltis_domain.verification.verdict import Unsound


class Agreement:
    """Both mappings are by match. `dockets` has each one's state after every event."""

    def __init__(self, matches: Mapping[str, Played], dockets: Mapping[str, Sequence[Docket]]) -> None:
        self._matches = matches
        self._dockets = dockets
        self._claims: list[Claim] = []
        self._upgraded = False
        self.words = TakenWords()

    def run(self, tournament_id: str, entries: Sequence[Entry]) -> Tournament:
        """The tournament after its last event. Raises UnsoundPart at the first fault."""
        with within(tournament_id):
            tournament = opened(tournament_id, entries)
            for step in steps(tournament, entries[1:]):
                tournament = step.after
                with by_the_rules(tournament.seq):
                    self._follow(step)
        for claim in self._claims[:1]:
            raise UnsoundPart(claim.stream, claim.seq, claim.check, claim.reason)
        for stranger in sorted(self._matches.keys() - set(tournament.matches))[:1]:
            raise UnsoundPart(stranger, 1, "agreement", "It is no table of this tournament.")
        return tournament

    def untaken(self, tournament: Tournament) -> Iterator[tuple[str, UnsoundPart]]:
        """The matches whose result is not taken in. A store may be a moment behind, but a record is not."""
        for table in tournament.tables:
            if (played := self._matches.get(table.match or "")) is None or not played.match.ended:
                continue
            match, docket = played.match, self.docket_of(played.match.id)
            if not is_news(table, result_to_take(table, match, docket)):
                continue
            reason = f"It settles the result of {table.label}, but the tournament has not taken that in."
            stream, seq = match.id, match.seq
            if docket and not table.live:
                stream, seq = docket_id(match.id), (deciding_ruling(docket) or docket).seq
            yield match.id, UnsoundPart(stream, seq, "agreement", reason)

    def docket_of(self, match_id: str) -> Docket | None:
        return self._dockets[match_id][-1] if match_id in self._dockets else None

    def _follow(self, step: Step) -> None:
        event, after = step.event, step.after
        if isinstance(event, events.TournamentRoundStarted):
            self._check_start(step, event)
        elif isinstance(event, events.MatchResultTaken):
            self._check_result(after.seq, step.before.table(event.round, event.table), event)
        self._claims = [claim for claim in self._claims if not claim.holds(after)]
        self.words.note(step)

    def _check_start(self, step: Step, event: events.TournamentRoundStarted) -> None:
        after, started = step.after, step.after.rounds[-1]
        self._upgraded |= event.lost_byes is not UNSET
        if self._upgraded and (gone := [each for each in started.byes if after.entrants[each].withdrawn]):
            raise Unsound(after.seq, "rules", f"It gives a bye to {gone[0]}, who had left.")
        for match_id, table in started.by_match.items():
            if played := self._matches.get(match_id):
                check_set_up(after, table, played.match)
                self._claims += claims_of(table, played, self.docket_of(match_id))

    def _check_result(self, seq: int, table: Table, event: events.MatchResultTaken) -> None:
        def fault(reason: str) -> Unsound:
            return Unsound(seq, "agreement", f"It takes a result for {table.label} from {reason}.")

        if (played := self._matches.get(table.match or "")) is None:
            raise fault(f"match {table.match}, which is missing")
        if not (match := played.match).ended:
            raise fault(f"match {match.id}, which has not ended")
        if not (due := results_due(table, match, self._dockets.get(match.id, ()), event)):
            raise fault(f"a ruling that is missing from the docket of match {match.id}")
        # A server is upgraded once, so the older form never follows the newer.
        newer_match = match.created.away_after is not None or any(seat.key for seat in match.seats)
        self._upgraded |= newer_match or event != as_first_released(event)
        if event not in (due if self._upgraded else map(as_first_released, due)):
            has, wants = difference(msgspec.to_builtins(event), msgspec.to_builtins(due[-1]))
            source = "the ruling" if event.ruled_at else "the match"
            raise fault(f"match {match.id}, but has {has} where {source} gives {wants}")
        if event not in due and (due[-1].absent or due[-1].resigned):
            self.words.note_older_form(seq, table)
