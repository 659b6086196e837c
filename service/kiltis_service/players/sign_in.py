"""Getting onto another device, or back into an account, with a code."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct

from kiltis_domain.proof.hashing import digest, keyed
from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_domain.typed_codes import bare, grouped, spelled
from kiltis_infra.personal.sign_in_codes import CodeKind, code_made_by, find_code, put_code, remove_codes
from kiltis_infra.personal.tokens import StoredSecret
from kiltis_infra.postgres.database import Database
from kiltis_service.credential import Credential
from kiltis_service.limits import Limits
from kiltis_service.live.idempotency import IdempotencyKey
from kiltis_service.players.accounts import Credentials, player_of
from kiltis_service.players.directory import Directory, require_standing
from kiltis_service.players.minting import SALT_BYTES, Minting, new_holder
from kiltis_service.text import Name, clean_name

LINK_CODE_SECONDS = 600

# Of five bits each. Neither the lengths nor the groups look like a tournament's invite.
_CHARACTERS: dict[CodeKind, int] = {"link": 10, "recovery": 25}
_GROUP = 5


class SignInCode(Code):
    INVALID_CODE = Ground.NOT_YOURS, "The link or recovery code is wrong, used, replaced or expired."


class LinkCode(Struct, frozen=True):
    """It signs in one device, for `expires_in` seconds."""

    code: str
    expires_at: datetime
    expires_in: int


class RecoveryCode(Struct, frozen=True):
    """It is shown this once, and signs in any number of times until it is replaced."""

    code: str


class SignIn(Struct, frozen=True, forbid_unknown_fields=True):
    """`name` is that of this device's token. In `code`, case, spaces and dashes do not matter."""

    code: Annotated[str, Meta(max_length=200, examples=["7KQ2M-9XD40"])]
    name: Name | None = None


@dataclass(frozen=True)
class SignIns:
    database: Database
    directory: Directory
    limits: Limits

    async def link_code(self, credential: Credential, key: str | None) -> LinkCode:
        life = timedelta(seconds=LINK_CODE_SECONDS)
        code, made_at = await self._new_code(credential, key, "link", life)
        return LinkCode(code, made_at + life, LINK_CODE_SECONDS)

    async def recovery_code(self, credential: Credential, key: str | None) -> RecoveryCode:
        code, _ = await self._new_code(credential, key, "recovery", None)
        return RecoveryCode(code)

    async def _new_code(
        self, credential: Credential, key: str | None, kind: CodeKind, life: timedelta | None
    ) -> tuple[str, datetime]:
        """A repeat gets the same code. A second one would leave the first reply's reader with a dead code."""

        def code_from(salt: bytes) -> str:
            return spelled(keyed(credential.token.encode(), "new-code", salt)[: _CHARACTERS[kind]])

        player, request_key = (
            player_of(credential),
            key and IdempotencyKey.of(credential.token, key, kind).hash,
        )
        async with self.directory.adding(player) as connection:
            await require_standing(connection, credential)
            if request_key and (earlier := await code_made_by(connection, player, kind, request_key)):
                return grouped(code_from(earlier[0]), _GROUP), earlier[1]
            self.limits.creations.spend(player)
            code = code_from(salt := secrets.token_bytes(SALT_BYTES))
            secret = (
                StoredSecret(_hashed(code), request_key, salt=salt)
                if request_key
                else StoredSecret(_hashed(code))
            )
            return grouped(code, _GROUP), await put_code(connection, player, kind, secret, life)

    async def sign_in(self, wanted: SignIn, key: str | None, address: str) -> Credentials:
        code, name = bare(wanted.code), wanted.name and clean_name(wanted.name)
        self.limits.sign_ins.spend(address)
        minting = Minting(code, key, name)
        # In this order: a link code is spent in the commit that makes its token.
        found, earlier = await find_code(self.database, _hashed(code)), await minting.earlier(self.database)
        if earlier and (found or not earlier.settled):
            player, token = earlier.holder.owner, earlier.token
        elif found:
            player, token = found[0], await self._redeem(code, *found, minting, name)
        else:
            raise _invalid(code)
        return Credentials(player, await self.directory.name(player), token)

    async def _redeem(
        self, code: str, player: str, kind: CodeKind, minting: Minting, name: str | None
    ) -> str:
        async with self.directory.adding(player) as connection:
            # Both again, now that it is our turn.
            if earlier := await minting.earlier(connection):
                return earlier.token
            if not await find_code(connection, _hashed(code)):
                raise _invalid(code)
            if kind == "link":
                await remove_codes(connection, player, kind)
            return await minting.mint(connection, new_holder(player, "full"), name)


def _hashed(code: str) -> bytes:
    return digest("sign-in-code", code)


def _invalid(code: str) -> Refusal:
    if len(code) == _CHARACTERS["link"]:
        detail = "That link code is wrong, used, expired or cancelled. Check it, or make a new one."
    elif len(code) == _CHARACTERS["recovery"]:
        detail = "That recovery code is wrong, or has been replaced by a newer one."
    else:
        link, recovery = _CHARACTERS.values()
        detail = (
            f"A link code has {link} characters and a recovery code {recovery}, but this has {len(code)}."
        )
    return Refusal(SignInCode.INVALID_CODE, detail)
