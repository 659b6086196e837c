"""The bot at one table. Each step follows from the match as it now is, so a repeated notice does no harm."""

import math
import secrets
import threading
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import msgspec

from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.creation import checked_rules
from kiltis_domain.match.prompt import Ask, Choices
from kiltis_domain.proof.signed import move_message
from kiltis_domain.verification.verdict import Verdict
from kiltis_service.bots.bot_file import BotFault, BotSeat
from kiltis_service.bots.online.player import Player
from kiltis_service.bots.online.witness import Witness
from kiltis_service.client import Refused
from kiltis_service.decks.offline import mechanics_of

LOOK_AGAIN_SECONDS = 300
"""Losing a place is not announced, so a long silence is checked on."""

_LOBBY_SECONDS = 3
_SHORTEST_THINK = 0.25
_REFUSALS_IN_A_ROW = 5


class Table:
    """With `uninvited`, the bot takes any free seat."""

    def __init__(self, player: Player, match_id: str, *, uninvited: bool = False) -> None:
        self.id = match_id
        self.is_lobby = self.has_ended = False
        self._player = player
        self._path = f"/v1/matches/{match_id}"
        self._uninvited = self._asked_for = uninvited
        self._seat = BotSeat(player.bot)
        self._witness = Witness(match_id)
        self._news = threading.Condition()
        self._heard_of: float = 0
        self._seq = 0
        self._answered: tuple[object, Choices] = (None, ())

    @property
    def has_news(self) -> bool:
        return self._heard_of > self._seq

    def wake(self, seq: int | None = None) -> None:
        """News as of event `seq` is none, if a command's reply tells as much."""
        with self._news:
            self._heard_of = max(self._heard_of, seq or math.inf)
            self._news.notify()

    def play(self) -> None:
        """Until the match has ended and its record is checked, or the bot has no place in it."""
        listener, receipts = self._player.listener, self._witness.receipts
        try:
            match = self._play()
            if match["ended_at"] and (receipts or self._has_place(match)):
                self._verify(match)
            elif receipts:
                saved = self._save(None, always=not self.is_lobby)
                listener.left(self.id, "The bot no longer has a seat in it.", saved, denied=False)
        except Refused as refused:
            # Receipts matter most where the service no longer owns to the match.
            if receipts:
                denied = self.has_ended or refused.status == 404
                listener.left(self.id, refused.detail, self._save(None, always=True), denied=denied)
            if refused.status == 401 or not receipts:
                raise

    def _play(self) -> Any:
        with closing(self._seat):
            match, refusals = self._look(), 0
            if self._uninvited and match["ended_at"] and match["you"] is None:
                raise click.ClickException("That match has ended already.")
            while not match["ended_at"] and self._has_place(match):
                try:
                    command = self._due(match)
                    match, refusals = (self._send(command) if command else self._wait()), 0
                except Refused as refused:
                    # Most mean that the match moved on meanwhile. One that keeps coming does not.
                    if (refusals := refusals + 1) == _REFUSALS_IN_A_ROW or refused.status == 401:
                        raise
                    match = self._look()
        return match

    def _has_place(self, match: Any) -> bool:
        kept = any(seat["reserved_for"] == self._player.id for seat in match["seats"])
        return match["you"] is not None or kept or self._uninvited

    def _due(self, match: Any) -> dict[str, Any] | None:
        player, you = self._player, match["you"]
        other_game = player.game not in (None, match["game"])
        if you is None:
            if other_game and self._uninvited:
                raise click.ClickException(f"That match's game is {match['game']}.")
            if other_game and not match["tournament"]:
                player.listener.note(f"Declining {self.id}, which is a match of {match['game']}.")
                return {"type": "decline"}
            kept = [seat for seat in match["seats"] if seat["reserved_for"] == player.id]
            if other_game or any(seat["stand_in"] for seat in kept):
                return None
            # Anyone can join with another's public key. The bot then plays unsigned, rather than not at all.
            key = None if any(seat["key"] == player.key for seat in match["seats"]) else player.key
            return {"type": "join", "entropy": secrets.token_hex(16), "key": key}
        self._uninvited = False
        if other_game or match["seats"][you]["stand_in"]:
            return None
        if match["seats"][you]["away"]:
            return {"type": "return"}
        return self._move(match) if match["prompt"] and not match["pause"] else None

    def _move(self, match: Any) -> dict[str, Any]:
        seat, prompt = match["you"], match["prompt"]["id"]
        # A prompt comes again after a pause, and the bot must not be asked twice.
        if self._answered[0] != (question := (prompt, match["state"])):
            self._answered = question, self._choose(match)
        choices = self._answered[1]
        move = {"type": "move", "prompt": prompt, "choices": choices}
        if match["seats"][seat]["key"] == self._player.key:
            message = move_message(self.id, seat, prompt, bytes.fromhex(match["hash"]), choices)
            move |= {"seen": match["seq"], "signature": self._player.signer.sign(message).hex()}
        return move

    def _choose(self, match: Any) -> Choices:
        player, prompt = self._player, match["prompt"]
        ask = Ask(match["you"], prompt["kind"], tuple(prompt["options"]), prompt["min"], prompt["max"])
        deck, seconds = player.deck_of(match), player.think_seconds
        if prompt["deadline"]:
            left = datetime.fromisoformat(prompt["deadline"]) - datetime.fromisoformat(match["now"])
            # The other half is for the move to get there.
            seconds = min(seconds, max(_SHORTEST_THINK, round(left.total_seconds() / 2, 1)))
        try:
            return self._seat.choose(match, deck and msgspec.Raw(deck), ask, seconds)
        except BotFault as fault:
            player.listener.fault(fault, match)
        game, seats = game_by_id(match["game"]), len(match["seats"])
        rules = checked_rules(game, game.rules_version, seats, match["options"], deck and mechanics_of(deck))
        return rules.default_choices(ask)

    def _send(self, command: dict[str, Any]) -> Any:
        reply = self._player.api.post(f"{self._path}/commands", command)
        self._witness.receipts.append(reply["receipt"])
        if command.get("key"):
            self._witness.player_key = command["key"]
        if command["type"] == "decline":
            self._witness.receipts.clear()
        return self._seen(reply["match"])

    def _wait(self) -> Any:
        with self._news:
            # Whoever named this match is waiting for the bot to stop, even if it is unseated.
            seconds = _LOBBY_SECONDS if self.is_lobby and self._asked_for else LOOK_AGAIN_SECONDS
            self._news.wait_for(lambda: self.has_news, seconds)
        return self._look()

    def _look(self) -> Any:
        with self._news:
            self._heard_of = 0
        return self._seen(self._player.api.get(self._path))

    def _seen(self, match: Any) -> Any:
        self._seq = match["seq"]
        self.is_lobby, self.has_ended = match["status"] == "open", bool(match["ended_at"])
        self._witness.see(match, self._player.key)
        return match

    def _verify(self, match: Any) -> None:
        player = self._player
        record = player.api.get(f"{self._path}/record")
        keys = player.server_keys(str(record.get("public_key")))
        verdict = self._witness.verdict(record, keys, match, player.id)
        sound = isinstance(verdict, Verdict) and verdict.sound
        player.listener.ended(match, verdict, self._save(record, always=not sound))

    def _save(self, record: Any, *, always: bool) -> list[str]:
        player = self._player
        try:
            if always or player.records:
                return self._witness.save(player.records or Path(), record, player.server_keys())
        except OSError as error:
            player.listener.note(f"The evidence of {self.id} could not be saved: {error}")
        return []
