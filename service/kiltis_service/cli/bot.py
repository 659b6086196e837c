"""`kiltis bot`: play a bot file at a service."""

import re
import shlex
import signal
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

import click

from kiltis_domain.games.registry import GAMES
from kiltis_domain.verification.verdict import Verdict
from kiltis_service.bots.bot_file import BotFault, BotFile
from kiltis_service.bots.online.account import Accounts
from kiltis_service.bots.online.entry import Entry
from kiltis_service.bots.online.player import Player
from kiltis_service.bots.online.room import Room
from kiltis_service.cli.bot_faults import FaultLog, think_seconds_option, told_fault
from kiltis_service.cli.client import service_at
from kiltis_service.cli.evidence_files import plain, show
from kiltis_service.cli.verdicts import fault_of
from kiltis_service.text import counted

_QUIET_SECONDS = 30
_USUAL_URL = "http://127.0.0.1:8000"
_PAGE = re.compile(r"(.+?)(?:/v1)?/(tournament|match)e?s/[tm]_")


def _service(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    if page := _PAGE.match(value or ""):
        raise click.BadParameter(f"that is the page of a {page[2]}. Give it as --{page[2]}.")
    return value


def _id(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """People paste the page's address as readily as the id. It also tells where the service is."""
    if value is None:
        return None
    prefix = f"{str(option.name)[0]}_"
    if not (found := re.search(rf"\b{prefix}[a-z0-9]+", value.lower())):
        raise click.BadParameter(f"give its id, which starts with {prefix}, or its page's address.")
    if page := _PAGE.match(value.strip()):
        context.meta["url"] = page[1]
    return found[0]


@click.command()
@click.argument("file")
@click.option(
    "--url", callback=_service, help=f"The service. By default it is that of the page given, or {_USUAL_URL}."
)
@click.option(
    "--token-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the bot's account in this file. If it is missing, the bot signs up and writes it.",
)
@click.option("--name", help="To sign up with. By default it is the file's name and a number.")
@click.option("--tournament", metavar="ID", callback=_id, help="Enter it, and stop when it has finished.")
@click.option("--invite", metavar="CODE", help="Claim that place in the tournament.")
@click.option("--match", metavar="ID", callback=_id, help="Join it, and stop when it has ended.")
@click.option("--game", type=click.Choice(list(GAMES)), help="Decline invitations to any other.")
@click.option("--records", type=click.Path(file_okay=False, path_type=Path), help="Save every record here.")
@think_seconds_option
def bot(
    file: str,
    url: str | None,
    token_file: Path | None,
    name: str | None,
    tournament: str | None,
    invite: str | None,
    match: str | None,
    game: str | None,
    records: Path | None,
    think_seconds: float,
) -> None:
    """Play a bot file at a service, wherever it is invited.

    FILE has a function choose(match, deck). It is trusted code, and runs with all your rights. The bot signs
    its moves, waits out any outage, and verifies each match's record. Exits 1 if one was not sound.
    """
    if invite and not tournament:
        raise click.UsageError("--invite needs --tournament.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        bot_file = BotFile(file)
    except BotFault as fault:
        raise click.ClickException(told_fault(fault)) from None
    teller = _Teller()
    url = url or click.get_current_context().meta.get("url", _USUAL_URL)
    with closing(bot_file), service_at(url) as service, suppress(KeyboardInterrupt), ExitStack() as stack:
        stack.callback(teller.stop)
        accounts = Accounts(service, Path(file), name, teller.note, teller.trouble)
        api, signer = stack.enter_context(accounts.signed_in(token_file))
        me = api.get("/v1/me", limit=1)
        if me["operator"] or me["scope"] == "read":
            raise click.ClickException(
                "That token cannot play. Give a player's, with the scope play or full."
            )
        teller.note(f"Playing as {me['name']}. To invite it, use the id {me['id']}.")
        player = Player(
            id=me["id"],
            api=api,
            bot=bot_file,
            signer=signer,
            listener=teller,
            think_seconds=think_seconds,
            game=game,
            records=records,
        )
        if entry := Entry(player, tournament) if tournament else None:
            entry.enter(invite)
        if outcome := Room(player, entry, match).run():
            show(outcome, bold=True)
    if teller.sum_up():
        sys.exit(1)


class _Teller:
    """Results go to standard output, and all else to standard error."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._faults = FaultLog()
        self._lost: dict[str, int] = {}
        self._records = self._unsound = 0
        self._troubled_at = -float("inf")
        self._waiting = self._stopped = False

    def stop(self) -> None:
        """What the threads run into while the command closes down is no news."""
        with self._lock:
            self._stopped = True

    def note(self, text: str) -> None:
        click.echo(plain(text), err=True)

    def trouble(self, text: str | None) -> None:
        with self._lock:
            if text is None:
                if self._waiting:
                    self.note("The service answers again.")
                self._waiting = False
            elif not self._stopped and time.monotonic() - self._troubled_at > _QUIET_SECONDS:
                self._troubled_at, self._waiting = time.monotonic(), True
                self.note(f"{text.rstrip('.')}. Trying again until it answers.")

    def fault(self, fault: BotFault, match: Any) -> None:
        with self._lock:
            self._lost[match["id"]] = self._lost.get(match["id"], 0) + 1
            if not self._stopped:
                self._faults.note(fault, f"{match['id']} of {match['game']}")

    def ended(self, match: Any, verdict: Verdict | str, saved: list[str]) -> None:
        with self._lock:
            self._records += 1
            told = f"{match['id']}: {_result_of(match)}."
            if lost := self._lost.pop(match["id"], 0):
                told += f" It lost {counted(lost, 'move')} to the default."
            if isinstance(verdict, Verdict) and verdict.sound:
                show(f"{told} The record is sound{_own_moves(verdict)}.")
                return
            self._unsound += 1
            show(told)
            why = fault_of(verdict) if isinstance(verdict, Verdict) else _not_sound(match["id"], verdict)
            _tell_with_evidence(why, saved, fg="red")

    def left(self, match_id: str, why: str, saved: list[str], *, denied: bool) -> None:
        with self._lock:
            self._records += denied
            self._unsound += denied
            if denied:
                why = f"The service gave receipts for it, and now says: {why}"
                _tell_with_evidence(_not_sound(match_id, why), saved, fg="red")
            else:
                _tell_with_evidence(f"{match_id}: left before the end. {why}", saved)

    def sum_up(self) -> int:
        """Gives the number of unsound records."""
        if self._records:
            self.note(f"Sound records: {self._records - self._unsound} of {self._records}.")
        return self._unsound


def _not_sound(match_id: str, why: str) -> str:
    return f"NOT SOUND: match {match_id}. {why}"


def _tell_with_evidence(line: str, saved: list[str], **style: Any) -> None:
    show(line, **style)
    if saved:
        show(f"The evidence is saved. To check it: kiltis verify {shlex.join(saved)}")


def _result_of(match: Any) -> str:
    if match["you"] is None:
        return "it ended without the bot"
    if not match["result"]:
        return "aborted" if match["end_reason"] == "aborted" else f"aborted ({match['end_reason']})"
    own = match["result"][match["you"]]
    return f"rank {own['rank']} of {len(match['result'])}, score {own['score']}"


def _own_moves(verdict: Verdict) -> str:
    if not verdict.player_keys:
        return ", but the bot's key had no seat, so its moves are not proved"
    (report,) = verdict.player_keys
    missed = len(report.timeouts) + len(report.stand_ins)
    return f", with {counted(len(report.signed), 'signed move')}" + (
        f" and {missed} missed" if missed else ""
    )
