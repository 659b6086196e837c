"""`kiltis check`"""

import sys
from typing import TYPE_CHECKING, Any

import click

from kiltis_service.cli.evidence_files import read_keys
from kiltis_service.cli.storage import storage_options
from kiltis_service.cli.upkeep import Console, CouldNotRun, counted, run_on_store

if TYPE_CHECKING:
    from kiltis_service.wiring import Services


def _trusted(options: tuple[str, ...]) -> list[bytes]:
    try:
        return [key for option in options for key in read_keys(option)]
    except click.ClickException as error:
        raise CouldNotRun(error.message) from None  # exit 1 would call the store unsound


@click.command()
@click.argument("streams", nargs=-1, metavar="[STREAM]...")
@click.option(
    "--key",
    "keys",
    metavar="KEY",
    multiple=True,
    help="Trust only this public key: 64 hex digits, or a saved reply of /v1/keys. May be repeated.",
)
@storage_options
def check(streams: tuple[str, ...], keys: tuple[str, ...], **storage: Any) -> None:
    """Verify every stored stream, or those named, whether the service runs or not.

    Every hash chain is checked. Matches, running ones too, are played again from their seeds, and their seals
    and stored receipts are held against the published keys. Exit 0: all is sound. Exit 1: something is not,
    and each fault has a line. Exit 2: the check could not be made.
    """
    trusted, console = _trusted(keys), Console()

    async def work(services: "Services") -> None:
        checker = services.checker(console, trusted)
        await (checker.check_only(streams) if streams else checker.check_all())
        console.end()
        if console.faults:
            click.echo(
                f"NOT SOUND: {counted(console.faults, 'fault')} in {counted(checker.streams, 'stream')}."
            )
        else:
            click.echo(f"Sound: {counted(checker.streams, 'stream')}, {counted(checker.events, 'event')}.")

    run_on_store(storage, console, work)
    sys.exit(1 if console.faults else 0)
