"""A tournament told as given, when, then, with no service."""

from datetime import UTC, datetime, timedelta

import pytest

from kiltis_domain.deciders import TOURNAMENT
from kiltis_domain.games.registry import GAMES
from kiltis_domain.refusal import Refusal
from kiltis_domain.tournament import commands, events
from kiltis_domain.tournament.creation import NewTournament, create, open_tournament
from kiltis_domain.tournament.evolve import evolve
from kiltis_domain.tournament.invites import invite_of
from kiltis_domain.tournament.rounds import pairing_of, seating_request
from kiltis_domain.tournament.seating import seat_round
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.standings import standings

SEED = bytes(range(32))
START = datetime(2030, 1, 1, 18, tzinfo=UTC)


def _make_id(prefix, tournament, *parts):
    """Entrants are A, B, C and so on, and matches m_ROUND.TABLE, with a third part after an undo."""
    return chr(ord("A") + parts[0] - 1) if prefix == "e_" else "m_" + ".".join(map(str, parts))


class Story:
    def __init__(self, entrants=0, **fields):
        wanted = NewTournament(**{"name": "Cup", "game": "insinooriksi", "mode": "paper"} | fields)
        game = GAMES[wanted.game]
        deck = game.default_deck() if game.default_deck else None
        self.state = open_tournament("t_1", create(game, wanted, "host", deck), START)
        if entrants:
            self.when(commands.ImportEntrants(entrants))

    def given(self, event):
        self.state = evolve(self.state, event, START + timedelta(minutes=self.state.seq))

    def when(self, command, by="host", disputed=()):
        """The command's event, which is folded in."""
        decided = TOURNAMENT.decide(
            self.state, command, Situation(by, _make_id, disputed), SEED, self.state.at
        )
        assert len(decided) <= 1
        for event in decided:
            self.given(event)
        return decided[0] if decided else None

    def refused(self, command, by="host", **situation):
        """The refusal, as `code: detail`."""
        with pytest.raises(Refusal) as caught:
            self.when(command, by, **situation)
        return f"{caught.value.code.slug}: {caught.value.detail}"

    def invite(self, entrant):
        return invite_of(SEED, self.state.entrants[entrant])

    def claim(self, entrant, player):
        return self.when(commands.ClaimPlace(self.invite(entrant)), player)

    def pairing(self, **fields):
        command = commands.PairRound(**fields)
        request = seating_request(self.state, "host", SEED, command)
        return pairing_of(self.state, command, request.seed, seat_round(request))

    def preview(self, *tables, byes=""):
        """Tables are spelled as their entrants: "ABC"."""
        number, seated = len(self.state.rounds) + 1, tuple(map(tuple, tables))
        self.given(
            events.RoundPaired("host", number, False, self.state.seq, "", seated, tuple(byes), None, ())
        )

    def start(self, *tables, byes=""):
        self.preview(*tables, byes=byes)
        self.when(commands.StartRound(anyway=True))

    def play(self, *tables, byes=""):
        """A whole round. Each table is its entrants' scores."""
        self.start(*tables, byes=byes)
        for number, scores in enumerate(tables, 1):
            self.when(report(len(self.state.rounds), number, **scores))

    def column(self, measure):
        """Best first."""
        return {line.entrant: getattr(line, measure) for line in standings(self.state)}

    @property
    def order(self):
        return "".join(self.column("rank"))


def report(round_number, table, **scores):
    """A score may be a pair of score and tie-break."""
    given = [
        commands.ReportedScore(entrant, *(score if isinstance(score, tuple) else (score,)))
        for entrant, score in scores.items()
    ]
    return commands.ReportResult(round_number, table, tuple(given))
