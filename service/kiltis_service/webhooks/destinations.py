"""From a webhook's URL to the addresses that it may be sent to."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from ipaddress import ip_address

import httpx

from kiltis_domain.refusal import Code, Ground, Refusal
from kiltis_service.codes import malformed
from kiltis_service.webhooks.hosts import Address, Hosts

_LOOKUP_SECONDS = 5
_LOOKUPS_AT_ONCE = 64


class DestinationCode(Code):
    HOST_NOT_ALLOWED = Ground.AGAINST_THE_RULES, "The operator does not let webhooks go to that host."
    HOST_NOT_FOUND = Ground.AGAINST_THE_RULES, "The URL's host has no address."


def read_url(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        host = url.host
    except (httpx.InvalidURL, ValueError) as error:
        raise malformed(f"`url` cannot be read: {str(error)[:200].rstrip('.')}.") from None
    if url.scheme not in ("http", "https") or not host or "%" in host:
        raise malformed("`url` must begin with http:// or https:// and a host.")
    if url.userinfo:
        raise malformed("`url` may hold no user name or password. The signature tells who sends.")
    if not 0 < (80 if url.port is None else url.port) < 2**16:
        raise malformed("The port in `url` must be from 1 to 65535.")
    return url


class Destinations:
    def __init__(self, hosts: Hosts) -> None:
        self.hosts = hosts
        # Its own threads: the event loop has four, and slow names would hold up connecting to the database.
        self._lookups = ThreadPoolExecutor(_LOOKUPS_AT_ONCE, "webhook-lookup")

    def close(self) -> None:
        self._lookups.shutdown(wait=False, cancel_futures=True)

    async def addresses(self, url: httpx.URL) -> list[Address]:
        """Connect to these and not to the name, which could lead elsewhere the next time it is looked up."""
        host = url.raw_host.decode()
        listed = self.hosts.lists(host)
        addresses = await self._looked_up(host) if listed or self.hosts.any_by_address else []
        if not (listed or (addresses and all(map(self.hosts.allows, addresses)))):
            detail = f"The host in `url`, {host}, is not one that the operator's --webhook-hosts allows."
            raise Refusal(DestinationCode.HOST_NOT_ALLOWED, detail)
        return addresses

    async def _looked_up(self, host: str) -> list[Address]:
        with suppress(ValueError):
            return [ip_address(host)]
        lookup = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
        try:
            async with asyncio.timeout(_LOOKUP_SECONDS):
                found = await asyncio.get_running_loop().run_in_executor(self._lookups, lookup)
        except (OSError, UnicodeError):
            raise Refusal(
                DestinationCode.HOST_NOT_FOUND, f"The host in `url`, {host}, is not found."
            ) from None
        return list(dict.fromkeys(ip_address(each[4][0]) for each in found))
