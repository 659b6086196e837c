"""`kiltis demo`"""

import random

import click

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.voice import Language, Voice
from kiltis_domain.replay.telling import tell
from kiltis_service.cli.client import service_at
from kiltis_service.client import Api

_UNTOLD = ("prompt_opened", "move_made")


@click.command()
@click.option("--url", help="A running service. Without it, a temporary one is started.")
@click.option("--game", type=click.Choice(list(GAMES)), default=next(iter(GAMES)), show_default=True)
@click.option("--lang", "language", type=click.Choice(["en", "fi"]), default="en", show_default=True)
def demo(url: str | None, game: str, language: Language) -> None:
    """Play a match through the API against two house bots, and narrate it."""
    with service_at(url) as service:
        player = service.new_player("Demo")
        path = f"/v1/matches/{player.post('/v1/matches', {'game': game, 'seats': 3})['id']}"
        player.post(f"{path}/commands", {"type": "join"})
        for strategy in ("random", "greedy"):
            match = player.post(f"{path}/commands", {"type": "add_bot", "strategy": strategy})["match"]
        voice = Voice(
            language,
            {seat["seat"]: seat["name"] for seat in match["seats"]},
            GAMES[game].card_names(language),
        ).with_bots({seat["seat"]: seat["bot"] for seat in match["seats"] if seat["bot"]})
        told = _narrate(player, path, 0, game, voice)
        while prompt := match["prompt"]:
            choices = random.sample(prompt["options"], random.randint(prompt["min"], prompt["max"]))
            move = {"type": "move", "prompt": prompt["id"], "choices": choices}
            match = player.post(f"{path}/commands", move)["match"]
            told = _narrate(player, path, told, game, voice)
        if url:
            click.echo(f"\nReplay it at {service.url}/matches/{match['id']}")


def _narrate(player: Api, path: str, told: int, game: str, voice: Voice) -> int:
    """Tell the events after `told`, and give the `seq` of the last."""
    while True:
        page = player.get(f"{path}/events", after=told)
        for event in page["events"]:
            told = event["seq"]
            if event["type"] not in _UNTOLD and (text := tell(game, event["type"], event["data"], voice)):
                is_heading = event["type"] in (GAMES[game].round_opener.type_name, "match_ended")
                click.secho(f"\n{text}" if is_heading else f"  {text}", bold=is_heading)
        if page["next"] is None:
            return told
