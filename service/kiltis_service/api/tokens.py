"""Tokens, and the codes that give a new device one."""

from litestar import Controller, delete, get, post
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from kiltis_domain.match.codes import MatchCode
from kiltis_service.codes import ServiceCode
from kiltis_service.http.guards import requires_full
from kiltis_service.http.request import Anyone, SignedIn, key_in
from kiltis_service.http.spec import Injected, Spec
from kiltis_service.paging import PageQuery
from kiltis_service.players.accounts import Credentials
from kiltis_service.players.sign_in import LinkCode, RecoveryCode, SignIn, SignInCode, SignIns
from kiltis_service.players.tokens import IssuedToken, NewToken, TokenCode, TokenList, Tokens

_OF_A_PLAYER = (MatchCode.NOT_PLAYER, ServiceCode.RATE_LIMITED)


class RevokedToken(Struct, frozen=True):
    id: str


class TokenController(Controller):
    path = "/v1"
    tags = ("players",)

    @post(
        "/tokens",
        guards=[requires_full],
        opt=Spec(idempotent=True, codes=[*_OF_A_PLAYER, TokenCode.TOO_MANY_TOKENS]),
    )
    async def create_token(
        self, request: SignedIn, tokens: Injected[Tokens], data: JSONBody[NewToken]
    ) -> IssuedToken:
        """Make another token for your account, as for a bot or an announcer."""
        return await tokens.create(request.credential, data, key_in(request))

    @get("/tokens", guards=[requires_full])
    async def list_tokens(
        self, request: SignedIn, tokens: Injected[Tokens], params: Injected[PageQuery]
    ) -> TokenList:
        """Your account's tokens, oldest first, without their secrets."""
        return await tokens.page(request.credential.holder, params)

    @delete(
        "/tokens/{token_id:str}",
        status_code=200,
        guards=[requires_full],
        opt=Spec(codes=[TokenCode.LAST_TOKEN, ServiceCode.RATE_LIMITED]),
    )
    async def revoke_token(
        self, request: SignedIn, tokens: Injected[Tokens], token_id: FromPath[str]
    ) -> RevokedToken:
        """Revoke one of your tokens and, if it is `full`, any unused link code.

        This takes about a second. Once it answers, the token works on no node.
        """
        await tokens.revoke(request.credential, token_id)
        return RevokedToken(token_id)

    @post(
        "/me/token",
        status_code=200,
        guards=[requires_full],
        opt=Spec(idempotent=True, after_replacement=True, codes=_OF_A_PLAYER),
    )
    async def replace_token(self, request: SignedIn, tokens: Injected[Tokens]) -> Credentials:
        """Replace the token that asks, and cancel any unused link code. Your other tokens stay.

        This takes about a second. Once it answers, the old token works on no node. Send a random
        `Idempotency-Key`: if the reply is lost, the old token can then repeat this one request and get the
        same answer, until the new token is in use.
        """
        return await tokens.replace(request.credential, key_in(request))

    @post("/me/link-code", guards=[requires_full], opt=Spec(idempotent=True, codes=_OF_A_PLAYER))
    async def create_link_code(self, request: SignedIn, sign_ins: Injected[SignIns]) -> LinkCode:
        """Make a short-lived code that signs in one more device. It replaces your last one."""
        return await sign_ins.link_code(request.credential, key_in(request))

    @post("/me/recovery-code", guards=[requires_full], opt=Spec(idempotent=True, codes=_OF_A_PLAYER))
    async def create_recovery_code(self, request: SignedIn, sign_ins: Injected[SignIns]) -> RecoveryCode:
        """Make a code to keep for when every token is lost. It replaces your last one."""
        return await sign_ins.recovery_code(request.credential, key_in(request))

    @post(
        "/sign-ins",
        opt=Spec(idempotent=True, ignores_token=True, codes=[*SignInCode, ServiceCode.RATE_LIMITED]),
    )
    async def sign_in(
        self, request: Anyone, sign_ins: Injected[SignIns], data: JSONBody[SignIn]
    ) -> Credentials:
        """Get a new `full` token with a link code or a recovery code. Any old token is ignored."""
        return await sign_ins.sign_in(data, key_in(request), request.address)
