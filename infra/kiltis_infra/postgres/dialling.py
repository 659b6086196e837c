"""Opening the socket to one address of one host, with the TCP options and TLS that were asked for."""

import asyncio
import pwd
import socket
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from kiltis_infra.postgres.target import Host, Target
from kiltis_infra.postgres.tls import tls_context

_TLS_REQUEST = struct.pack("!ii", 8, 80877103)
_TCP_OPTIONS = {
    "keepalives_idle": "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE",
    "keepalives_interval": "TCP_KEEPINTVL",
    "keepalives_count": "TCP_KEEPCNT",
    "tcp_user_timeout": "TCP_USER_TIMEOUT",
}


class Address(NamedTuple):
    host: Host
    family: int
    place: Any


async def addresses_of(host: Host) -> list[Address]:
    if host.is_socket:
        path = host.name if ".s.PGSQL." in host.name else f"{host.name}/.s.PGSQL.{host.port}"
        return [Address(host, socket.AF_UNIX, "\0" + path[1:] if path.startswith("@") else path)]
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            host.address or host.name, host.port, type=socket.SOCK_STREAM
        )
    except UnicodeError:
        raise ConnectionError("that is not a host's name") from None
    return list(dict.fromkeys(Address(host, family, place) for family, *_, place in found))


async def dial(
    target: Target, address: Address, protocol: Callable[[], asyncio.Protocol], *, tls: bool
) -> asyncio.Transport:
    loop = asyncio.get_running_loop()
    line = socket.socket(address.family)
    try:
        line.setblocking(False)
        if not address.host.is_socket:
            _set_tcp_options(line, target.numbers)
        await loop.sock_connect(line, address.place)
        if address.host.is_socket:
            _check_peer(line, target.parameters.get("requirepeer"))
            return (await loop.create_unix_connection(protocol, sock=line))[0]
        if not tls or not await _agrees_to_tls(line, target):
            return (await loop.create_connection(protocol, sock=line))[0]
        context = await asyncio.to_thread(tls_context, target)  # the system's roots take a while to read
        name = "" if target.parameters.get("sslsni") == "0" else address.host.name
        return (await loop.create_connection(protocol, sock=line, ssl=context, server_hostname=name))[0]
    except BaseException:
        line.close()
        raise


async def _agrees_to_tls(line: socket.socket, target: Target) -> bool:
    if target.parameters.get("sslnegotiation") == "direct":
        return True
    loop = asyncio.get_running_loop()
    await loop.sock_sendall(line, _TLS_REQUEST)
    answer = await loop.sock_recv(line, 1)  # no more, or text from before TLS could pass as protected
    if answer not in (b"S", b"N"):
        raise ConnectionError(
            "it did not answer as PostgreSQL does" if answer else "it closed the connection"
        )
    if answer == b"N" and target.sslmode not in ("allow", "prefer"):
        raise ConnectionError(f"it does not offer TLS, which sslmode={target.sslmode} needs")
    return answer == b"S"


def _set_tcp_options(line: socket.socket, numbers: dict[str, int]) -> None:
    line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, numbers.get("keepalives") != 0)
    for parameter, option in _TCP_OPTIONS.items():
        if numbers.get(parameter, 0) > 0 and hasattr(socket, option):
            try:
                line.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), numbers[parameter])
            except OSError:
                raise ConnectionError(f"{parameter} is more than this system allows") from None


def _check_peer(line: socket.socket, required: str | None) -> None:
    if required:
        _, user, _ = struct.unpack("iII", line.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        try:
            name = pwd.getpwuid(user).pw_name
        except KeyError:
            name = f"user {user}"
        if name != required:
            raise ConnectionError(f"it runs as {name}, which requirepeer does not allow")
