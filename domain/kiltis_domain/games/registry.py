"""The games on offer."""

from importlib import import_module

from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.game import Game
from kiltis_domain.refusal import Refusal

_FOLDERS = ("insinooriksi", "fuksimatrikkeli")
"""Each has a `game.py` with a `GAME`. Add new ones last: in the API's schemas, a name goes to the first."""

_games: list[Game] = [import_module(f"kiltis_domain.games.{folder}.game").GAME for folder in _FOLDERS]
GAMES = {game.id: game for game in _games}


def game_by_id(game_id: str) -> Game:
    if game_id not in GAMES:
        raise Refusal(
            MatchCode.UNKNOWN_GAME, f"There is no game {game_id!r}. Choose from: {', '.join(GAMES)}."
        )
    return GAMES[game_id]
