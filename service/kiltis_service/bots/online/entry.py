"""The bot's place in a tournament."""

from typing import Any

import click

from kiltis_service.bots.online.player import Player
from kiltis_service.client import Refused


class Entry:
    def __init__(self, player: Player, tournament_id: str) -> None:
        self.id = tournament_id
        self._player = player
        self._path = f"/v1/tournaments/{tournament_id}"

    def enter(self, invite: str | None) -> None:
        """Take a place and check in. Whatever an earlier run did of that stays done."""
        tournament = self._player.api.get(self._path, show="mine")
        if tournament["mode"] != "online":
            raise click.ClickException("That tournament is played on paper, so a bot cannot play in it.")
        if self._player.game not in (None, tournament["game"]):
            raise click.ClickException(f"That tournament's game is {tournament['game']}.")
        if tournament["you"]["entrant"] is None:
            if tournament["finished_at"]:
                raise click.ClickException(f"{tournament['name']} has finished already.")
            command = {"type": "claim", "invite": invite} if invite else {"type": "enter"}
            try:
                tournament = self._command(command, unless="already_entered")
            except Refused as refused:
                advice = " Give it as --invite CODE." if refused.code == "entry_closed" else ""
                raise click.ClickException(f"{refused.detail}{advice}") from None
        if tournament["finished_at"]:
            return
        (status,) = (
            each["status"] for each in tournament["entrants"] if each["id"] == tournament["you"]["entrant"]
        )
        if status == "withdrawn":
            self._command({"type": "return"}, unless="nothing_to_change")
        # Also where none is asked for, since the host may yet ask.
        self._command({"type": "check_in"}, unless="nothing_to_change")
        self._player.listener.note(
            f"Entered {tournament['name']}: {self._player.api.url}/tournaments/{self.id}"
        )

    def outcome(self) -> str | None:
        """How it went, once the tournament has finished."""
        part = self._player.api.get(f"{self._path}/mine")
        tournament, standing = part["tournament"], part["standing"]
        if tournament["you"]["entrant"] is None:
            raise click.ClickException("The bot no longer has a place in the tournament.")
        if not tournament["finished_at"]:
            return None
        line = standing["line"]
        place = (
            f" Rank {line['rank']} of {standing['entrant_count']}, points {line['points']:g}." if line else ""
        )
        return f"{tournament['name']} has finished.{place}"

    def _command(self, command: dict[str, str], unless: str) -> Any:
        try:
            return self._player.api.post(f"{self._path}/commands?show=mine", command)["tournament"]
        except Refused as refused:
            if refused.code != unless:
                raise
        return self._player.api.get(self._path, show="mine")
