"""Signing up, and a player's name."""

from dataclasses import dataclass

from msgspec import Struct

from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Refusal
from kiltis_infra.personal.people import add_player, set_names
from kiltis_service.codes import ServiceCode
from kiltis_service.credential import Credential
from kiltis_service.ids import random_id
from kiltis_service.limits import Limits
from kiltis_service.players.directory import Directory, require_standing
from kiltis_service.players.minting import Minting, new_holder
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


def player_of(credential: Credential) -> str:
    if credential.holder.owner == OPERATOR:
        detail = "The operator has no name or codes. Replace its token with `kiltis rotate operator-token`."
        raise Refusal(MatchCode.NOT_PLAYER, detail)
    return credential.holder.owner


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
        player = random_id("p_")
        async with self.directory.adding(player) as connection:
            await add_player(connection, player, name)
            token = await Minting(player).mint(connection, new_holder(player, "full"), None)
        return Credentials(player, name, token)

    async def rename(self, credential: Credential, name: str) -> Player:
        player, name = player_of(credential), clean_name(name)
        self.limits.creations.spend(player)
        async with self.directory.changing(player) as connection:
            await require_standing(connection, credential)
            await set_names(connection, {player: name})
        return Player(player, name)

    async def player(self, player: str) -> Player:
        await self.directory.require_player(player)
        return Player(player, await self.directory.name(player))
