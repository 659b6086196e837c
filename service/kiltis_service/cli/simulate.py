"""`kiltis simulate`: win rates from many bot matches, with no server."""

import re
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click
import msgspec
from click.core import ParameterSource
from rich.console import Console
from rich.progress import Progress

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck
from kiltis_domain.games.fuksimatrikkeli.deck import Deck
from kiltis_domain.games.fuksimatrikkeli.game import GAME as FUKSIMATRIKKELI
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.events import Strategy
from kiltis_domain.refusal import Refusal
from kiltis_infra.files.sheets import SEPARATORS, SheetError
from kiltis_service.bots.bot_file import BotFault, BotFile
from kiltis_service.bots.offline import OfflineMatch
from kiltis_service.bots.simulation import Findings, Simulation, Terms
from kiltis_service.cli.bot_faults import FaultLog, think_seconds_option, told_fault
from kiltis_service.cli.evidence_files import plain
from kiltis_service.cli.findings import print_findings
from kiltis_service.decks.files import MAX_DECK_BYTES, read_deck
from kiltis_service.decks.offline import as_published
from kiltis_service.decks.sheet import deck_as_csv, unreadable
from kiltis_service.uploads import read_alone

_STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


def _table_sizes(_context: click.Context, _option: click.Parameter, value: str) -> range:
    found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", value)
    if not (found and (sizes := range(int(found[1]), int(found[2] or found[1]) + 1))):
        raise click.BadParameter("give a number such as 4, or a rising range such as 2-6.")
    return sizes


def _bots(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    if len(lists) > 1:
        _note("Only the last --bots counts. To have them all, give one list with commas between")
    return [bot for name in lists[-1].split(",") for bot in _bots_named(name.strip())]


def _bots_named(name: str) -> list[str]:
    path = Path(name).expanduser() if name.startswith("~/") else Path(name)
    if name in _STRATEGIES:
        return [name]
    if not name:
        raise click.BadParameter("a name is missing. Put commas between the names, and no spaces.")
    if path.is_dir():
        return _bots_in(path)
    if not (path.exists() or name.endswith(".py")):
        house = " or ".join(_STRATEGIES)
        advice = f"Did you mean {name}.py?" if Path(f"{path}.py").exists() else "Put commas between."
        raise click.BadParameter(plain(f"{name!r} is no file, and no house bot: {house}. {advice}"))
    return [str(path)]


def _bots_in(folder: Path) -> list[str]:
    files = []
    for file in sorted(folder.glob("[!._]*")):
        if file.suffix.lower() == ".py":
            files.append(str(file))
        elif ".py" in map(str.lower, file.suffixes):
            _note(f"{file} is left out, because its name does not end in .py")
    if not files:
        raise click.BadParameter(plain(f"the folder {folder} has no .py file."))
    return files


def _note(text: str) -> None:
    click.echo(plain(f"Note: {text}."), err=True)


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
    default=["greedy"],
    multiple=True,
    show_default=True,
    callback=_bots,
    help=f"Bot files, folders of them and house bots ({', '.join(_STRATEGIES)}), with commas between.",
)
@click.option("--duplicate", is_flag=True, help="Play each deal with the bots in every seat.")
@think_seconds_option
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
@click.option(
    "--deck", "deck_file", type=click.File("rb"), help="Your own deck, as JSON, CSV, xlsx, ods or xls."
)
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
    bots: list[str],
    duplicate: bool,
    think_seconds: float,
    seed: str,
    options: dict[str, Any],
    deck_file: BinaryIO | None,
    print_deck: bool,
    separator: str,
    as_json: bool,
) -> None:
    """Play seeded bot matches and print win rates.

    Rates are by seat, strategy and restaurant, each with a 95% confidence interval. The bots are ranked, and
    the table says which neighbours are really apart.

    A bot file has a function choose(match, deck). It is trusted code, and runs with all your rights.
    """
    if (deck_file or print_deck) and game != FUKSIMATRIKKELI.id:
        why = "takes no deck but its own" if GAMES[game].default_deck else "has no deck"
        raise click.UsageError(f"{GAMES[game].name} {why}.")
    try:
        deck = _deck(deck_file)
        if print_deck:
            click.echo(deck_as_csv(deck, SEPARATORS[separator]), nl=False)
            return
        shown = as_published(deck) if deck_file else None
        for size in seats:
            # Refuses a table that cannot be played before any time goes into the others.
            OfflineMatch(game, [None] * size, seed="", options=options, deck=shown)
    except Refusal as refusal:
        heading = "The deck cannot be used:" if refusal.faults else refusal.detail
        raise click.ClickException("\n  ".join(map(plain, (heading, *refusal.faults)))) from None
    with ExitStack() as stack:
        faults = FaultLog()
        terms = Terms(
            game=game,
            bots=bots,
            seed=seed,
            files=_load(stack, [bot for bot in bots if bot not in _STRATEGIES], seed),
            options=options,
            deck=shown,
            duplicate=duplicate,
            think_seconds=think_seconds,
            on_fault=lambda fault, seed: faults.note(fault, f"{GAMES[game].name} with the seed {seed}"),
        )
        tables = _played([Simulation(terms, size) for size in seats], matches)
    if as_json:
        click.echo(msgspec.json.encode({"game": game, "seed": seed, "tables": tables}))
    else:
        for findings in tables:
            print_findings(GAMES[game].name, findings, deck.names())
    if click.get_current_context().get_parameter_source("game") is ParameterSource.DEFAULT and any(
        2 * each.lost > each.moves and not each.hangs for table in tables for each in table.lost_moves
    ):
        _note(f"This was {GAMES[game].name}. For a bot of another game, give --game")


def _deck(file: BinaryIO | None) -> Deck:
    if file is None:
        return built_in_deck()
    try:
        read = read_alone(partial(read_deck, file.read(MAX_DECK_BYTES + 1)))
    except SheetError as error:
        raise unreadable(error) from None
    for warning in read.warnings:
        _note(str(warning))
    return read.deck


def _load(stack: ExitStack, names: list[str], seed: str) -> dict[str, BotFile]:
    """Every file that cannot be used is named at once."""
    files, faults = {}, []
    for name in dict.fromkeys(names):
        try:
            files[name] = stack.enter_context(closing(BotFile(name, seed)))
        except BotFault as fault:
            faults.append(told_fault(fault))
    if faults:
        if len(files) + len(faults) > 1:
            faults.append("Nothing was played. A folder's files whose names start with _ are left out.")
        raise click.ClickException("\n".join(faults))
    return files


def _played(simulations: list[Simulation], matches: int) -> list[Findings]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=matches * len(simulations))
        for done, simulation in enumerate(simulations):
            while simulation.played < matches:
                simulation.play_set()
                progress.update(task, completed=done * matches + simulation.played)
    return [simulation.findings() for simulation in simulations]
