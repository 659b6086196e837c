"""A match played in memory, with no server: for bots, simulations and tests."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, get_args

from kiltis_domain.deciders import MATCH
from kiltis_domain.event import Event, Viewer
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match import commands
from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.creation import NewMatch, checked_options, create
from kiltis_domain.match.events import Placing, Strategy
from kiltis_domain.match.game import DEFAULT_DECK, Game
from kiltis_domain.match.prompt import Prompt
from kiltis_domain.proof.hashing import digest
from kiltis_domain.refusal import Refusal

_MATCH_ID = "offline"
_HOST = commands.Actor("host")
_NOW = datetime(2019, 9, 1, tzinfo=UTC)


class OfflineMatch:
    """Each of `seats` is a house bot's strategy, or None for a seat that you play.

    The same `seed`, options and moves give the same dice and deals as that `practice_seed` on a server.
    `deck` is a deck's mechanics, as a record holds them; without it a game uses its built-in deck.
    """

    def __init__(
        self,
        game: str,
        seats: Sequence[Strategy | None],
        *,
        seed: str,
        options: dict[str, Any] | None = None,
        deck: bytes | str | None = None,
    ) -> None:
        definition = game_by_id(game)
        _check_seats(seats)
        deck = _mechanics(definition, deck, options or {})
        self._seed = digest("offline-seed", seed)
        request = NewMatch(game, len(seats), options or {}, move_seconds=None, practice_seed=seed)
        created = create(definition, request, match_id=_MATCH_ID, seed=self._seed, host=_HOST.id, deck=deck)
        self.match = MATCH.initial(_MATCH_ID, created, _NOW, deck)
        self.events: list[Event] = [created]
        for seat, strategy in enumerate(seats):
            if strategy:
                self._send(commands.AddBot(strategy), _HOST)
            else:
                self._send(commands.Join(), _player(seat))

    @property
    def result(self) -> tuple[Placing, ...] | None:
        """The placings in seat order, or None until the match has finished."""
        return self.match.ended.result if self.match.ended else None

    def prompt(self, seat: int) -> Prompt | None:
        ask = self.match.ask_for(seat)
        return ask.as_prompt(self.match.prompt_id, None) if ask else None

    def view(self, seat: int | None) -> Any:
        """The game's state as that seat sees it, or as a spectator does."""
        return self.match.rules.view(self.match.state, Viewer(seat))

    def move(self, seat: int, choices: Sequence[str]) -> None:
        """Answer the seat's open prompt. Raises Refusal for an illegal move."""
        if isinstance(choices, str):
            raise Refusal(MatchCode.ILLEGAL_MOVE, f"Give the choices as a list, such as [{choices!r}].")
        self._send(commands.Move(self.match.prompt_id, tuple(choices)), _player(seat))

    def _send(self, command: commands.Command, actor: commands.Actor) -> None:
        events = MATCH.decide(self.match, command, actor, self._seed, _NOW)
        self.match = MATCH.fold(self.match, events, _NOW)
        self.events += events


def _check_seats(seats: Sequence[object]) -> None:
    for seat in seats:
        if seat not in (None, *get_args(Strategy)):
            allowed = ", ".join(map(repr, get_args(Strategy)))
            raise Refusal(MatchCode.INVALID_OPTIONS, f"Each of the seats is {allowed} or None, not {seat!r}.")


def _mechanics(game: Game, deck: bytes | str | None, options: dict[str, Any]) -> bytes | None:
    if game.default_deck is None:
        if deck is not None:
            raise Refusal(MatchCode.INVALID_OPTIONS, f"{game.name} has no deck. Leave it out.")
        return None
    if deck is not None:
        return deck.encode() if isinstance(deck, str) else deck
    if checked_options(game, options).deck != DEFAULT_DECK:
        raise Refusal(
            MatchCode.INVALID_OPTIONS,
            "There is no server here to look up the option deck. Give the deck itself as the argument deck.",
        )
    return game.default_deck()


def _player(seat: int) -> commands.Actor:
    return commands.Actor(f"player-{seat}")
