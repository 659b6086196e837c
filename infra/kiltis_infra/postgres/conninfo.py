"""Reading a connection string as libpq does: a URL or `name=value` pairs, a service, and PG* variables."""

import os
import re
from configparser import ConfigParser
from configparser import Error as BadIniFile
from pathlib import Path
from urllib.parse import unquote, unquote_plus

VARIABLES = {
    "application_name": "PGAPPNAME",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    "dbname": "PGDATABASE",
    **{
        name: "PG" + name.replace("_", "").upper()
        for name in (
            *("host", "hostaddr", "port", "user", "password", "passfile", "service", "options"),
            *("channel_binding", "require_auth", "requirepeer", "requiressl", "min_protocol_version"),
            *("sslmode", "sslnegotiation", "sslcert", "sslkey", "sslcertmode", "sslrootcert", "sslsni"),
            *("sslcrl", "sslcrldir", "ssl_min_protocol_version", "ssl_max_protocol_version"),
            *("gssencmode", "gsslib", "gssdelegation", "krbsrvname"),
            *("target_session_attrs", "load_balance_hosts"),
        )
    },
}

_FORM = "it is not of the form postgresql://USER:PASSWORD@HOST/NAME"
# An @ may be in a parameter, as in ?user=me@example. After any other ? it ends the password.
_PARAMETER = rf"\?(?:[^@/]*&)?(?:{'|'.join(VARIABLES)}|database|sslpassword)="
_URL = re.compile(
    rf"postgres(?:ql)?://(?:((?:(?!{_PARAMETER})[^@/])*)@)?([^/?]*)(?:/([^?]*))?(?:\?(.*))?", re.S | re.I
)
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:\[\]]*))(?::([0-9%]*))?")
_PAIR = re.compile(r"\s*([\w.]+)\s*=\s*(?:'((?:\\.|[^\\'])*)'|(?!')((?:\\.|[^\\\s])*))\s*", re.S)


class BadParameter(Exception):
    """The message may name a parameter, but holds no value, since that may be a piece of a password."""


def read_parameters(text: str) -> dict[str, str]:
    """What the text says comes first, then its service, then the environment."""
    text = text.strip()
    given = _tidy(_from_url(url) if (url := _URL.fullmatch(text)) else _from_pairs(text))
    if any("\0" in name + value for name, value in given.items()):
        raise BadParameter("it holds %00")
    inherited = _tidy({name: os.environ.get(variable, "") for name, variable in VARIABLES.items()})
    service = given.get("service") or inherited.get("service")
    return inherited | (_tidy(_from_service(service)) if service else {}) | given


def is_pairs(text: str) -> bool:
    return not _URL.fullmatch(text.strip())


def forget_variables() -> None:
    """They are meant for some other database, and must not reach the embedded one or its programs."""
    for variable in VARIABLES.values():
        os.environ.pop(variable, None)


def may_show_password(text: str) -> bool:
    """Whether a bare @, / or ? in the password may have spilt it into the host, port or name."""
    if not (url := _URL.fullmatch(text.strip())):
        return False
    user, hosts, name, query = url.groups("")
    return "@" in hosts + name or ("@" in query and ":" in (user or hosts) and "=" not in query.split("@")[0])


def password_in_file(file: Path, *wanted: str) -> str:
    """The first line of a .pgpass that is for this host, port, database and user."""
    try:
        private = not file.stat().st_mode & 0o077
        lines = file.read_text("utf-8", "replace").splitlines() if private else []
    except OSError:
        return ""
    for line in lines:
        if found := re.match(r"((?:\\.|[^\\:])*):" * 4 + r"(.*)", line.strip()):
            *fields, password = found.groups()
            if all(each == "*" or _unescape(each) == it for each, it in zip(fields, wanted, strict=True)):
                return _unescape(password)
    return ""


def in_home(name: str) -> Path:
    return Path(os.path.expanduser("~"), name)  # noqa: PTH111 (Path.home raises for a user without one)


def split_host(place: str) -> tuple[str, str]:
    if not (found := _HOST.fullmatch(place)):
        raise BadParameter(f"{_FORM}, where HOST may also be HOST:5432 or [IPV6]:5432")
    return found[1] or found[2], found[3] or ""


def _from_url(url: re.Match[str]) -> dict[str, str]:
    credentials, places, name, query = url.groups("")
    user, _, password = credentials.partition(":")
    hosts, ports = (",".join(each) for each in zip(*map(split_host, places.split(",")), strict=True))
    parts = {"user": user, "password": password, "host": hosts, "port": ports.strip(",") and ports}
    found = {key: unquote(value) for key, value in (parts | {"dbname": name}).items()}
    for pair in filter(None, query.split("&")):
        key, equals, value = map(unquote_plus, pair.partition("="))
        if not equals:
            raise BadParameter("a parameter has no = (in a value, write & as %26)")
        found[key] = value or found.get(key, "")
    return found


def _from_pairs(text: str) -> dict[str, str]:
    found, at = {}, 0
    while pair := _PAIR.match(text, at):
        found[pair[1]], at = _unescape(pair[2] or pair[3] or ""), pair.end()
    if not found or at < len(text):
        raise BadParameter(f"{_FORM} or host=HOST dbname=NAME")
    return found


def _from_service(service: str) -> dict[str, str]:
    own = Path(os.environ.get("PGSERVICEFILE") or in_home(".pg_service.conf"))
    shared = Path(os.environ.get("PGSYSCONFDIR") or "/etc/postgresql-common", "pg_service.conf")
    for file in (own, shared):
        services = ConfigParser(interpolation=None, strict=False, delimiters="=")
        try:
            services.read(file, "utf-8-sig")
        except (BadIniFile, UnicodeError):
            raise BadParameter(f"{file} is not a file of [service] and name=value lines") from None
        if services.has_section(service):
            return dict(services[service])
    raise BadParameter(f"its service is in neither {own} nor {shared}")


def _tidy(parameters: dict[str, str]) -> dict[str, str]:
    """Without empty values, and with other spellings put into the usual one."""
    found = {name: value for name, value in parameters.items() if value}
    if "database" in found:
        found.setdefault("dbname", found.pop("database"))
    if found.pop("requiressl", "").startswith("1"):
        found.setdefault("sslmode", "require")
    if found.get("ssl") == "true":
        del found["ssl"]
        found.setdefault("sslmode", "require")
    return found


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.S)
