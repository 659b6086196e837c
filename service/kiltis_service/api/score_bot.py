"""The calculator as routes of the API, and as a Telegram webhook."""

import secrets
from collections.abc import Iterable
from typing import Annotated

import msgspec
from litestar import Controller, post
from litestar.params import JSONBody, RawBody
from msgspec import Meta, Struct

from kiltis_domain.games.fuksimatrikkeli.scoring import Scoring, score
from kiltis_domain.games.insinooriksi.rules import MAX_MOTIVATION
from kiltis_domain.games.insinooriksi.slip import CREDITS
from kiltis_domain.games.insinooriksi.state import Student
from kiltis_domain.match.events import Placing
from kiltis_domain.match.ranking import points
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_service.http.request import Anyone
from kiltis_service.http.responses import JSON
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.pacing import MANY, in_thread_if
from kiltis_service.paging import Query
from kiltis_service.score_bot.calculator import LARGEST_GROUP, MOST_GROUPS
from kiltis_service.score_bot.sheets import MOST_PLAYERS, rank_restaurants, rank_students
from kiltis_service.score_bot.telegram import TelegramAnswer, TelegramUpdate, answer
from kiltis_service.settings import Settings

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
# An update may quote other messages whole, and Telegram sends again whatever is refused.
_UPDATE_BYTES = 1_000_000

GroupSize = Annotated[int, Meta(ge=0, le=LARGEST_GROUP)]
GroupSizes = Annotated[list[GroupSize], Meta(max_length=MOST_GROUPS, examples=[[2, 3, 5, 7]])]


class ScoreBotCode(Code):
    WRONG_WEBHOOK_SECRET = Ground.UNKNOWN_CALLER, "Telegram's secret-token header is missing or wrong."
    SCORE_BOT_OFF = Ground.NOT_FOUND, "The score bot is off, as no secret is configured for it."


class GroupsToScore(Struct, frozen=True, forbid_unknown_fields=True):
    """How many fuksis a restaurant has of each group."""

    groups: GroupSizes
    scoring: Scoring = "formula"


class GroupsScore(Struct, frozen=True):
    """The score to three decimals, and the method that gave it."""

    score: float
    scoring: Scoring


class RestaurantOnSheet(Struct, frozen=True, forbid_unknown_fields=True):
    """How many fuksis one player has of each group."""

    groups: GroupSizes


class RestaurantSheet(Struct, frozen=True, forbid_unknown_fields=True):
    """A table at the end of Fuksimatrikkelipeli."""

    players: Annotated[list[RestaurantOnSheet], Meta(min_length=1, max_length=MOST_PLAYERS)]
    scoring: Scoring = "formula"


class StudentOnSheet(Struct, frozen=True, forbid_unknown_fields=True):
    """What one player has after the last turn."""

    credits: Annotated[int, Meta(ge=0, le=CREDITS.most)]
    motivation: Annotated[int, Meta(ge=0, le=MAX_MOTIVATION)]


class StudentSheet(Struct, frozen=True, forbid_unknown_fields=True):
    """A table at the end of Insinööriksi."""

    players: Annotated[list[StudentOnSheet], Meta(min_length=1, max_length=MOST_PLAYERS)]


class SheetResult(Struct, frozen=True):
    """The score is to three decimals. Equals share a rank (1, 1, 3)."""

    score: float
    rank: int


class ScoredSheet(Struct, frozen=True):
    """A result for each player, in the order that they were given."""

    results: list[SheetResult]


def _scored(placings: Iterable[Placing]) -> ScoredSheet:
    return ScoredSheet([SheetResult(points(each.score_milli), each.rank) for each in placings])


class WebhookQuery(Query, frozen=True, kw_only=True):
    scoring: Annotated[Scoring, Meta(description="The method that the bot scores by.")] = "formula"
    bot: (
        Annotated[str, Meta(max_length=64, description="The bot's username. It then ignores /help@OtherBot.")]
        | None
    ) = None


class ScoreBotController(Controller):
    path = "/v1"
    tags = ("decks",)

    @post("/games/fuksimatrikkeli/score", status_code=200)
    async def score_groups(self, data: JSONBody[GroupsToScore]) -> GroupsScore:
        """Score a restaurant, for people playing with real cards.

        With x fuksis of each group, `formula` sums x^(3/2), `bot` sums x^(2/3) and `count` sums x.
        """
        return GroupsScore(points(score(data.groups, data.scoring).milli), data.scoring)

    @post("/games/fuksimatrikkeli/score-sheet", status_code=200)
    async def score_restaurants(self, data: JSONBody[RestaurantSheet]) -> ScoredSheet:
        """Score and rank a table of Fuksimatrikkelipeli played with real cards.

        Scores are compared exactly, as in a match, and not as they are shown.
        """
        groups = [player.groups for player in data.players]
        long = len(groups) * sum(map(len, groups)) > MANY  # each is compared with every other
        return _scored(await in_thread_if(long, rank_restaurants, groups, data.scoring))

    @post("/games/insinooriksi/score-sheet", status_code=200)
    async def score_students(self, data: JSONBody[StudentSheet]) -> ScoredSheet:
        """Score and rank a table of Insinööriksi played with real cards.

        A score is credits plus motivation. Of equal scores, the one with more motivation ranks higher.
        """
        students = [Student(seat, each.motivation, each.credits) for seat, each in enumerate(data.players)]
        return _scored(rank_students(students))

    @post(
        "/telegram",
        status_code=200,
        request_max_body_size=_UPDATE_BYTES,
        opt=Spec(
            standalone=True,
            codes=[*ScoreBotCode],
            accepts={JSON: TelegramUpdate},
            headers={_SECRET_HEADER: "The `secret_token` that was given to Telegram's setWebhook."},
        ),
    )
    async def telegram_webhook(
        self, request: Anyone, settings: Injected[Settings], params: Injected[WebhookQuery], body: RawBody
    ) -> TelegramAnswer:
        """The score bot's Telegram webhook.

        It answers /pisteet, /help and /start in Finnish, in the response body. Anything else gets 200 and an
        empty object. It is off until KILTIS_TELEGRAM_SECRET is set.
        """
        secret = settings.telegram_secret
        if not secret:
            raise Refusal(
                ScoreBotCode.SCORE_BOT_OFF, "The score bot is off. Set KILTIS_TELEGRAM_SECRET to turn it on."
            )
        sent = request.header(_SECRET_HEADER.lower()) or ""
        if not secrets.compare_digest(sent.encode(), secret.encode()):
            detail = f"Send the webhook's secret in {_SECRET_HEADER}: give it to setWebhook as secret_token."
            raise Refusal(ScoreBotCode.WRONG_WEBHOOK_SECRET, detail)
        try:
            update = msgspec.json.decode(body, type=TelegramUpdate)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return TelegramAnswer()
        return answer(update, params.scoring, params.bot and params.bot.removeprefix("@"))
