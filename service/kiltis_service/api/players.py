"""Signing up, and a player's own page."""

from litestar import Controller, get, patch, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from kiltis_domain.match.codes import MatchCode
from kiltis_service.codes import ServiceCode
from kiltis_service.http.guards import requires_full, requires_token
from kiltis_service.http.request import Anyone, SignedIn
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.matches.reader import MatchReader
from kiltis_service.matches.views import Me
from kiltis_service.paging import PageQuery
from kiltis_service.players.accounts import Accounts, Credentials, Player
from kiltis_service.text import Name


class NewPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name


class NewName(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name


class PlayerController(Controller):
    path = "/v1"
    tags = ("players",)

    @post("/players", opt=Spec(codes=[ServiceCode.SIGN_UP_CLOSED, ServiceCode.RATE_LIMITED]))
    async def sign_up(
        self, request: Anyone, accounts: Injected[Accounts], data: JSONBody[NewPlayer]
    ) -> Credentials:
        """Become a player, and get a token.

        Where sign-up is closed, the operator's token still makes players.
        """
        return await accounts.sign_up(data.name, request.user, request.address)

    @get("/me", guards=[requires_token])
    async def get_me(
        self, request: Anyone, match_reader: Injected[MatchReader], params: Injected[PageQuery]
    ) -> Me:
        """Who you are, with your unfinished matches and their open prompts.

        These are the matches that you host, play in or have a seat reserved at, newest first.
        """
        return await match_reader.own_page(request.credential.holder, request.user, params)

    @patch("/me", guards=[requires_full], opt=Spec(codes=[MatchCode.NOT_PLAYER, ServiceCode.RATE_LIMITED]))
    async def rename_me(
        self, request: SignedIn, accounts: Injected[Accounts], data: JSONBody[NewName]
    ) -> Player:
        """Change your name, in past matches too. A tournament keeps the name on its list of entrants.

        This takes about a second. Once it answers, no node shows the old name.
        """
        return await accounts.rename(request.credential, data.name)

    @get("/players/{player_id:str}")
    async def get_player(self, accounts: Injected[Accounts], player_id: FromPath[str]) -> Player:
        """A player's name."""
        return await accounts.player(player_id)
