"""`kiltis simulate`: win rates from many bot matches, with no server."""

import re
from collections.abc import Mapping
from typing import Any, BinaryIO, get_args

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.events import Strategy
from kiltis_domain.offline import OfflineMatch
from kiltis_domain.refusal import Refusal
from kiltis_infra.files.sheets import SEPARATORS
from kiltis_service.cli.evidence_files import plain, show
from kiltis_service.decks.files import MAX_DECK_BYTES, read_deck
from kiltis_service.decks.sheet import deck_as_csv
from kiltis_service.simulation import Findings, Simulation, WinRate

_STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


def _table_sizes(_context: click.Context, _option: click.Parameter, value: str) -> range:
    found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", value)
    if not (found and (sizes := range(int(found[1]), int(found[2] or found[1]) + 1))):
        raise click.BadParameter("give a number such as 4, or a rising range such as 2-6.")
    return sizes


def _bots(_context: click.Context, _option: click.Parameter, value: str) -> list[str]:
    bots = [bot.strip() for bot in value.split(",")]
    if not set(bots) <= set(_STRATEGIES):
        raise click.BadParameter(f"list {' or '.join(_STRATEGIES)}, with commas between.")
    return bots


def _seed(_context: click.Context, _option: click.Parameter, value: str) -> str:
    try:
        value.encode()
    except UnicodeEncodeError:
        raise click.BadParameter("it holds bytes that are not UTF-8 text.") from None
    return value


def _options(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter("write it as NAME=VALUE, such as scoring=count.")
        if name == "deck":
            raise click.BadParameter("there is no server here to look a deck up in. Use --deck FILE.")
        options[name] = int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else value
    return options


@click.command()
@click.option("--game", type=click.Choice(list(GAMES)), default=FUKSIMATRIKKELI.id, show_default=True)
@click.option(
    "--matches", "-n", type=click.IntRange(1), default=1000, show_default=True, help="At each table size."
)
@click.option(
    "--seats", metavar="N|N-M", default="4", show_default=True, callback=_table_sizes, help="Table sizes."
)
@click.option(
    "--bots",
    metavar="LIST",
    default="greedy",
    show_default=True,
    callback=_bots,
    help="Strategies, such as greedy,random. They repeat round the table and change seats each match.",
)
@click.option(
    "--seed",
    default="kiltis",
    show_default=True,
    callback=_seed,
    help="The same seed gives the same figures.",
)
@click.option(
    "--option", "options", metavar="NAME=VALUE", multiple=True, callback=_options, help="A game's option."
)
@click.option("--deck", "deck_file", type=click.File("rb"), help="Your own deck, as JSON, CSV or xlsx.")
@click.option(
    "--print-deck", is_flag=True, help="Play nothing; print the deck as CSV, to start your own from."
)
@click.option(
    "--separator",
    type=click.Choice(["comma", "semicolon"]),
    default="comma",
    show_default=True,
    help="Of the printed deck. Excel in Finland expects semicolons.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def simulate(
    game: str,
    matches: int,
    seats: range,
    bots: list[Strategy],
    seed: str,
    options: dict[str, Any],
    deck_file: BinaryIO | None,
    print_deck: bool,
    separator: str,
    as_json: bool,
) -> None:
    """Play seeded bot matches and print win rates.

    Rates are by seat, strategy and restaurant, each with a 95% confidence interval.
    """
    if (deck_file or print_deck) and game != FUKSIMATRIKKELI.id:
        why = "takes no deck but its own" if GAMES[game].default_deck else "has no deck"
        raise click.UsageError(f"{GAMES[game].name} {why}.")
    if len(bots) > seats[0] > 1:
        raise click.UsageError(f"--bots lists {len(bots)} bots for {seats[0]} seats.")
    try:
        deck = _deck(deck_file)
        if print_deck:
            click.echo(deck_as_csv(deck, SEPARATORS[separator]), nl=False)
            return
        mechanics = deck.mechanics() if deck_file else None
        for size in seats:
            # Refuses a table that cannot be played before any time goes into the others.
            OfflineMatch(game, [None] * size, seed="", options=options, deck=mechanics)
    except Refusal as refusal:
        heading = "The deck cannot be used:" if refusal.faults else refusal.detail
        raise click.ClickException("\n  ".join(map(plain, (heading, *refusal.faults)))) from None
    tables = _played([Simulation(game, size, bots, seed, options, mechanics) for size in seats], matches)
    if as_json:
        click.echo(msgspec.json.encode({"game": game, "seed": seed, "tables": tables}))
    else:
        for findings in tables:
            _print(GAMES[game].name, findings, deck.names())


def _deck(file: BinaryIO | None) -> Deck:
    if file is None:
        return built_in_deck()
    read = read_deck(file.read(MAX_DECK_BYTES + 1))
    for warning in read.warnings:
        click.echo(plain(f"Note: {warning}."), err=True)
    return read.deck


def _played(simulations: list[Simulation], matches: int) -> list[Findings]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=matches * len(simulations))
        for simulation in simulations:
            for _ in range(matches):
                simulation.play_one()
                progress.advance(task)
    return [simulation.findings() for simulation in simulations]


def _print(game: str, findings: Findings, names: Mapping[str, str]) -> None:
    fair = findings.fair_share
    show(
        f"{game}, {findings.seats} seats, {findings.matches} matches. A fair share is {fair:.1%}.", bold=True
    )
    sections: dict[str, list[tuple[str, WinRate]]] = {
        "Seat": [(rate.of, rate) for rate in findings.by_seat],
        "Strategy": [(rate.of, rate) for rate in findings.by_strategy],
        "Restaurant": [(f"{rate.of} {names[rate.of]}", rate) for rate in findings.by_restaurant],
    }
    width = max(len(label) for title, rows in sections.items() for label in (title, *dict(rows)))
    for title, rows in sections.items():
        if rows:
            show()
            show(f"{title:<{width}}  Matches  Win rate   95% interval  Off fair share", dim=True)
        for label, rate in rows:
            interval = f"{rate.low:.1%}-{rate.high:.1%}"
            off = f"{rate.rate / fair - 1:+z.0%}"
            show(f"{label:<{width}}  {rate.matches:>7}  {rate.rate:>8.1%}  {interval:>13}  {off:>14}")
    show()
