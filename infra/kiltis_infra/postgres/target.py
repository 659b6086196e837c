"""What a connection string asks for. A parameter that guards the connection is honoured or refused."""

import getpass
import ipaddress
import os
import re
import socket
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, Self

from kiltis_infra.postgres.conninfo import (
    BadParameter,
    in_home,
    is_pairs,
    password_in_file,
    read_parameters,
    split_host,
)

AUTH_METHODS = frozenset({"none", "password", "md5", "gss", "sspi", "scram-sha-256", "oauth"})

_USUAL_SOCKETS = ("/run/postgresql", "/var/run/postgresql", "/tmp", "/private/tmp")
_TLS_VERSIONS = ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3")
# The values that Kiltis can honour. The rest of libpq's ask for what it cannot do, or for a standby.
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "sslnegotiation": ("postgres", "direct"),
    "sslcertmode": ("disable", "allow"),
    "sslsni": ("0", "1"),
    "ssl_min_protocol_version": _TLS_VERSIONS,
    "ssl_max_protocol_version": _TLS_VERSIONS,
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "gsslib": ("gssapi", "sspi"),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "off", "false", "no"),
    "target_session_attrs": ("any", "read-write", "primary", "prefer-standby"),
    "load_balance_hosts": ("disable", "random"),
}
_NUMBERS = (
    *("connect_timeout", "tcp_user_timeout"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
)
_TEXTS = (
    *("host", "hostaddr", "port", "dbname", "user", "password", "passfile", "service", "krbsrvname"),
    *("sslcert", "sslkey", "sslpassword", "sslrootcert", "sslcrl", "sslcrldir", "sslkeylogfile"),
    *("requirepeer", "require_auth", "fallback_application_name"),
)
_WITHOUT_EFFECT = ("client_encoding", "sslcompression", "max_protocol_version")
_OWN = frozenset({*_CHOICES, *_NUMBERS, *_TEXTS, *_WITHOUT_EFFECT})
_KEYWORDS = _OWN | {"application_name", "options"}
# In a URL, any other name is a setting for the server, which sees it only after the password has been sent.
_NO_SETTING = re.compile(r"(ssl|tls|gss|oauth_|scram_\w+_key|channel_?bind|require)[a-z_]*", re.I)


class Host(NamedTuple):
    name: str
    """What the certificate must say, or a socket's directory."""
    address: str
    """Where to connect instead of looking the name up, if anywhere."""
    port: int

    @property
    def is_socket(self) -> bool:
        return not self.address and self.name.startswith(("/", "@"))

    def __str__(self) -> str:
        return f"[{self.name}]:{self.port}" if ":" in self.name else f"{self.name}:{self.port}"


@dataclass(frozen=True)
class Target:
    hosts: tuple[Host, ...]
    user: str
    database: str
    sslmode: str
    auth_methods: frozenset[str]
    numbers: dict[str, int]
    settings: dict[str, str] = field(repr=False)
    parameters: dict[str, str] = field(repr=False)

    @classmethod
    def read(cls, text: str) -> Self:
        given = read_parameters(text)
        _check_choices(given)
        settings = {name: value for name, value in given.items() if name not in _OWN}
        for name in filter(_NO_SETTING.fullmatch, settings):
            raise BadParameter(f"Kiltis does not support the parameter {name}")
        if is_pairs(text):
            _check_keywords(given)
        if "fallback_application_name" in given:
            settings.setdefault("application_name", given["fallback_application_name"])
        user = given.get("user") or _own_name()
        numbers = {name: _number(name, given[name]) for name in _NUMBERS if name in given}
        database, methods = given.get("dbname", user), _auth_methods(given.get("require_auth"))
        return cls(_hosts(given), user, database, _sslmode(given), methods, numbers, settings, given)

    def password_for(self, host: Host) -> str:
        file = Path(self.parameters.get("passfile") or in_home(".pgpass"))
        wanted = (str(host.port), self.database, self.user)
        return (
            self.parameters.get("password")
            or password_in_file(file, host.name, *wanted)
            or (password_in_file(file, "localhost", *wanted) if host.is_socket else "")
        )


def keyword_like(name: str) -> str | None:
    """The keyword that an unknown name may be a misspelling of."""
    if name in _KEYWORDS or name.startswith("tcp_keepalives_"):  # the server's own
        return None
    return next(iter(get_close_matches(name.lower(), _KEYWORDS, cutoff=0.75)), None)


def _check_keywords(given: dict[str, str]) -> None:
    for name in sorted(given.keys() - _KEYWORDS):
        if meant := keyword_like(name):
            raise BadParameter(f"it has the unknown keyword {name}, perhaps for {meant}")
        # It may be the rest of a password with a space in it.
        which = (
            "an unknown keyword"
            if given.keys() & {"password", "sslpassword"}
            else f"the unknown keyword {name}"
        )
        raise BadParameter(
            f"it has {which}. Quote a value that has a space, and give a setting as options='-c NAME=VALUE'"
        )


def _check_choices(given: dict[str, str]) -> None:
    for name, choices in _CHOICES.items():
        if name in given:
            given[name] = given[name].replace("_", "-" if name == "sslmode" else ".")  # verify_full, TLSv1_2
            if given[name] not in choices:
                listed = " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
                raise BadParameter(f"Kiltis supports {name} only as {listed}")
    if "requirepeer" in given and not hasattr(socket, "SO_PEERCRED"):
        raise BadParameter("Kiltis supports requirepeer only on Linux")


def _sslmode(given: dict[str, str]) -> str:
    system_roots = given.get("sslrootcert") == "system"
    mode = given.get("sslmode", "verify-full" if system_roots else "prefer")
    if system_roots and mode != "verify-full":
        raise BadParameter("sslrootcert=system needs sslmode=verify-full")
    if given.get("sslnegotiation") == "direct" and mode in ("disable", "allow", "prefer"):
        raise BadParameter("sslnegotiation=direct needs sslmode=require or stronger")
    if given.get("sslsni") == "0" and mode == "verify-full":
        raise BadParameter("Kiltis does not support sslsni=0 with sslmode=verify-full")
    return mode


def _auth_methods(required: str | None) -> frozenset[str]:
    if not required:
        return AUTH_METHODS
    listed = required.split(",")
    methods = frozenset(each.removeprefix("!") for each in listed)
    if not methods <= AUTH_METHODS or len({each.startswith("!") for each in listed}) > 1:
        known = ", ".join(sorted(AUTH_METHODS))
        raise BadParameter(f"require_auth must list some of {known}, with ! before all of them or none")
    return AUTH_METHODS - methods if required.startswith("!") else methods


def _hosts(given: dict[str, str]) -> tuple[Host, ...]:
    names, addresses, ports = (given.get(name, "").split(",") for name in ("host", "hostaddr", "port"))
    count = len(names if "host" in given else addresses)
    names = names if "host" in given else [""] * count
    addresses = addresses if "hostaddr" in given else [""] * count
    ports = ports * count if len(ports) == 1 else ports
    if not len(names) == len(addresses) == len(ports):
        raise BadParameter("its lists of host, hostaddr and port differ in length")
    hosts: list[Host] = []
    for place, address, port in zip(names, addresses, ports, strict=True):
        has_port = place.startswith("[") or (place.count(":") == 1 and not place.startswith("/"))
        name, own_port = split_host(place) if has_port else (place, "")
        number = _number("port", own_port or port or "5432")
        if not 0 < number < 2**16:
            raise BadParameter("port must be from 1 to 65535")
        _check_address(address)
        hosts.append(Host(name or address or _local_server(number), address, number))
    return tuple(hosts)


def _local_server(port: int) -> str:
    sockets = (each for each in _USUAL_SOCKETS if os.access(f"{each}/.s.PGSQL.{port}", os.W_OK))
    return next(sockets, "localhost")


def _check_address(address: str) -> None:
    try:
        ipaddress.ip_address(address or "::")
    except ValueError:
        raise BadParameter("hostaddr must be an IP address") from None


def _number(name: str, value: str) -> int:
    if not re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", value):
        raise BadParameter(f"{name} must be a whole number")
    return int(value)


def _own_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise BadParameter("it names no user") from None
