"""Matches played in memory and sealed as a server seals them, and an operator who then cheats."""

import copy
import json
import random
from datetime import UTC, datetime, timedelta

import msgspec
from msgspec.structs import replace
from nacl.signing import SigningKey

from kiltis_domain.deciders import MATCH
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match import commands
from kiltis_domain.match.commands import SERVER, Actor
from kiltis_domain.match.creation import NewMatch, create, open_match
from kiltis_domain.match.events import Fixture, Reservation
from kiltis_domain.proof import chain
from kiltis_domain.proof.hashing import digest
from kiltis_domain.proof.signed import Notary, Receipt, Seal, key_id_of, receipt_message, seal_message
from kiltis_domain.refusal import Refusal
from kiltis_domain.verification.record import RecordedEvent, build_record
from kiltis_infra.evidence.player_keys import is_key
from kiltis_infra.evidence.signatures import is_signed
from tests.support.signing import Pen

SERVER_KEY = SigningKey(bytes(range(32)))
OTHER_KEY = SigningKey(bytes(range(1, 33)))
HOST = Actor("host")
REFEREE = Actor("referee", referee=True)
PLAYERS = [Actor(f"player-{number}") for number in range(4)]
PENS = {player: Pen(player.id) for player in PLAYERS}
NAMES = ["Kvarkki", "Pöhinä", "Leptoni"]


def public(key):
    return bytes(key.verify_key)


class Scribe:
    """Decides commands, and chains their events. A player who joined with a key signs each `move`."""

    def __init__(self, game_id, *, match_id="m1", fixture=None, seats=3, seed=None, **request):
        game = GAMES[game_id]
        self.seed = seed or digest("test-seed", match_id)
        self.now = datetime(2026, 9, 1, 18, tzinfo=UTC)
        self.deck = game.default_deck() if game.default_deck else None
        self.random = random.Random(match_id)
        created = create(
            game,
            NewMatch(game_id, seats, **request),
            match_id=match_id,
            seed=self.seed,
            host=None if fixture else HOST.id,
            deck=self.deck,
            fixture=fixture,
        )
        self.match = open_match(game, match_id, created, self.now, self.deck)
        self.links = [chain.next_link(match_id, self.seed, None, self.now, created)]

    def send(self, command, actor=SERVER, *, after=1.25):
        """Returns the seq of the command's own event."""
        self.now += timedelta(seconds=after)
        actor = replace(actor, notary=Notary(lambda seq: self.links[seq - 1].hash, is_signed, is_key))
        events = MATCH.decide(self.match, command, actor, self.seed, self.now)
        seq = len(self.links) + 1
        self.match = MATCH.fold(self.match, events, self.now)
        for event in events:
            self.links.append(chain.next_link(self.match.id, self.seed, self.links[-1], self.now, event))
        return seq

    def start(self, *, signing=False):
        """Two players and a house bot. With `signing`, the first has a key."""
        self.send(commands.Join("Wappu", PENS[PLAYERS[0]].key if signing else None), PLAYERS[0])
        self.send(commands.Join(), PLAYERS[1])
        self.send(commands.AddBot("greedy"), HOST)
        return self

    def move(self, **timing):
        ask = self.match.unanswered[0]
        choices = self.random.sample(ask.options, self.random.randint(ask.min, ask.max))
        player = Actor(self.match.seats[ask.seat].player or "nobody")
        return self.send(self.answer(player, *choices), player, **timing)

    def view(self, player, seen=None):
        """What a pen needs of a Match, as it stood at event `seen`."""
        link, seat = self.links[(seen or self.match.seq) - 1], self.match.seat_of(player.id)
        return {
            "id": self.match.id,
            "you": seat,
            "seq": link.seq,
            "hash": link.hash.hex(),
            "prompt": {"id": self.match.prompt_id},
        }

    def answer(self, player, *choices):
        if not self._signs(player):
            return commands.Move(self.match.prompt_id, choices)
        return commands.Move(**PENS[player].move(self.view(player), *choices))

    def resignation(self, player):
        return commands.Resign(**PENS[player].resignation(self.view(player)) if self._signs(player) else {})

    def _signs(self, player):
        return any(seat.key and seat.player == player.id for seat in self.match.seats)

    def finish(self):
        while not self.match.ended:
            self.move()
        return self

    def receipt(self, seq, key=SERVER_KEY):
        link = self.links[seq - 1]
        return Receipt(
            match=self.match.id,
            seq=seq,
            hash=link.hash.hex(),
            previous_hash=self.links[seq - 2].hash.hex(),
            body=link.body.decode(),
            salt=chain.salt_of(self.seed, seq).hex(),
            key_id=key_id_of(public(key)),
            signature=key.sign(receipt_message(self.match.id, seq, link.hash)).signature.hex(),
        )

    def record(self, key=SERVER_KEY):
        seal = _seal(self.match.id, len(self.links), self.links[-1].hash, key)
        return build_record(self.links, seal=seal, public_key=public(key), deck=self.deck, seat_names=NAMES)


def tournament_table(*holders):
    """Each holder is a player, a bot's strategy, or None for a place yet to be claimed."""
    reservations = [
        Reservation(f"entrant-{seat}", bot=holder)
        if isinstance(holder, str)
        else Reservation(f"entrant-{seat}", player=holder and holder.id)
        for seat, holder in enumerate(holders)
    ]
    return Fixture("t1", 1, 1, tuple(reservations))


def eventful_match(game_id, number, *, signing=False):
    """A match in which anybody tries anything at any time, until it ends."""
    dice = random.Random(number)
    table = dice.choice([None, None, tournament_table(PLAYERS[0], None, "random")])
    scribe = Scribe(
        game_id,
        match_id=f"eventful-{number}",
        fixture=table,
        move_seconds=dice.choice([None, 60, 60]),
        lobby_seconds=dice.choice([60, 6000]),
        practice_seed=dice.choice([None, "harjoitus"]),
        invite=(PLAYERS[1].id,) if number % 3 == 0 and not table else (),
        away_after=(None, 1, None, 2)[number % 4],
    )
    while not scribe.match.ended:
        player, official = dice.choice(PLAYERS), dice.choice([HOST, REFEREE])
        attempts = {
            (commands.Join(dice.choice([None, "Wappu"]), PENS[player].key if signing else None), player): 30,
            (commands.Leave(), player): 5,
            (commands.AddBot(dice.choice(["random", "greedy"])), HOST): 5,
            (commands.Reassign(dice.randrange(3), dice.choice([player.id, None])), SERVER): 5,
            (commands.Decline(), dice.choice([player, HOST])): 10,
            (commands.Unseat(dice.randrange(3)), HOST): 8,
            (scribe.resignation(player), player): 3,
            (commands.Return(), player): 100 if any(seat.away for seat in scribe.match.seats) else 2,
            (commands.CallTime(), player): 100 if scribe.match.answers and not scribe.match.clock else 2,
            (commands.Withdraw(dice.randrange(3)), SERVER): 1.5,
            (commands.Pause(), official): 5,
            (commands.Resume(), official): 5,
            (commands.Abort(), official): 0.5,
            (commands.Tick(), SERVER): 15,
            (commands.Tick(outage_ended_at=scribe.now), SERVER): 5,
        }
        after = dice.choice([0, 0, 0.000_5, 1, 61, 601])
        try:
            if scribe.match.unanswered and dice.random() < 0.3:
                scribe.move(after=after)
            else:
                scribe.send(*dice.choices(list(attempts), list(attempts.values()))[0], after=after)
        except Refusal:
            continue
    return scribe


def bodies_of(record):
    return [json.loads(event.body) for event in record.events]


def first(bodies, event_type, **data):
    return next(
        body for body in bodies if body["type"] == event_type and data.items() <= body["data"].items()
    )


def renumbered(bodies):
    return [body | {"seq": seq} for seq, body in enumerate(bodies, start=1)]


def resigned(record, bodies, key=SERVER_KEY):
    """The record of an operator who holds the key: these bodies, or texts, hashed and sealed afresh."""
    seed, last_hash, events = bytes.fromhex(record.seed), chain.GENESIS, []
    for seq, body in enumerate(bodies, start=1):
        text = body.encode() if isinstance(body, str) else msgspec.json.encode(body)
        last_hash = chain.hash_of(last_hash, chain.leaf_of(chain.salt_of(seed, seq), text))
        events.append(RecordedEvent(text.decode(), last_hash.hex()))
    seal = _seal(record.match, len(events), last_hash, key)
    return replace(record, events=tuple(events), seal=seal, public_key=public(key).hex())


def forked(scribe, seq):
    """The same match as it stood after the command that ended with event `seq`, to be played on otherwise."""
    fork, (opening, *rest) = copy.copy(scribe), scribe.links[:seq]
    fork.links, fork.now = [opening, *rest], scribe.links[seq - 1].at
    fork.match = MATCH.initial(scribe.match.id, opening.event, opening.at, scribe.deck)
    for link in rest:
        fork.match = MATCH.evolve(fork.match, link.event, link.at)
    return fork


def _seal(match_id, seq, last_hash, key):
    signature = key.sign(seal_message(match_id, seq, last_hash)).signature
    return Seal(seq, last_hash.hex(), key_id_of(public(key)), signature.hex())
