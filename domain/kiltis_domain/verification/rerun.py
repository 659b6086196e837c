"""Playing a match again from its recorded commands, and holding every event against the rules' own."""

from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec.structs import replace

from kiltis_domain.deciders import MATCH
from kiltis_domain.event import Event
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match import events
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import AnyCommand, Move, Resign, Tick
from kiltis_domain.match.creation import AwayAfter, Seconds, deck_hash, open_match
from kiltis_domain.match.decide import carry_out
from kiltis_domain.match.decision import Decision
from kiltis_domain.match.game import Game
from kiltis_domain.match.state import Match, Seat
from kiltis_domain.proof.signed import Notary
from kiltis_domain.refusal import Refusal
from kiltis_domain.verification.causes import cause_of
from kiltis_domain.verification.chain_check import Entry
from kiltis_domain.verification.differences import as_json, require_same
from kiltis_domain.verification.player_key import KeyWatch
from kiltis_domain.verification.strict import from_hex, parse_strictly
from kiltis_domain.verification.verdict import Unsound, why_denied

# Far above any deck that a server accepts. The rules keep recent decks in memory.
_LARGEST_DECK = 2**20


class Rerun:
    """After `run`, the counts say how far the record agreed with the rules."""

    def __init__(
        self,
        match_id: str,
        seed: bytes,
        deck: bytes | None,
        entries: Sequence[Entry],
        notary: Notary,
        watches: Sequence[KeyWatch] = (),
    ) -> None:
        self._match_id = match_id
        self._seed = seed
        self._deck = deck
        self._entries = entries
        self._notary = notary
        self.watches = watches
        self.events = 0
        self.commands = 0
        self.draws = 0
        self.signed = 0
        self.unsigned = 0
        self.forgery: tuple[int, Seat] | None = None

    def run(self) -> Match:
        """The match after its last entry, ended or not. Raises Unsound at the first that the rules deny."""
        try:
            match = self._opened()
            while self.events < len(self._entries):
                match = self._after_next_command(match)
        except Unsound:
            raise
        except Exception as error:
            raise self._fault(why_denied(error)) from None
        return match

    def expect(self, event: Event, at: datetime) -> None:
        """The rules have just made this event, so it must come next in the record."""
        if self.events == len(self._entries):
            raise self._fault(f"It is missing: the rules go on with {event.type_name}.")
        entry = self._entries[self.events]
        if entry.type != event.type_name:
            raise self._fault(f"The record has {entry.type} where the rules give {event.type_name}.")
        require_same(
            entry, event, "rules", "the seed and the rules give" if event.by_chance else "the rules give"
        )
        if entry.at != at:
            raise self._fault(f"Its time is {as_json(entry.at)}, but its command's is {as_json(at)}.")
        self.events += 1
        self.draws += event.by_chance

    def _opened(self) -> Match:
        created = self._next_event(None)
        if not isinstance(created, events.MatchCreated):
            raise self._fault(f"A match begins with match_created, not {created.type_name}.")
        for seconds in (created.move_seconds, created.lobby_seconds, created.host_pause_seconds):
            msgspec.convert(seconds, Seconds | None)
        msgspec.convert(created.away_after, AwayAfter | None)
        if not _is_hash_or_none(created.practice_key):
            raise self._fault("Its practice_key is not 64 hex digits.")
        game = game_by_id(created.game)
        _check_deck(self._deck, created.deck_hash, game)
        match = open_match(game, self._match_id, created, self._entries[0].at, self._deck)
        self.expect(created, match.at)
        return match

    def _after_next_command(self, match: Match) -> Match:
        if match.ended:
            raise self._fault("It comes after match_ended.")
        event, at = self._next_event(match), self._entries[self.events].at
        if at < match.at:
            raise self._fault(f"Its time, {as_json(at)}, is before that of the event ahead of it.")
        if isinstance(event, events.PlayerJoined) and not _is_hash_or_none(event.entropy_hash):
            raise self._fault("Its entropy_hash is not 64 hex digits.")
        cause = cause_of(event, at, match)
        if cause is None:
            raise self._fault(f"No command leads to this {event.type_name} here.")
        command, actor = cause
        decision = _WatchedDecision(match, self._seed, at, self)
        try:
            carry_out(decision, command, replace(actor, notary=self._notary))
        except Refusal as refusal:
            if refusal.code is not MatchCode.BAD_SIGNATURE or not isinstance(event, events.Signable):
                raise
            self.forgery = self.events + 1, match.seats[event.seat]
            raise Unsound(self.events + 1, "forged", f"Forged. {refusal.detail}") from None
        if not decision.steps:
            raise self._fault(_uncalled_for(event, command, at, match))
        self.commands += 1
        if isinstance(command, Move | Resign):
            self.signed += bool(command.signature)
            self.unsigned += not command.signature
        return decision.match

    def _next_event(self, match: Match | None) -> Event:
        if not self._entries:
            raise self._fault("It is missing: there are no events.")
        return self._entries[self.events].event_in(MATCH.vocabulary(match))

    def _fault(self, reason: str) -> Unsound:
        return Unsound(self.events + 1, "rules", reason)


class _WatchedDecision(Decision):
    """Stops at the first event that the record lacks, so no record can set the rules running past its end."""

    def __init__(self, match: Match, seed: bytes, now: datetime, rerun: Rerun) -> None:
        super().__init__(match, seed, now)
        self._rerun = rerun

    def emit(self, event: Event) -> None:
        self._rerun.expect(event, self.now)
        super().emit(event)
        for watch in self._rerun.watches:
            watch.see(event, self.match)


def _check_deck(deck: bytes | None, pinned: str | None, game: Game) -> None:
    if (None if deck is None else deck_hash(deck)) != pinned:
        raise Unsound(1, "deck", "The deck is not the one whose hash the match pinned.")
    if (deck is None) != (game.default_deck is None):
        raise Unsound(1, "deck", f"{game.name} is played with {'a' if game.default_deck else 'no'} deck.")
    if deck is None:
        return
    if len(deck) > _LARGEST_DECK:
        raise Unsound(1, "deck", "The deck is larger than any that a server accepts.")
    try:
        parse_strictly(deck)
    except ValueError as error:
        raise Unsound(1, "deck", f"The deck is malformed: {error}.") from None


def _is_hash_or_none(text: str | None) -> bool:
    return text is None or from_hex(text, 32) is not None


def _uncalled_for(event: Event, command: AnyCommand, at: datetime, match: Match) -> str:
    due = match.pause.until if match.pause else match.deadline
    if due and at < due and command == Tick() and not isinstance(event, events.MatchStarted):
        when = f"at {as_json(at)}, before the deadline of {as_json(due)}"
        return f"The clock brought this {event.type_name} {when}."
    return f"No clock or command leads to this {event.type_name} here."
