"""What the commands that run bot files share: the time limit, and how a fault is told."""

import math
import sys

import click

from kiltis_service.bots.bot_file import THINK_SECONDS, BotFault
from kiltis_service.cli.evidence_files import plain


def _finite(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("give a number of seconds.")
    return value


think_seconds_option = click.option(
    "--think-seconds",
    type=click.FloatRange(0, 3600, min_open=True),
    metavar="S",
    default=THINK_SECONDS,
    show_default=True,
    callback=_finite,
    help="How long a bot file may take over a move.",
)


def told_fault(fault: BotFault) -> str:
    return "\n    ".join(plain(line) for line in (str(fault), fault.code) if line)


class FaultLog:
    """A line that goes wrong in one way is told of once, however many moves it loses."""

    def __init__(self) -> None:
        self._told: set[tuple[str, str, bool]] = set()

    def note(self, fault: BotFault, where: str) -> None:
        if (kind := (fault.place, fault.reason.split()[0].rstrip(":"), fault.hung)) not in self._told:
            self._told.add(kind)
            advice = " --think-seconds sets the limit." if fault.hung else ""
            outcome = plain(f"The default move was played, in {where}.{advice}")
            # By sys.stderr, which a progress bar makes room for.
            print(f"{told_fault(fault)}\n    {outcome}", file=sys.stderr)
