"""The entry point. A subcommand's module is imported only when it is used."""

import sys
from importlib import import_module

import click

from kiltis_infra.errors import DatabaseAway, StartupError

_COMMANDS = (
    "serve",
    "demo",
    "verify",
    "replay",
    "simulate",
    "bot",
    "score",
    "rehearse",
    "check",
    "rebuild",
    "backup",
    "restore",
    "rotate",
    "openapi",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"kiltis_service.cli.{cmd_name}"), cmd_name)
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="kiltis")
def kiltis() -> None:
    """A game server for Insinööriksi and Fuksimatrikkelipeli that can prove what happened."""


def main() -> None:
    try:
        kiltis()
    except StartupError as error:
        sys.exit(f"kiltis: {error}")
    except MemoryError:
        sys.exit("kiltis: This needs more memory than the process may have.")
    except DatabaseAway as error:
        sys.exit(f"kiltis: The database went away: {error}.")
