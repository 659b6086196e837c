"""Bots that play matches from the stream alone. Half of them sign their moves."""

import asyncio
from contextlib import aclosing

from tests.faults.client import Refused
from tests.support.client import any_choices
from tests.support.signing import Pen

GAMES = ("insinooriksi", "insinooriksi", "fuksimatrikkeli")
MOVE_SECONDS = 60


async def play_tables(players):
    host = players[0]
    while not host.ledger.stopping:
        wanted = {"game": host.chance.choice(GAMES), "seats": len(players), "move_seconds": MOVE_SECONDS}
        match = (await host.post("/v1/matches", wanted))["id"]
        await asyncio.gather(*(play_seat(player, match) for player in players))


async def play_seat(player, match, *, moved=None):
    """`moved` is set at the seat's first move, after which an official may end the match under it."""
    ledger, chance, path = player.ledger, player.chance, f"/v1/matches/{match}"
    pen, signed = Pen(player.id) if chance.random() < 0.5 else None, []
    await player.command(path, {"type": "join"} | ({"key": pen.key} if pen else {}), minimal=False)
    if pen:
        ledger.signed[match][pen.key] = signed
    hashes, seat, answered = bytearray(), None, 0
    ledger.heard[match].append(hashes)
    async with aclosing(player.follow(f"{path}/stream", None)) as events:
        async for event in events:
            hashes += bytes.fromhex(event["hash"])
            kind, data = event["type"], event["data"]
            if kind == "match_ended":
                return
            if kind == "player_joined" and data["player"] == player.id:
                seat = data["seat"]
            if kind == "prompt_opened" and (prompt := data["prompt"]) and prompt["id"] > answered:
                answered, choices = prompt["id"], any_choices(prompt, chance)
                move = {"type": "move", "prompt": answered, "choices": choices}
                if pen:
                    move |= pen.move(event | {"id": match, "you": seat, "prompt": prompt}, *choices)
                try:
                    reply = await player.command(path, move, minimal=chance.random() < 0.75)
                except Refused as refusal:
                    if not (moved and refusal.code == "stale_prompt"):
                        raise
                    continue
                signed.append(reply["receipt"]["seq"])
                if moved:
                    moved.set()
