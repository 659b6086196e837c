"""`kiltis check`"""

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from kiltis_infra.evidence.keys import KeyDirectory
from kiltis_service.cli.evidence_files import read_keys
from kiltis_service.cli.storage import storage_options
from kiltis_service.cli.upkeep import Console, CouldNotRun, run_on_store
from kiltis_service.text import counted

if TYPE_CHECKING:
    from kiltis_service.wiring import Services

_KEYS_UNCHECKED = (
    "The keys were taken from the database, so whoever can edit it could have signed anew."
    " Give the service's --data-dir, or --key."
)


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

    Every hash chain is checked, and every signature against the keys in the data directory. Every command is
    decided again, and tournaments, matches and dockets are held against each other. Exit 0: all is sound.
    Exit 1: something is not, and each fault has a line. Exit 2: the check could not be made.

    A database of an older version is migrated first, so stop its nodes. One without Kiltis's tables is
    refused.
    """
    trusted, console = _trusted(keys), Console()

    async def work(services: "Services") -> None:
        from kiltis_service.upkeep.signatures import Trust

        trust = Trust.of(trusted, KeyDirectory(storage["data_dir"]), os.environ.get("KILTIS_SIGNING_KEY"))
        checker = services.checker(console, trust)
        await (checker.check_only(streams) if streams else checker.check_all())
        console.end()
        if console.faults:
            click.echo(
                f"NOT SOUND: {counted(console.faults, 'fault')} in {counted(checker.streams, 'stream')}."
            )
        else:
            click.echo(f"Sound: {counted(checker.streams, 'stream')}, {counted(checker.events, 'event')}.")
        if waiting := checker.signatures.waiting:
            click.echo(f"Unsigned until the first start after the upgrade: {counted(waiting, 'stream')}.")
        if not trust.keys:
            click.echo(_KEYS_UNCHECKED)

    run_on_store(storage, console, work)
    sys.exit(1 if console.faults else 0)
