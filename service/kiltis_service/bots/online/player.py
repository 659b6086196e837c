"""What all of a bot's tables share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.evidence.keys import Signer
from kiltis_service.bots.bot_file import BotFault, BotFile
from kiltis_service.client import Api


class Listener(Protocol):
    """Is told what happens, from any thread."""

    def note(self, text: str) -> None: ...

    def fault(self, fault: BotFault, match: Any) -> None: ...

    def ended(self, match: Any, verdict: Verdict | str, saved: list[str]) -> None:
        """`verdict` may be why the record is not this match's. `saved` are arguments for `kiltis verify`."""

    def left(self, match_id: str, why: str, saved: list[str], *, denied: bool) -> None:
        """With `denied`, the service withholds a match that it gave receipts for."""


@dataclass(kw_only=True)
class Player:
    """With a `game`, it plays no other. Without `records`, only the unsound ones are saved."""

    id: str
    api: Api
    bot: BotFile
    signer: Signer
    listener: Listener
    think_seconds: float
    game: str | None
    records: Path | None
    _server_keys: list[str] = field(default_factory=list)
    _decks: dict[str, bytes] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.signer.public_key.hex()

    def server_keys(self, *needed: str) -> list[str]:
        """They are noted before play. Keys are rotated, so a later one is taken too, with a note."""
        if not self._server_keys or not set(needed) <= set(self._server_keys):
            listed = [each["key"] for each in self.api.get("/v1/keys")["keys"]]
            new = [key for key in listed if key not in self._server_keys]
            if self._server_keys and new:
                self.listener.note(f"The service has a new signing key: {', '.join(new)}")
            self._server_keys = [*self._server_keys, *new]
        return self._server_keys

    def deck_of(self, match: Any) -> bytes | None:
        if (deck_id := match["options"].get("deck")) is None:
            return None
        if deck_id not in self._decks:
            self._decks[deck_id] = self.api.send("GET", f"/v1/decks/{deck_id}").content
        return self._decks[deck_id]
