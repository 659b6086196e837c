"""The three deciders. Everything that Kiltis stores as events is a stream of one of them."""

from datetime import datetime

from kiltis_domain.decider import Decider
from kiltis_domain.dispute.commands import DocketCommand, Submission
from kiltis_domain.dispute.decide import decide as decide_docket
from kiltis_domain.dispute.docket import Docket, open_docket
from kiltis_domain.dispute.docket import evolve as evolve_docket
from kiltis_domain.dispute.events import DISPUTE_EVENTS, DocketOpened
from kiltis_domain.dispute.notices import announce as announce_docket
from kiltis_domain.event import Event, expect
from kiltis_domain.games.registry import game_by_id
from kiltis_domain.match.commands import Actor, AnyCommand
from kiltis_domain.match.creation import open_match
from kiltis_domain.match.decide import decide as decide_match
from kiltis_domain.match.decide import decide_lazily
from kiltis_domain.match.events import CORE_EVENTS, MatchCreated
from kiltis_domain.match.evolve import evolve as evolve_match
from kiltis_domain.match.notices import announce as announce_match
from kiltis_domain.match.state import Match
from kiltis_domain.tournament.commands import Decidable
from kiltis_domain.tournament.creation import open_tournament
from kiltis_domain.tournament.decide import decide as decide_tournament
from kiltis_domain.tournament.events import TOURNAMENT_EVENTS, TournamentCreated
from kiltis_domain.tournament.evolve import evolve as evolve_tournament
from kiltis_domain.tournament.notices import announce as announce_tournament
from kiltis_domain.tournament.situation import Situation
from kiltis_domain.tournament.state import Tournament


def _open_match(match_id: str, first: Event, at: datetime, deck: bytes | None) -> Match:
    created = expect(first, MatchCreated)
    return open_match(game_by_id(created.game), match_id, created, at, deck)


MATCH = Decider[Match, AnyCommand, Actor](
    initial=_open_match,
    decide=decide_match,
    decide_lazily=decide_lazily,
    evolve=evolve_match,
    announce=announce_match,
    vocabulary=lambda match: match.game.vocabulary if match else CORE_EVENTS,
)

DOCKET = Decider[Docket, DocketCommand, Submission](
    initial=lambda _id, first, at, _deck: open_docket(expect(first, DocketOpened), at),
    decide=decide_docket,
    evolve=evolve_docket,
    announce=announce_docket,
    vocabulary=lambda _: DISPUTE_EVENTS,
)

TOURNAMENT = Decider[Tournament, Decidable, Situation](
    initial=lambda stream, first, at, _deck: open_tournament(stream, expect(first, TournamentCreated), at),
    decide=decide_tournament,
    evolve=evolve_tournament,
    announce=announce_tournament,
    vocabulary=lambda _: TOURNAMENT_EVENTS,
)
