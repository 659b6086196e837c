"""The options that say where a service's data is, and opening it."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import click

from kiltis_infra.embedded import default_data_dir, embedded_postgres, running_database_url
from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.conninfo import forget_variables
from kiltis_infra.postgres.migrate import migrate
from kiltis_service.settings import Settings

Command = TypeVar("Command", bound=Callable[..., object])


def option(name: str, help_text: str, **details: Any) -> Callable[[Command], Command]:
    """An option that is also the variable KILTIS_NAME."""
    variable = "KILTIS_" + name.split("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(name, help=help_text, envvar=variable, show_envvar=True, **details)


def data_dir_option(command: Command) -> Command:
    return option(
        "--data-dir",
        "Where the keys are kept, and the database unless it has a URL.",
        type=click.Path(path_type=Path),
        default=default_data_dir,
        callback=lambda _context, _option, path: path.expanduser().absolute(),
    )(command)


def storage_options(command: Command) -> Command:
    """Adds `data_dir`, `database_url`, `direct_database_url` and `migration_database_url`."""
    for add in (
        option("--migration-database-url", "Migrate as this role, and grant the other only what it needs."),
        option("--direct-database-url", "Past the pooler, for listening, if --database-url is PgBouncer's."),
        option("--database-url", "Use this PostgreSQL instead of running one in the data directory."),
    ):
        command = add(command)
    return data_dir_option(command)


def own_database(data_dir: Path) -> AbstractContextManager[str]:
    """The directory's embedded database, which is made if need be."""
    forget_variables()
    return embedded_postgres(data_dir)


def existing_database(data_dir: Path) -> AbstractContextManager[str]:
    """The directory's embedded database: a running service's, or else started for the while."""
    if not _has_files(data_dir / "postgres"):
        raise StartupError(f"There is no database in {data_dir}. Give the service's --data-dir.")
    forget_variables()
    url = running_database_url(data_dir)
    return nullcontext(url) if url else embedded_postgres(data_dir)


def _has_files(directory: Path) -> bool:
    try:
        return any(directory.iterdir())
    except OSError:  # If it is there, opening it will say what is wrong.
        return os.path.exists(directory)  # noqa: PTH110 (Path.exists raises where it may not look)


@contextmanager
def opened_storage(
    data_dir: Path,
    database_url: str | None,
    direct_database_url: str | None,
    migration_database_url: str | None,
    *,
    existing: bool = False,
) -> Iterator[Settings]:
    """Settings for a migrated database. With `existing`, share a running service's, and make no new one."""
    if not database_url and (direct_database_url or migration_database_url):
        given = "--direct-database-url" if direct_database_url else "--migration-database-url"
        raise StartupError(f"{given} needs a --database-url that names the same database.")
    embedded = existing_database if existing else own_database
    with nullcontext(database_url) if database_url else embedded(data_dir) as url:
        asyncio.run(migrate(url, migration_database_url, direct_database_url, existing=existing))
        yield Settings(
            data_dir=data_dir,
            database_url=url,
            direct_database_url=direct_database_url,
            # Secrets have no flags: a command line is visible to every user of the machine.
            signing_key=os.environ.get("KILTIS_SIGNING_KEY"),
            operator_token=os.environ.get("KILTIS_OPERATOR_TOKEN"),
            telegram_secret=os.environ.get("KILTIS_TELEGRAM_SECRET") or None,
        )
