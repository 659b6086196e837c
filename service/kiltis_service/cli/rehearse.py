"""`kiltis rehearse`"""

import random
from typing import Any

import click

from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.ranking import rounded
from kiltis_service.cli.client import service_at
from kiltis_service.client import Api

_LINES_OF_STANDINGS = 20


@click.command()
@click.option("--url", help="A running service. Without it, a temporary one is started.")
@click.option("--game", type=click.Choice(list(GAMES)), default=next(iter(GAMES)), show_default=True)
@click.option(
    "--format", "pairing", type=click.Choice(["swiss", "mixer"]), default="swiss", show_default=True
)
@click.option("--players", type=click.IntRange(min=0), default=15, show_default=True, help="Entrants in all.")
@click.option("--table-size", type=int, default=4, show_default=True)
@click.option("--rounds", type=int, default=3, show_default=True)
@click.option(
    "--phones",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    help="How many of the players claim an invite and move through the API. The rest are house bots. "
    "A table of these alone counts for the service's ratings.",
)
@click.option("--final/--no-final", default=True, show_default=True, help="End with a top cut.")
def rehearse(
    url: str | None,
    game: str,
    pairing: str,
    players: int,
    table_size: int,
    rounds: int,
    phones: int,
    final: bool,
) -> None:
    """Run a whole tournament of bots through the API. It is unlisted."""
    if phones > players:
        raise click.UsageError(f"--phones is {phones}, which is more than the {players} players.")
    wanted = {"game": game, "format": pairing, "table_size": table_size, "rounds": rounds}
    with service_at(url) as service:
        rehearsal = _Rehearsal(service.new_player("Rehearsal host"), wanted)
        if url:
            click.echo(f"Follow it at {service.url}/tournaments/{rehearsal.id}")
        rehearsal.enter(phones, players - phones)
        for _ in range(rounds):
            rehearsal.play_round("pair_round")
        if final:
            rehearsal.play_round("cut")
        rehearsal.finish()


class _Rehearsal:
    def __init__(self, host: Api, wanted: dict[str, Any]) -> None:
        fixed = {"name": "Rehearsal", "mode": "online", "visibility": "unlisted", "sign_up": "closed"}
        self.id = host.post("/v1/tournaments", wanted | fixed | {"grace_seconds": 3600})["id"]
        self._path = f"/v1/tournaments/{self.id}"
        self._host = host
        self._phones: dict[str, Api] = {}

    def enter(self, phones: int, bots: int) -> None:
        if phones:
            sheet = "\n".join(["name", *(f"Phone {number}" for number in range(1, phones + 1))])
            imported = self._host.send("POST", f"{self._path}/entrants/import", content=sheet).json()
            for entrant in imported["entrants"]:
                phone = self._phones[entrant["id"]] = self._host.new_player(entrant["name"])
                phone.post(f"{self._path}/commands?show=mine", {"type": "claim", "invite": entrant["invite"]})
        for strategy, count in (("greedy", bots - bots // 2), ("random", bots // 2)):
            if count:
                self._command("add_bot", strategy=strategy, count=count)
        click.echo(f"Entered: {phones} by invite code, and {bots} as house bots.")

    def play_round(self, seating_command: str) -> None:
        preview = self._command(seating_command)["rounds"][-1]
        click.secho("\nFinal" if preview["final"] else f"\nRound {preview['round']}", bold=True)
        if preview["explanation"]:
            click.echo(f"  {preview['explanation']}")
        for table in self._command("start_round")["rounds"][-1]["tables"]:
            _play(table["match"], [self._phones[each] for each in table["entrants"] if each in self._phones])
        tournament = self._host.get(self._path)
        names = {entrant["id"]: entrant["name"] for entrant in tournament["entrants"]}
        for table in tournament["rounds"][-1]["tables"]:
            placings = sorted(table["result"] or (), key=lambda placing: placing["rank"])
            told = ", ".join(f"{names[placing['entrant']]} ({placing['score']})" for placing in placings)
            click.echo(f"  Table {table['table']}: {told or table['status']}")
        for entrant in preview["byes"]:
            click.echo(f"  Bye: {names[entrant]}")

    def finish(self) -> None:
        self._command("finish")
        click.secho(
            f"\n{'Rank':>4}  {'Name':<16}{'Points':>7}{'Wins':>6}{'Opponents':>11}{'Final':>7}", bold=True
        )
        for line in self._host.get(f"{self._path}/standings", limit=_LINES_OF_STANDINGS)["standings"]:
            points, opponents = (rounded(line[column], 2) for column in ("points", "opponent_points"))
            figures = f"{points:>7}{line['wins']:>6}{opponents:>11}"
            click.echo(
                f"{line['rank']:>4}  {line['name']:<16}{figures}{line['final_rank'] or '':>7}".rstrip()
            )

    def _command(self, command: str, **fields: object) -> Any:
        return self._host.post(f"{self._path}/commands", {"type": command, **fields})["tournament"]


def _play(match_id: str, phones: list[Api]) -> None:
    """Join, and answer at random until nobody is asked."""
    path = f"/v1/matches/{match_id}"
    for phone in phones:
        phone.post(f"{path}/commands", {"type": "join"})
    while asked := [(phone, prompt) for phone in phones if (prompt := phone.get(path)["prompt"])]:
        for phone, prompt in asked:
            choices = random.sample(prompt["options"], random.randint(prompt["min"], prompt["max"]))
            phone.post(f"{path}/commands", {"type": "move", "prompt": prompt["id"], "choices": choices})
