"""From a connection string to a connection on which Kiltis can write."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any

import asyncpg

from kiltis_infra.errors import StartupError
from kiltis_infra.postgres.conninfo import BadParameter, may_show_password
from kiltis_infra.postgres.dialling import Address, addresses_of, dial
from kiltis_infra.postgres.failures import CANNOT_CONNECT, describe
from kiltis_infra.postgres.handshake import Handshake
from kiltis_infra.postgres.racing import first_to_answer
from kiltis_infra.postgres.target import Host, Target, keyword_like

if TYPE_CHECKING:
    _Connection = asyncpg.Connection[asyncpg.Record]
else:
    _Connection = asyncpg.Connection

CONNECT_SECONDS = 3
SECONDS_AT_STARTUP = 6

_TLS_TRIES = {"disable": (False,), "allow": (False, True), "prefer": (True, False)}
_ENCODE_THE_PASSWORD = "In a password, write @ as %40, / as %2F and ? as %3F"


class Refused(ConnectionError):
    """The server was reached, and will not have us."""


class Session(_Connection):
    twin: Callable[[], Awaitable["Session"]]
    """Opens another to the same address."""

    async def close(self, *, timeout: float | None = None) -> None:  # noqa: ASYNC109
        """Without waiting for a server that may be silent."""
        self.terminate()


class Connector:
    def __init__(
        self, url: str, *, setting: str = "--database-url", seconds: float = CONNECT_SECONDS
    ) -> None:
        self._discreet = may_show_password(url)
        try:
            self._target = Target.read(url)
        except BadParameter as error:
            cause = f"it has a stray @. {_ENCODE_THE_PASSWORD}" if self._discreet else error
            raise StartupError(f"Cannot use {setting}: {cause}.") from None
        self._balance = self._target.parameters.get("load_balance_hosts") == "random"
        self.seconds = max(self._target.numbers.get("connect_timeout", 0), 0) or seconds

    async def connect(
        self,
        prepare: Callable[[Session], Awaitable[None]] | None = None,
        **options: Any,
    ) -> Session:
        """To the first host that takes writes and passes `prepare`. ConnectionError says why none did."""

        async def to_address(address: Address) -> Session:
            session = await self._open(address, server_settings=self._target.settings, **options)
            try:
                if await session.fetchval("SHOW transaction_read_only") == "on":
                    raise Refused("it is read-only")
                if prepare:
                    await prepare(session)
            except BaseException:
                session.terminate()
                raise
            return session

        async def to_host(host: Host) -> Session:
            async with asyncio.timeout(self.seconds):
                found = await first_to_answer(await addresses_of(host), to_address, balance=self._balance)
            if isinstance(found, dict):
                raise _as_one(found.values())
            return found

        found = await first_to_answer(self._target.hosts, to_host, balance=self._balance)
        if not isinstance(found, dict):
            return found
        if self._discreet:
            raise ConnectionError(f"at its URL, which has a stray @. {_ENCODE_THE_PASSWORD}")
        causes = "; ".join(f"at {host}: {_cause(error)}" for host, error in found.items())
        if "password" in causes and " " in self._target.parameters.get("password", ""):
            causes += ". After the ? of a URL, + means a space, and %2B means +"
        kind = Refused if all(map(_is_refusal, found.values())) else ConnectionError
        raise kind(". ".join([causes, *self._advice_on_settings(causes)]))

    def _advice_on_settings(self, causes: str) -> Iterable[str]:
        """A misspelt keyword goes as a setting, and what it should have said may fail first."""
        for name in self._target.settings:
            if meant := keyword_like(name):
                yield f"The URL has {name}, perhaps for {meant}"
            elif f"unsupported startup parameter: {name}" in causes:
                yield f"The pooler does not pass {name} on: leave it out, and use ALTER ROLE for settings"
            elif f'"{name}"' in causes:
                yield f"Correct {name} in the URL, or take it out"

    async def _open(self, address: Address, **options: Any) -> Session:
        """With TLS and without, where sslmode leaves the choice."""
        tries = (False,) if address.host.is_socket else _TLS_TRIES.get(self._target.sslmode, (True,))
        errors = []
        for tls in tries:
            line = _Line(self._target, address, tls)
            try:
                session = await line.log_in(**options)
            except (
                ssl.SSLError,
                ConnectionResetError,
                asyncpg.InvalidAuthorizationSpecificationError,
                asyncpg.PostgresConnectionError,
            ) as error:
                errors.append(error)
                if tls and line.in_the_clear:
                    break
            else:
                session.twin = lambda: self._open(address, **options)
                return session
        raise _as_one(errors)


class _Line:
    """Stands in for the event loop, which is how asyncpg can be given a socket that we have opened.

    asyncpg asks for one to log in on, and later for one to cancel a statement on.
    """

    def __init__(self, target: Target, address: Address, tls: bool) -> None:
        self._loop = asyncio.get_running_loop()
        self._target, self._address, self._tls = target, address, tls
        self._password = target.password_for(address.host)
        self._handshake: Handshake | None = None
        self.in_the_clear = False

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(self._loop, name))
        return found

    async def log_in(self, **options: Any) -> Session:
        try:
            return await self._connect(**options)
        except CANNOT_CONNECT:
            if self._handshake and self._handshake.refusal:
                raise self._handshake.refusal from None
            raise

    async def _connect(self, **options: Any) -> Session:
        target, host = self._target, self._address.host
        session: Session = await asyncpg.connect(
            loop=self,  # type: ignore[call-overload]
            host="localhost" if host.is_socket else host.name,
            port=-1,  # If asyncpg ever dialled by itself, it must fail rather than go without TLS.
            ssl=False,
            direct_tls=False,
            target_session_attrs="any",
            timeout=None,
            connection_class=Session,
            user=target.user,
            password=self._password,
            database=target.database,
            krbsrvname=target.parameters.get("krbsrvname"),
            gsslib=target.parameters.get("gsslib"),
            **options,
        )
        return session

    async def create_connection(
        self, make_protocol: Callable[[], asyncio.Protocol], *_place: object
    ) -> tuple[asyncio.Transport, asyncio.Protocol]:
        protocol = make_protocol()
        handshake = self._handshake = Handshake(protocol, self._target, self._password)
        transport = await dial(self._target, self._address, lambda: handshake, tls=self._tls)
        self.in_the_clear = not transport.get_extra_info("ssl_object")
        return transport, protocol


def _cause(error: BaseException) -> str:
    if not isinstance(error, CANNOT_CONNECT):
        raise error
    return describe(error)


def _is_refusal(error: BaseException) -> bool:
    return isinstance(error, Refused) or bool(getattr(error, "severity", None))  # which only a server gives


def _as_one(errors: Collection[BaseException]) -> ConnectionError:
    """The failures of several ways to one host."""
    kind = Refused if any(map(_is_refusal, errors)) else ConnectionError
    return kind(", and ".join(dict.fromkeys(map(_cause, errors))))


async def connect_at_startup(url: str, setting: str = "--database-url") -> Session:
    """A lone connection, or one line on why there is none. The line never holds the password."""
    try:
        return await Connector(url, setting=setting, seconds=SECONDS_AT_STARTUP).connect(
            statement_cache_size=0
        )
    except ConnectionError as error:
        which = "" if setting == "--database-url" else f"of {setting} "
        verb = "use" if isinstance(error, Refused) else "reach"
        raise StartupError(f"Cannot {verb} the database {which}{error}.") from None
