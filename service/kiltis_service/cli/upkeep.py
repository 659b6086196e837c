"""What `kiltis check` and `kiltis rebuild` share: opening the store, progress and exit codes."""

import asyncio
import secrets
import sys
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from kiltis_infra.errors import DatabaseAway, StartupError
from kiltis_infra.postgres.failures import CANNOT_CONNECT, describe
from kiltis_service.cli.storage import opened_storage

if TYPE_CHECKING:
    from kiltis_service.settings import Settings
    from kiltis_service.upkeep.report import Fault
    from kiltis_service.wiring import Services

Work = Callable[["Services"], Awaitable[None]]


class CouldNotRun(click.ClickException):
    exit_code = 2


class Console:
    """Faults go to standard output, and progress to standard error."""

    def __init__(self) -> None:
        self.faults = 0
        self._terminal = sys.stderr.isatty()
        self._what = ""
        self._done = self._total = 0
        self._shown_at = 0.0

    def begin(self, what: str, total: int) -> None:
        self.end()
        self._what, self._done, self._total, self._shown_at = what, 0, total, time.monotonic()

    def advance(self, count: int) -> None:
        self._done += count
        if time.monotonic() - self._shown_at > (0.1 if self._terminal else 5):
            self._show(whole_line=not self._terminal)

    def end(self) -> None:
        if self._what:
            self._show(whole_line=True)
        self._what = ""

    def fault(self, fault: "Fault") -> None:
        self.faults += 1
        self._wipe()
        place = fault.stream if fault.seq is None else f"{fault.stream}, event {fault.seq}"
        # A reason may quote what a tamperer stored, which must not reach the terminal as control codes.
        click.echo("".join(each if each.isprintable() else "?" for each in f"{place}: {fault.reason}"))

    def _show(self, *, whole_line: bool) -> None:
        self._wipe()
        click.echo(
            f"{self._what}: {self._done:,} of {max(self._total, self._done):,}", err=True, nl=whole_line
        )
        self._shown_at = time.monotonic()

    def _wipe(self) -> None:
        if self._terminal:
            click.echo("\r\x1b[K", err=True, nl=False)


def run_on_store(storage: dict[str, Any], console: Console, work: Work) -> None:
    try:
        with opened_storage(**storage, existing=True) as settings:
            asyncio.run(_run(settings, work))
    except StartupError as error:
        raise CouldNotRun(str(error)) from None
    except DatabaseAway as error:
        raise CouldNotRun(f"The database went away: {error}. It is safe to run this again.") from None
    except CANNOT_CONNECT as error:
        raise CouldNotRun(f"It could not go on: {describe(error)}.") from None
    except KeyboardInterrupt:
        raise CouldNotRun("Stopped before the end. It is safe to run this again.") from None
    finally:
        console.end()


async def _run(settings: "Settings", work: Work) -> None:
    from kiltis_service.wiring import open_services

    # Nothing is signed and nobody signs in, so the real secrets are neither read nor made.
    keyless = replace(settings, signing_key=secrets.token_hex(32), operator_token=secrets.token_hex(32))
    async with open_services(keyless) as services:
        await work(services)
