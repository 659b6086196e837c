"""All of a bot's tables. One connection hears of them, and each is played in a thread of its own."""

import queue
import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from kiltis_domain.refusal import Refusal
from kiltis_service.bots.online.entry import Entry
from kiltis_service.bots.online.player import Player
from kiltis_service.bots.online.table import LOOK_AGAIN_SECONDS, Table
from kiltis_service.client import Refused

_TYPES = "match.invited,match.started,match.ended,match.seat_away,tournament.finished"


class Room:
    """Only the thread that calls `run` changes the tables. The others leave it jobs."""

    def __init__(self, player: Player, entry: Entry | None, match_id: str | None) -> None:
        self._player = player
        self._entry = entry
        self._match_id = match_id
        self._tables: dict[str, Table] = {}
        self._ended: set[str] = set()
        self._jobs = queue.SimpleQueue[Callable[[], None]]()
        self._outcome: str | None = None

    def run(self) -> str | None:
        """Play until the tournament or the match, if there is one, is over. Gives a tournament's outcome."""
        self._player.server_keys()
        cursor = self._now()
        if self._match_id:
            self._sit(self._match_id, uninvited=True)
        self._catch_up()
        self._start(partial(self._listen, cursor))
        caught_up_at = time.monotonic()
        while not self._is_over():
            # Not for long, since a table can turn out to be a lobby, and so be no reason to stay.
            with suppress(queue.Empty):
                self._jobs.get(timeout=0.5)()
            if time.monotonic() - caught_up_at > LOOK_AGAIN_SECONDS:
                self._catch_up()
                caught_up_at = time.monotonic()
        return self._outcome

    def _is_over(self) -> bool:
        if not (self._entry or self._match_id) or (self._entry and not self._outcome):
            return False
        return self._match_id not in self._tables and all(table.is_lobby for table in self._tables.values())

    def _now(self) -> str:
        return str(self._player.api.get("/v1/feed", after="now")["cursor"])

    def _listen(self, cursor: str) -> None:
        api = self._player.api
        while True:
            try:
                for notice in api.stream("/v1/feed/stream", prompts=True, types=_TYPES, after=cursor):
                    cursor = notice.get("id", cursor)  # A prompt has none: each connection repeats it.
                    self._jobs.put(partial(self._hear, notice))
            except Refused as refused:
                if refused.code != "cursor_orphaned":
                    raise
                self._player.listener.note("The service was restored to an earlier time.")
                self._jobs.put(self._ended.clear)
                cursor = self._now()
            time.sleep(random.uniform(0.1, 0.5))
            self._jobs.put(self._catch_up)

    def _hear(self, notice: Any) -> None:
        kind, data = notice["type"], notice["data"]
        if kind == "tournament.finished":
            self._check_entry()
        elif table := self._tables.get(data["match"]):
            table.wake(data.get("seq"))
        else:
            self._sit(data["match"])

    def _catch_up(self) -> None:
        """Look at everything, for what no notice tells of or none was heard for."""
        for table in self._tables.values():
            table.wake()
        page = self._player.api.get("/v1/me")
        while True:
            for match in page["matches"]:
                self._sit(match["id"])
            if not page["next"]:
                break
            page = self._player.api.get("/v1/me", after=page["next"])
        self._check_entry()

    def _check_entry(self) -> None:
        try:
            self._outcome = self._entry.outcome() if self._entry else None
        except Refused as refused:
            if refused.code != "stream_damaged":
                raise
            self._player.listener.note(refused.detail)  # its matches go on, and it may be repaired

    def _sit(self, match_id: str, *, uninvited: bool = False) -> None:
        if match_id not in self._tables and match_id not in self._ended:
            table = self._tables[match_id] = Table(self._player, match_id, uninvited=uninvited)
            self._start(partial(self._play, table))

    def _play(self, table: Table) -> None:
        try:
            table.play()
        except (Refused, Refusal) as refused:
            if table.id == self._match_id or (isinstance(refused, Refused) and refused.status == 401):
                raise
            self._player.listener.note(f"Leaving {table.id}. {refused.detail}")
        self._jobs.put(partial(self._leave, table))

    def _leave(self, table: Table) -> None:
        del self._tables[table.id]
        if table.has_ended:
            self._ended.add(table.id)
        elif table.has_news:
            # Such as a seat given back just as the table's thread left it.
            self._sit(table.id)

    def _start(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except Exception as error:
                self._jobs.put(partial(_raise, error))

        threading.Thread(target=guarded, daemon=True).start()


def _raise(error: Exception) -> None:
    raise error
