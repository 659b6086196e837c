"""Holding a server's way of asking for the password to `channel_binding` and `require_auth`.

asyncpg knows neither, so this stands in front of it until the server has accepted the login.
"""

import asyncio
import struct
from typing import cast

from scramp import ScramClient, ScramException  # type: ignore[import-untyped]

from kiltis_infra.postgres.target import Target

_OK, _SASL, _SASL_CONTINUE, _SASL_FINAL = 0, 10, 11, 12
_METHODS = {3: "password", 5: "md5", 7: "gss", 9: "sspi", _SASL: "scram-sha-256"}
_BOUND_SCRAM = b"SCRAM-SHA-256-PLUS"
_HEAD = struct.Struct("!cI")
_LONGEST_MESSAGE = 100_000


class Handshake(asyncio.Protocol):
    def __init__(self, session: asyncio.Protocol, target: Target, password: str) -> None:
        self._session, self._target, self._password = session, target, password
        self._binding = target.parameters.get("channel_binding", "disable")
        self._unread = b""
        self._method = "none"
        self._scram: ScramClient | None = None
        self._scram_finished = False
        self.refusal: ConnectionError | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._session.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._session.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        if self.refusal:
            return
        self._unread += data
        try:
            self._read_messages()
        except ConnectionError as error:
            self.refusal = error
        except (ScramException, ValueError) as error:
            self.refusal = ConnectionError(f"SCRAM with channel_binding failed: {error}")
        if self.refusal:
            self._transport.abort()

    def _read_messages(self) -> None:
        while len(self._unread) >= _HEAD.size:
            kind, length = _HEAD.unpack_from(self._unread)
            if kind not in b"REvN" or not 8 <= length <= _LONGEST_MESSAGE:
                raise ConnectionError("it did not answer as PostgreSQL does")
            if len(self._unread) <= length:
                return
            message, self._unread = self._unread[: length + 1], self._unread[length + 1 :]
            step, body = int.from_bytes(message[5:9]), message[9:]
            if kind == b"R" and step == _OK:
                self._check_login()
                self._transport.set_protocol(self._session)
                self._session.data_received(message + self._unread)
                return
            if kind != b"R" or not self._answered(step, body):
                self._session.data_received(message)

    def _answered(self, step: int, body: bytes) -> bool:
        """Answers a step of SCRAM with binding. Any other is checked, and left to asyncpg."""
        if self._scram and step == _SASL_CONTINUE:
            self._scram.set_server_first(body.decode())
            self._send(self._scram.get_client_final().encode())
        elif self._scram and step == _SASL_FINAL:
            self._scram.set_server_final(body.decode())
            self._scram_finished = True
        elif step in _METHODS:
            self._begin(_METHODS[step], offers_binding=step == _SASL and _BOUND_SCRAM in body.split(b"\0"))
        elif self._scram or self._method == "none":
            raise ConnectionError("it asks for a way of logging in that Kiltis does not know")
        elif step == _SASL_FINAL:
            self._scram_finished = True  # asyncpg gives up if the server's proof is wrong
        return self._scram is not None

    def _begin(self, method: str, *, offers_binding: bool) -> None:
        if self._method != "none":
            raise ConnectionError("it asks for the password twice")
        if method not in self._target.auth_methods:
            raise ConnectionError(f"it asks for {method} authentication, which require_auth does not allow")
        self._method = method
        tls = self._transport.get_extra_info("ssl_object")
        if not (tls and offers_binding and self._binding != "disable"):
            self._check_unbound(f"it asks for {method} authentication {'over' if tls else 'without'} TLS")
        elif not self._password:
            raise ConnectionError("it asks for a password, and none is given")
        else:
            # PostgreSQL takes the user's name from the first message, and ignores this one.
            self._scram = ScramClient(
                [_BOUND_SCRAM.decode()], "-", self._password, ("tls-server-end-point", tls)
            )
            first = self._scram.get_client_first().encode()
            self._send(_BOUND_SCRAM + b"\0" + len(first).to_bytes(4) + first)

    def _check_login(self) -> None:
        if self._method == "none":
            self._check_unbound("it asks for no password")
            if "none" not in self._target.auth_methods:
                raise ConnectionError("it asks for no password, which require_auth does not allow")
        if self._method == _METHODS[_SASL] and not self._scram_finished:
            raise ConnectionError("it ended SCRAM without proving that it knows the password")

    def _check_unbound(self, what_happened: str) -> None:
        if self._binding == "require":
            raise ConnectionError(
                f"{what_happened}, with no channel binding, which channel_binding=require does not allow. "
                "If the server cannot bind, use sslmode=verify-full in its place"
            )

    def _send(self, body: bytes) -> None:
        self._transport.write(_HEAD.pack(b"p", len(body) + 4) + body)
