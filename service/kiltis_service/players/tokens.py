"""An account's tokens: making, listing, replacing and revoking them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.match.codes import MatchCode
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_domain.scopes import Scope
from kiltis_infra.personal.sign_in_codes import recovery_code_made_at, remove_codes
from kiltis_infra.personal.tokens import Holder, remove_token, tokens_of
from kiltis_infra.postgres.database import Database
from kiltis_service.codes import ServiceCode
from kiltis_service.credential import Credential
from kiltis_service.limits import Rate
from kiltis_service.paging import PageQuery, page_of_all
from kiltis_service.players.accounts import Credentials, player_of
from kiltis_service.players.directory import Directory, require_standing
from kiltis_service.players.minting import Minting, new_holder
from kiltis_service.text import Name, clean_name

MOST_TOKENS = 100

_REPLACE = "replace"


class TokenCode(Code):
    TOO_MANY_TOKENS = Ground.NOT_NOW, "The account has all the tokens that one may have."
    LAST_TOKEN = Ground.NOT_NOW, "Revoking the account's last `full` token would lock it."


class NewToken(Struct, frozen=True, forbid_unknown_fields=True):
    """`read` changes nothing and sees no hand. `play` also creates, enters and plays. `full` does all."""

    name: Name
    scope: Scope


class IssuedToken(Struct, frozen=True):
    """The token is shown this once: the service keeps only its hash."""

    id: str
    name: str
    scope: Scope
    token: str


class ListedToken(Struct, frozen=True):
    """`name` is null for the token from signing up, and once erased. `current` is the one that asks."""

    id: str
    name: str | None
    scope: Scope
    created_at: datetime
    current: bool


class TokenList(Struct, frozen=True):
    tokens: list[ListedToken]
    next: str | None
    recovery_code_made_at: Annotated[datetime | None, Meta(description="Null if the account has none.")]


@dataclass(frozen=True)
class Tokens:
    database: Database
    directory: Directory
    creations: Rate
    guesses: Rate

    async def create(self, credential: Credential, wanted: NewToken, key: str | None) -> IssuedToken:
        owner, name = credential.holder.owner, clean_name(wanted.name)
        if owner == OPERATOR and wanted.scope != "read":
            # Any other would outlive `kiltis rotate operator-token` with the operator's powers.
            raise Refusal(MatchCode.NOT_PLAYER, "The operator can make only tokens with the scope `read`.")
        minting = Minting(credential.token, key, wanted)
        async with self.directory.adding(owner) as connection:
            await require_standing(connection, credential)
            if earlier := await minting.earlier(connection):
                holder, token = earlier.holder, earlier.token
            else:
                self.creations.spend(owner)
                if len(await tokens_of(connection, owner)) >= MOST_TOKENS:
                    detail = f"An account may have {MOST_TOKENS} tokens. Revoke one first."
                    raise Refusal(TokenCode.TOO_MANY_TOKENS, detail)
                holder = new_holder(owner, wanted.scope)
                token = await minting.mint(connection, holder, name)
        return IssuedToken(str(holder.token_id), name, wanted.scope, token)

    async def page(self, holder: Holder, query: PageQuery) -> TokenList:
        rows, cursor = page_of_all(await tokens_of(self.database, holder.owner), query, lambda row: row.id)
        listed = [ListedToken(t.id, t.name, t.scope, t.created_at, t.id == holder.token_id) for t in rows]
        return TokenList(listed, cursor, await recovery_code_made_at(self.database, holder.owner))

    async def revoke(self, credential: Credential, token_id: str) -> None:
        owner = credential.holder.owner
        self.creations.spend(owner)
        async with self.directory.changing(owner) as connection:
            await require_standing(connection, credential)
            scopes = {row.id: row.scope for row in await tokens_of(connection, owner)}
            if (revoked := scopes.pop(token_id, None)) is None:
                raise Refusal(
                    ServiceCode.NOT_FOUND, "You have no token with that id. It may be revoked already."
                )
            if owner != OPERATOR and "full" not in scopes.values():
                detail = (
                    "This is your last `full` token. Make another first, or replace it: POST /v1/me/token."
                )
                raise Refusal(TokenCode.LAST_TOKEN, detail)
            await remove_token(connection, token_id)
            if revoked == "full":
                await remove_codes(connection, owner, "link")  # which that token may have made

    async def replace(self, credential: Credential, key: str | None) -> Credentials:
        player, minting = player_of(credential), Minting(credential.token, key, _REPLACE)
        async with self.directory.changing(player) as connection:
            if earlier := await minting.earlier(connection):
                token = earlier.token
            else:
                await require_standing(connection, credential)
                self.creations.spend(player)
                token = await minting.mint(connection, credential.holder, None)
                await remove_codes(connection, player, "link")
        return Credentials(player, await self.directory.name(player), token)

    async def replaced_with(self, old_token: str, key: str, address: str) -> Holder | None:
        """Whose the token was, if it was replaced under this key and that reply may not have arrived."""
        self.guesses.spend(address)
        earlier = await Minting(old_token, key, _REPLACE).earlier(self.database)
        return earlier.holder if earlier and not earlier.settled else None
