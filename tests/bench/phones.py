"""What the pages ask of the service during an online round, without a browser.

tests/browser/test_full_room.py holds `Phone` to the requests of the real pages.
"""

import asyncio
import random
import re
import secrets
import time
from collections import defaultdict
from contextlib import asynccontextmanager

from nacl.signing import SigningKey

from kiltis_domain.proof.signed import move_message

POLL_SECONDS = 3
_NAMED_FILE = re.compile(r'(?:href|src)="(/assets/[^"]+)"')


class Page:
    """What every page does: load its files, and follow its person's feed."""

    def __init__(self, browser, tournament):
        self.browser, self.address, self.path = (
            browser,
            f"/tournaments/{tournament}",
            f"/v1/tournaments/{tournament}",
        )
        self.seconds = defaultdict(list)
        self._cursor = None

    @asynccontextmanager
    async def open(self, address):
        """Gives a function that starts work, which lasts until the page is left."""
        html = await self.browser.file(address, read=True)
        await asyncio.gather(*map(self.browser.file, _NAMED_FILE.findall(html.decode())))
        tasks = []
        async with asyncio.TaskGroup() as group:
            if self.browser.token:
                tasks.append(group.create_task(self._follow_feed()))
            yield lambda work: tasks.append(group.create_task(work))
            for task in tasks:
                task.cancel()

    async def _follow_feed(self):
        if self._cursor is None:
            self._cursor = (await self.browser.get("/v1/feed?after=now"))["cursor"]
            me = await self.browser.get("/v1/me")
            await self.browser.get(f"/v1/tournaments?player={me['id']}")

        def hear(notices):
            self._cursor = notices[-1]["id"]

        await self.browser.follow(lambda: f"/v1/feed/stream?after={self._cursor}", hear)

    async def timed(self, what, work):
        began = time.perf_counter()
        outcome = await work
        self.seconds[what].append(time.perf_counter() - began)
        return outcome


class Phone(Page):
    """An entrant waits on their own tab, goes to their match, plays it out and goes back.

    They sign their moves, as the pages do over HTTPS.
    """

    def __init__(self, browser, tournament, think):
        """Before each tap they wait for `think()` seconds."""
        super().__init__(browser, tournament)
        self.think = think
        self.waiting = asyncio.Event()
        self.learned_at = self.match = None
        self.moved_at = []
        self.key = SigningKey.generate()
        self.server_keys = None

    async def play_round(self):
        async with self.own_tab(lambda table: table["status"] == "playing") as found:
            table, self.learned_at = await found
            await asyncio.sleep(self.think())
            began, path = time.perf_counter(), f"/v1/matches/{table['match']}"
            await self.browser.get(path)  # Its commitment is noted before any entropy is given.
            key = self.key.verify_key.encode().hex()
            join = {"type": "join", "entropy": secrets.token_hex(16), "key": key}
            await self.browser.post(f"{path}/commands", join)
        async with self.open(path.removeprefix("/v1")) as start:
            table = _Table(self, path)
            await table.load(start)
            self.seconds["table"].append(time.perf_counter() - began)
            await table.play()
            self.match = table.match
            await asyncio.sleep(self.think())

    @asynccontextmanager
    async def own_tab(self, is_awaited):
        """Gives a future of the own table once it `is_awaited`, and of the time at which that came."""
        found = asyncio.get_running_loop().create_future()

        def hear(changes):
            self.waiting.set()
            for table in (each["tournament"]["you"]["table"] for each in changes if each["tournament"]):
                if table and is_awaited(table) and not found.done():
                    found.set_result((table, time.time()))

        async with self.open(self.address) as start:
            await self.browser.get(f"{self.path}/mine")
            start(self.browser.follow(f"{self.path}/mine/stream", hear))
            yield found


class _Table:
    def __init__(self, phone, path):
        self.phone, self.browser, self.path = phone, phone.browser, path
        self.match = {"seq": 0}
        self.heard = self.turn = self.revealed = self.recap = 0
        self.needed = 0  # the last event that the page cannot follow by itself
        self.news, self.shown = asyncio.Event(), asyncio.Event()

    async def load(self, start):
        get = self.browser.get
        self.match, listed = await asyncio.gather(get(self.path), get(f"{self.path}/events?limit=1000"))
        self.hear(listed["events"])
        start(self.note_server_keys())
        await asyncio.gather(get(f"{self.phone.path}?show=mine"), self.refresh())
        start(self.browser.follow(lambda: f"{self.path}/stream?after={self.heard}", self.hear))
        start(self.browser.follow(f"{self.path}/docket/stream?after=0", lambda _: None))
        start(self.keep_up())

    async def note_server_keys(self):
        self.phone.server_keys = self.phone.server_keys or await self.browser.get("/v1/keys?limit=1000")

    def hear(self, events):
        for event in events:
            self.heard = event["seq"]
            if event["type"] == "turn_started":
                self.turn = event["data"]["turn"]
            if event["type"] == "cards_revealed":
                self.revealed = self.turn
            if event["type"] not in ("move_made", "player_joined"):
                self.needed = event["seq"]
                self.news.set()

    async def keep_up(self):
        while await self.news.wait():
            self.news.clear()
            await self.phone.timed("turn", self.refresh())

    async def refresh(self):
        async def match():
            if self.match["seq"] < self.needed:
                self.accept(await self.browser.get(self.path))

        async def recap():
            if self.recap < self.revealed:
                self.recap = self.revealed
                await self.browser.get(f"{self.path}/replay?round={self.recap}&lang=en")

        await asyncio.gather(match(), recap())
        self.shown.set()

    def accept(self, match):
        self.match = max(match, self.match, key=lambda each: each["seq"])

    def signed_move(self, prompt, choices):
        match = self.match
        message = move_message(match["id"], match["you"], prompt, bytes.fromhex(match["hash"]), choices)
        signed = {"seen": match["seq"], "signature": self.phone.key.sign(message).signature.hex()}
        return {"type": "move", "prompt": prompt, "choices": choices, **signed}

    async def play(self):
        while not self.match["ended_at"]:
            self.shown.clear()
            if prompt := self.match["prompt"]:
                await asyncio.sleep(self.phone.think())
                move = self.signed_move(prompt["id"], [random.choice(prompt["options"])])
                self.phone.moved_at.append(time.perf_counter())
                reply = await self.phone.timed("move", self.browser.post(f"{self.path}/commands", move))
                self.accept(reply["match"])
            else:
                await self.shown.wait()
        await self.browser.get(f"{self.path}/record")  # The page checks it.


class Screen(Page):
    """The host's desk, or with no token the projector. Each shows everyone, and hears every event."""

    async def show(self):
        at_desk, changed = bool(self.browser.token), asyncio.Event()
        seq = (await self.browser.get(self.path))["seq"]

        def hear(events):
            nonlocal seq
            seq = events[-1]["seq"]
            changed.set()

        async def poll():
            while not await asyncio.sleep(POLL_SECONDS):
                await self.browser.file(f"{self.path}/progress")

        parts = [f"{self.path}/progress"]
        disputes = f"/v1/disputes?limit=1000&tournament={self.path.rpartition('/')[2]}"
        parts += [f"{self.path}/invites", disputes] if at_desk else [f"{self.path}/standings"]
        async with self.open(self.address) as start:
            start(self.browser.follow(lambda: f"{self.path}/stream?after={seq}", hear))
            start(poll())
            while await changed.wait():
                await asyncio.sleep(0 if at_desk else random.random())
                changed.clear()
                await self.browser.file(self.path)
                await asyncio.gather(*map(self.browser.file, parts))
