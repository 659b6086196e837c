"""Signing up, and replacing a token."""

from dataclasses import dataclass

from msgspec import Struct

from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_service.codes import ServiceCode
from kiltis_service.limits import Limits
from kiltis_service.players.directory import Directory
from kiltis_service.text import clean_name


class Credentials(Struct, frozen=True):
    """The token is shown this once: the service keeps only its hash."""

    id: str
    name: str | None
    token: str


class Player(Struct, frozen=True):
    """`name` is null once it has been erased."""

    id: str
    name: str | None


@dataclass(frozen=True)
class Accounts:
    directory: Directory
    limits: Limits
    sign_up_open: bool

    async def sign_up(self, name: str, caller: str | None, address: str) -> Credentials:
        name = clean_name(name)
        if caller != OPERATOR:
            if not self.sign_up_open:
                detail = "Sign-up is closed here. Ask the operator for a token."
                raise Refusal(ServiceCode.SIGN_UP_CLOSED, detail)
            self.limits.sign_ups.spend(address)
        player, token = await self.directory.sign_up(name)
        return Credentials(player, name, token)

    async def replace_token(self, player: str) -> Credentials:
        if player == OPERATOR:
            detail = "Replace the operator's token with `kiltis rotate operator-token`."
            raise Refusal(MatchCode.NOT_PLAYER, detail)
        self.limits.creations.spend(player)
        return Credentials(
            player, await self.directory.name(player), await self.directory.replace_token(player)
        )

    async def player(self, player: str) -> Player:
        await self.directory.require_player(player)
        return Player(player, await self.directory.name(player))
