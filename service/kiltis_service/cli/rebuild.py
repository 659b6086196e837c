"""`kiltis rebuild`"""

import sys
from typing import Any

import click

from kiltis_service.cli.storage import storage_options
from kiltis_service.cli.upkeep import Console, run_on_store
from kiltis_service.text import counted


@click.command()
@storage_options
def rebuild(**storage: Any) -> None:
    """Make every read model again from the events, whether the service runs or not.

    That is the lists, deadlines, verdicts, referees and ratings. Exit 0: done. Exit 1: done but for the
    streams that it names, whose events cannot be read. Exit 2: it could not be done.

    A database of an older version is migrated first, so stop its nodes. One without Kiltis's tables is
    refused.
    """
    console = Console()
    run_on_store(storage, console, lambda services: services.rebuilder.rebuild_all(console))
    if console.faults:
        click.echo(f"Rebuilt all but {counted(console.faults, 'stream')}. `kiltis check` says more.")
        sys.exit(1)
    click.echo("Rebuilt every read model.")
