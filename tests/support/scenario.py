"""A match in memory with a clock that the test moves."""

from datetime import UTC, datetime, timedelta

import pytest

from kiltis_domain.deciders import MATCH
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.commands import SERVER, Actor, Join, Move, Tick
from kiltis_domain.match.creation import NewMatch, create, open_match
from kiltis_domain.refusal import Refusal

HOST, REFEREE = Actor("host"), Actor("referee", referee=True)
A, B, C = Actor("a"), Actor("b"), Actor("c")


class Scenario:
    def __init__(self, *joined, seats=2, seed=bytes(32), fixture=None, **fields):
        game = GAMES["insinooriksi"]
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.seed = seed
        host = None if fixture else HOST.id
        created = create(
            game, NewMatch(game.id, seats, **fields), match_id="m", seed=seed, host=host, fixture=fixture
        )
        self.match = open_match(game, "m", created, self.now, None)
        self.events = []
        for actor in joined:
            self.when(actor, Join())

    def when(self, actor, command):
        """The events that the command causes."""
        events = MATCH.decide(self.match, command, actor, self.seed, self.now)
        self.match = MATCH.fold(self.match, events, self.now)
        self.events += events
        return events

    def plays(self, actor, card):
        return self.when(actor, Move(self.match.prompt_id, (card,)))

    def after(self, seconds, *, outage=False):
        self.now += timedelta(seconds=seconds)
        return self.when(SERVER, Tick(self.now if outage else None))

    def refusal(self, actor, command):
        with pytest.raises(Refusal) as raised:
            self.when(actor, command)
        return raised.value.code.slug

    @property
    def seconds_left(self):
        return (self.match.deadline - self.now).total_seconds()


def types(events):
    return [event.type_name for event in events]
