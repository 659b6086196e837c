"""`kiltis backup`"""

from pathlib import Path

import click

from kiltis_infra.postgres.backups import dump
from kiltis_service.cli.storage import data_dir_option, existing_database


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path) -> None:
    """Write the embedded database to FILE, while it serves or not."""
    with existing_database(data_dir) as url:
        dump(url, file)
    click.echo(f"Wrote {file}. The keys are not in it: keep a copy of {data_dir / 'keys'} too.")
