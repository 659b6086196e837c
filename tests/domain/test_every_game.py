"""What must hold for any game in the registry, and for the toy that the tutorial adds."""

import random
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiltis_domain.deciders import MATCH
from kiltis_domain.dispute.review import UNDISPUTED
from kiltis_domain.event import Viewer
from kiltis_domain.games.registry import GAMES
from kiltis_domain.match.commands import SERVER, Actor, AddBot, Join, Move, Pause, Resign, Resume, Tick
from kiltis_domain.match.creation import NewMatch, create, open_match
from kiltis_domain.match.evolve import evolve
from kiltis_domain.match.voice import Voice
from kiltis_domain.proof.chain import next_link, stored_link
from kiltis_service.matches.views import match_view
from tests.support.toy_game.game import GAME as PIG

HOST = Actor("host", referee=True)
MOST_COMMANDS = 5000

every_game = pytest.mark.parametrize("game", [*GAMES.values(), PIG], ids=[*GAMES, PIG.id])
seeds = given(seed=st.integers(0, 2**32))
quick = settings(max_examples=12)


class Play:
    """People and bots who move at random, with the odd timeout, pause and resignation."""

    def __init__(self, game, seed):
        self.chance = random.Random(seed)
        self.seed = self.chance.randbytes(32)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.deck = game.default_deck() if game.default_deck else None
        seats = self.chance.randint(game.min_seats, game.max_seats)
        created = create(
            game, NewMatch(game.id, seats), match_id="m", seed=self.seed, host=HOST.id, deck=self.deck
        )
        self.match = open_match(game, "m", created, self.now, self.deck)
        self.links = [next_link("m", self.seed, None, self.now, created)]
        self.states, self.sent = [], []
        for seat in range(seats):
            if seat > 1 and self.chance.random() < 0.3:
                self.send(AddBot(self.chance.choice(["random", "greedy", "expert"])), HOST)
            else:
                self.send(Join(), Actor(str(seat)))

    def decided(self, command, actor):
        events = MATCH.decide(self.match, command, actor, self.seed, self.now)
        return SimpleNamespace(events=events, match=MATCH.fold(self.match, events, self.now))

    def send(self, command, actor):
        decision = self.decided(command, actor)
        self.sent.append((self.match, command, actor, self.now))
        for event in decision.events:
            self.links.append(next_link("m", self.seed, self.links[-1], self.now, event))
        self.match = decision.match
        self.states.append(self.match)

    def any_move(self, ask):
        choices = self.chance.sample(ask.options, self.chance.randint(ask.min, ask.max))
        return Move(self.match.prompt_id, tuple(choices)), Actor(str(ask.seat))

    def steps(self):
        for _ in range(MOST_COMMANDS):
            if self.match.ended:
                return
            yield self.match
            ask, luck = self.chance.choice(self.match.unanswered), self.chance.random()
            if luck < 0.03:
                self.now += timedelta(minutes=3)
                self.send(Tick(self.now if luck < 0.01 else None), SERVER)
            elif luck < 0.05:
                self.send(Pause(), HOST)
                self.send(Resume(), HOST)
            elif luck < 0.055:
                self.send(Resign(), Actor(str(ask.seat)))
            else:
                self.send(*self.any_move(ask))

    def to_the_end(self):
        for _ in self.steps():
            pass
        return self


def seen(match, events, viewer):
    view = msgspec.structs.replace(match_view(match, viewer, {}, UNDISPUTED, b""), now=match.at)
    return msgspec.json.encode([view, [seen_of(event, viewer) for event in events]])


def seen_of(event, viewer):
    return event.type_name, event.shown_to(viewer)


def leaves(value):
    if isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from leaves(inner)
    else:
        yield value


@every_game
@quick
@seeds
def test_matches_end_with_everyone_ranked_and_no_float_stored(game, seed):
    play = Play(game, seed).to_the_end()

    ranks = [placing.rank for placing in play.match.ended.result]
    assert len(ranks) == len(play.match.seats)
    assert all(rank == 1 + sum(other < rank for other in ranks) for rank in ranks)
    assert not any(
        isinstance(leaf, float) for link in play.links for leaf in leaves(msgspec.json.decode(link.body))
    )


@every_game
@quick
@seeds
def test_the_fold_of_the_stored_bytes_equals_the_live_state(game, seed):
    play = Play(game, seed).to_the_end()
    first, *rest = (stored_link(game.vocabulary, play.seed, link.body, link.hash) for link in play.links)
    live = {state.seq: state for state in play.states}

    folded = open_match(game, "m", first.event, first.at, play.deck)
    for link in rest:
        folded = evolve(folded, link.event, link.at)
        if folded.seq in live:
            assert folded == msgspec.structs.replace(live.pop(folded.seq), rules=folded.rules)
    assert not live


@every_game
@quick
@seeds
def test_a_face_down_choice_changes_nothing_that_others_can_see(game, seed):
    play, compared = Play(game, seed), 0
    for match in play.steps():
        if len(match.unanswered) < 2:
            continue
        ask = play.chance.choice(match.unanswered)
        move, others = play.any_move(ask), (play.any_move(ask) for _ in range(20))
        one = play.decided(*move)
        other = play.decided(*next((each for each in others if each != move), move))
        compared += one.events != other.events
        for viewer in [Viewer(), *(Viewer(seat.seat) for seat in match.seats if seat.seat != ask.seat)]:
            assert seen(one.match, one.events, viewer) == seen(other.match, other.events, viewer)
    assert compared or any(seat.stand_in for seat in play.match.seats)


@every_game
@quick
@seeds
def test_no_view_shows_a_draw_that_the_events_hide(game, seed):
    """Each command is decided again with another seed. While the events look alike, so must the views."""
    play = Play(game, seed).to_the_end()
    for before, command, actor, now in play.sent[:40]:
        ours, others = (MATCH.decide(before, command, actor, each, now) for each in (play.seed, bytes(32)))
        for viewer in (Viewer(), Viewer(0)):
            one = other = before
            for event, twin in zip(ours, others, strict=False):
                if seen_of(event, viewer) != seen_of(twin, viewer):
                    break
                one, other = evolve(one, event, now), evolve(other, twin, now)
                assert seen(one, [], viewer) == seen(other, [], viewer), f"`view` leaks {event.type_name}"


@every_game
@quick
@seeds
def test_nobody_sees_the_seed_or_anothers_prompt_before_the_end(game, seed):
    play = Play(game, seed).to_the_end()

    for viewer in (Viewer(), Viewer(0)):
        for link in play.links[:-1]:
            data = link.event.shown_to(viewer)
            assert play.seed.hex() not in set(leaves(data))
            if link.event.type_name == "prompt_opened":
                assert "asks" not in data
                assert (data["prompt"] is not None) == (viewer.seat in data["seats"])
            if link.event.type_name == "move_made":
                assert ("choices" in data) == (viewer.seat == data["seat"])


@every_game
@quick
@seeds
def test_every_prompt_has_words_for_its_options_and_a_legal_default(game, seed):
    for match in Play(game, seed).steps():
        for ask in match.unanswered:
            assert all(game.prompt_kinds[ask.kind](option, Voice("fi")) for option in ask.options)
            ask.check(match.rules.default_choices(ask))


@every_game
@pytest.mark.parametrize(
    "viewer", [Viewer(), Viewer(0), Viewer(sees_all=True)], ids=["spectator", "seat", "all"]
)
def test_a_match_is_told_from_what_the_viewer_may_know(game, viewer):
    play = Play(game, 1).to_the_end()
    for event in (link.event for link in play.links if type(link.event) in game.events):
        en, fi = (game.tell(event.type_name, event.shown_to(viewer), Voice(each)) for each in ("en", "fi"))
        assert bool(en) == bool(fi)
