"""Where the operator lets webhooks go. A user's URL must not reach what only the server can."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

import idna
from msgspec import Struct

Address = IPv4Address | IPv6Address

_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z_][a-z0-9_-]{0,62}")
_IPV6_IN_USE = ip_network("2000::/3")
# Tunnels that lead to any IPv4 address, and ranges that older Pythons take for global.
_NOT_PUBLIC = [
    ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


class Hosts(Struct, frozen=True):
    names: frozenset[str] = frozenset()
    networks: tuple[IPv4Network | IPv6Network, ...] = ()
    public: bool = False

    @classmethod
    def of(cls, entries: Iterable[str]) -> "Hosts":
        """Raises ValueError for an entry that is no name, address or range."""
        names, networks = set(), []
        for entry in entries:
            try:
                networks.append(ip_network(entry.replace("[", "").replace("]", "")))
            except ValueError:
                names.add(_name(entry))
        return cls(frozenset(names - {"public"}), tuple(networks), "public" in names)

    @property
    def any(self) -> bool:
        return bool(self.names) or self.any_by_address

    @property
    def any_by_address(self) -> bool:
        return bool(self.networks) or self.public

    def lists(self, name: str) -> bool:
        """Such a name is trusted wherever it leads."""
        return name.lower().removesuffix(".") in self.names

    def allows(self, address: Address) -> bool:
        plain = (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address
        return any(plain in network for network in self.networks) or (self.public and _is_public(plain))


def _name(entry: str) -> str:
    name = entry.lower().removesuffix(".")
    try:
        name = name if name.isascii() else idna.encode(name).decode()
    except idna.IDNAError:
        name = ""
    if not _NAME.fullmatch(name):
        raise ValueError(
            f"{entry!r} is not a host's name, an address, a range such as 10.0.0.0/8, or the word public."
            " Give no scheme, port, path or wildcard."
        )
    return name


def _is_public(address: Address) -> bool:
    in_use = isinstance(address, IPv4Address) or address in _IPV6_IN_USE
    special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
    return in_use and address.is_global and not special
