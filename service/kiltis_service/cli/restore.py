"""`kiltis restore`"""

from pathlib import Path

import click

from kiltis_infra.postgres.backups import load
from kiltis_service.cli.storage import data_dir_option, own_database


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path, data_dir: Path) -> None:
    """Make a new data directory's database from a backup."""
    with own_database(data_dir) as url:
        load(url, file)
    click.echo(f"Restored. Put the old keys in {data_dir / 'keys'} before you serve, or new ones are made.")
