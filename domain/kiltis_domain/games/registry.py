"""The games on offer."""

from importlib import import_module

from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.game import Game
from kiltis_domain.refusal import Refusal

_FOLDERS = ("insinooriksi", "fuksimatrikkeli")
"""Each has a `game.py` with a `GAME`. The pages offer them in this order."""


def _game_in(folder: str) -> Game:
    game: Game = import_module(f"kiltis_domain.games.{folder}.game").GAME
    if game.id != folder:
        raise ValueError(f"The game in games/{folder} has the id {game.id!r}. It must be {folder!r}.")
    return game


GAMES = {folder: _game_in(folder) for folder in _FOLDERS}


def game_by_id(game_id: str) -> Game:
    if game_id not in GAMES:
        raise Refusal(
            MatchCode.UNKNOWN_GAME, f"There is no game {game_id!r}. Choose from: {', '.join(GAMES)}."
        )
    return GAMES[game_id]
