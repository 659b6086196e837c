"""Tournaments that use the host's and the players' commands. None of these may be refused."""

import asyncio

from tests.faults.client import GIVE_UP_SECONDS
from tests.faults.tables import MOVE_SECONDS, play_seat

ENTRANTS = 6
# Paper needs no moves, and would otherwise take the CPU from those who make them.
SECONDS_BETWEEN_COMMANDS = 0.05
WHY = {"reason": "A mistake"}


async def host_evenings(script, host, players):
    while True:
        await script(Evening(host, players))
        if host.ledger.stopping:
            return


async def on_paper(evening):
    await evening.open(mode="paper", player_reports=True)
    await evening.send("pair_round")
    await evening.send("swap", entrants=[table["entrants"][0] for table in evening.tables])
    await evening.send("start_round")
    await evening.send("move", entrant=evening.tables[0]["entrants"][0], table=2)
    await evening.settle(0, "confirm_result")
    await evening.settle(1, "reject_result")
    await evening.report(1)
    await evening.report(0)

    await evening.start_round()
    await evening.send("void_table", round=2, table=1)
    await evening.send("undo_round", **WHY)
    await evening.start_round()
    await evening.send("swap", entrants=[table["entrants"][1] for table in evening.tables])
    cheat = evening.tables[0]["entrants"][0]
    await evening.send("disqualify", entrant=cheat, **WHY)
    await evening.send("reinstate", entrant=cheat, **WHY)
    await evening.send("penalize", entrant=cheat, points=0.5, **WHY)
    for table in range(2):
        await evening.settle(table, "confirm_result")
    await evening.send("finish")

    await evening.send("reopen", **WHY)
    await evening.send("cut")
    await evening.send("start_round")
    await evening.report(0)
    await evening.send("finish")
    await evening.report(0)


async def online(evening):
    await evening.open(mode="online")
    await evening.start_round()
    async with asyncio.TaskGroup() as seats:
        await evening.under_way(seats)
        await evening.send("pause")
        await evening.send("resume")
        await evening.send("void_table", round=1, table=2)
    await evening.report(0)

    await evening.start_round()
    async with asyncio.TaskGroup() as seats:
        await evening.under_way(seats)
        await evening.send("undo_round", **WHY)
    await evening.start_round()
    await evening.play()
    await evening.send("finish")


async def advancing_by_itself(evening):
    await evening.open(mode="online", auto_advance=True, final_size=3)
    await evening.start_round()
    for number in (2, 3):
        await evening.play()
        await evening.wait_until(lambda shown, number=number: shown["round"] == number)
    await evening.play()
    await evening.wait_until(lambda shown: shown["status"] == "finished")


SCRIPTS = (on_paper, online, advancing_by_itself)


class Evening:
    def __init__(self, host, players):
        self.host, self.players = host, {player.id: player for player in players}
        self.path = self.shown = None

    @property
    def tables(self):
        return self.shown["rounds"][-1]["tables"]

    async def open(self, **settings):
        wanted = {"name": "Faults", "game": "insinooriksi", "table_size": 3, "rounds": 2}
        created = await self.host.post("/v1/tournaments", wanted | settings | {"move_seconds": MOVE_SECONDS})
        self.host.ledger.tournaments.add(created["id"])
        self.path = f"/v1/tournaments/{created['id']}"
        for player in self.players.values():
            await self.send("enter", by=player)

    async def send(self, command, by=None, **fields):
        await asyncio.sleep(SECONDS_BETWEEN_COMMANDS)
        minimal = self.host.chance.random() < 0.3
        reply = await (by or self.host).command(self.path, {"type": command} | fields, minimal=minimal)
        self.shown = await self.host.get(self.path) if minimal else reply["tournament"]
        assert self.shown["seq"] >= reply["receipt"]["seq"], "a read missed an acknowledged command"

    async def wait_until(self, is_so):
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while not is_so(self.shown):
                await asyncio.sleep(4 * SECONDS_BETWEEN_COMMANDS)
                self.shown = await self.host.get(self.path)

    async def start_round(self):
        await self.send("pair_round", if_version=self.shown["seating_version"])
        await self.send("start_round", if_version=self.shown["seating_version"])

    async def report(self, place):
        await self.send("report_result", **self._scores(place))

    async def settle(self, place, answer):
        proposer, other, *_ = self._players_at(self.tables[place])
        await self.send("propose_result", by=proposer, **self._scores(place))
        await self.send(answer, by=other, **self._table(place), proposal=self.tables[place]["proposal"]["id"])

    async def play(self):
        await asyncio.gather(*(play_seat(*seat) for seat in self._seats()))

    async def under_way(self, tasks):
        """Returns once everybody has made a move."""
        seats = {seat: asyncio.Event() for seat in self._seats()}
        for seat, moved in seats.items():
            tasks.create_task(play_seat(*seat, moved=moved))
        for moved in seats.values():
            await moved.wait()

    def _seats(self):
        return [(player, table["match"]) for table in self.tables for player in self._players_at(table)]

    def _players_at(self, table):
        holders = {entrant["id"]: entrant["player"] for entrant in self.shown["entrants"]}
        return [self.players[holders[entrant]] for entrant in table["entrants"]]

    def _table(self, place):
        return {"round": self.shown["round"], "table": self.tables[place]["table"]}

    def _scores(self, place):
        entrants, chance = self.tables[place]["entrants"], self.host.chance
        scores = [{"entrant": entrant, "score": chance.randrange(10**6)} for entrant in entrants]
        return self._table(place) | {"scores": scores}
