"""Every controller, in the order of the OpenAPI document."""

from functools import cache
from threading import Lock

from kiltis_service.api.decks import DeckController
from kiltis_service.api.disputes import DisputeController
from kiltis_service.api.docs import DocsController
from kiltis_service.api.erasure import ErasureController
from kiltis_service.api.feed import FeedController
from kiltis_service.api.matches import GameController, MatchController
from kiltis_service.api.pages import PageController
from kiltis_service.api.players import PlayerController
from kiltis_service.api.qr import QrController
from kiltis_service.api.ratings import RatingController
from kiltis_service.api.records import RecordController
from kiltis_service.api.score_bot import ScoreBotController
from kiltis_service.api.system import SystemController
from kiltis_service.api.tokens import TokenController
from kiltis_service.api.tournament_reports import TournamentReportController
from kiltis_service.api.tournaments import TournamentController
from kiltis_service.api.webhooks import WebhookController
from kiltis_service.http.openapi import document

CONTROLLERS = (
    PlayerController,
    TokenController,
    GameController,
    MatchController,
    DeckController,
    ScoreBotController,
    RecordController,
    DisputeController,
    ErasureController,
    TournamentController,
    TournamentReportController,
    RatingController,
    FeedController,
    WebhookController,
    SystemController,
    QrController,
    DocsController,
    PageController,
)


_document = cache(document)
# It is built in a thread, and two builds at once would each define its classes.
_building = Lock()


def api_document() -> bytes:
    with _building:
        return _document(CONTROLLERS)
