"""The bot's account and its signing key, which a token file keeps from run to run."""

import fcntl
import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import click

from kiltis_domain.proof.hashing import digest
from kiltis_infra.errors import StartupError
from kiltis_infra.evidence.keys import Signer
from kiltis_infra.files.durability import sync_descriptor
from kiltis_infra.files.saved_json import whole_text
from kiltis_infra.files.secret_file import kept
from kiltis_service.client import Api, OnTrouble, Refused

# People save a token bare, in quotes, after "Bearer" or inside the reply that gave it.
_TOKEN = re.compile(r"\bkiltis_[A-Za-z0-9_-]{40,}")
_LARGEST_FILE = 2**16


class _InUse(click.ClickException):
    pass


class Accounts:
    """Where there is no token yet, the bot of `bot_file` signs up under `name`."""

    def __init__(
        self, service: Api, bot_file: Path, name: str | None, note: Callable[[str], None], trouble: OnTrouble
    ) -> None:
        self._service, self._patient = service, service.signed_in(None, trouble)
        self._bot_file, self._name = bot_file, name
        self._note, self._trouble = note, trouble

    @contextmanager
    def signed_in(self, file: Path | None) -> Iterator[tuple[Api, Signer]]:
        if not file and (given := os.environ.get("KILTIS_TOKEN")):
            yield self._client(_token_in(given, "KILTIS_TOKEN")), _passing_signer()
            return
        with self._from_file(file) if file else self._first_free() as account:
            yield account

    @contextmanager
    def _first_free(self) -> Iterator[tuple[Api, Signer]]:
        """A restarted bot finds its account again, and a copy that runs beside it gets another."""
        whose = digest("bot-account", self._service.url, ascii(self._bot_file.resolve()), ascii(self._name))
        for copy in count(1):
            with ExitStack() as stack:
                file = _own_folder() / f"{whose.hex()[:16]}-{copy}.token"
                try:
                    api, signer = stack.enter_context(self._from_file(file))
                    api.get("/v1/me", limit=1)
                except _InUse:
                    continue
                except Refused as refused:
                    # Another database may be at this address just now, so the token is left as it is.
                    if refused.code and refused.status == 401:
                        continue
                    raise
                yield api, signer
                return

    @contextmanager
    def _from_file(self, file: Path) -> Iterator[tuple[Api, Signer]]:
        with _token_file(file, self._sign_up) as token:
            yield self._client(token), _kept_signer(file.with_name(f"{file.name}.key"), self._note)

    def _sign_up(self) -> str:
        # With no account yet, silence more likely means a mistyped address than an outage.
        self._service.get("/v1/games")
        name = self._name or f"{self._bot_file.stem[:90]} {100 + secrets.randbelow(900)}"
        return str(self._patient.post("/v1/players", {"name": name})["token"])

    def _client(self, token: str) -> Api:
        self._patient.get("/v1/games")  # The token goes only to what answers as Kiltis does.
        return self._service.signed_in(token, self._trouble)


def _own_folder() -> Path:
    return Path(os.environ.get("KILTIS_BOT_DIR") or Path(click.get_app_dir("kiltis"), "bots"))


@contextmanager
def _token_file(file: Path, sign_up: Callable[[], str]) -> Iterator[str]:
    with ExitStack() as stack:
        try:
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.touch(0o600)
            held = stack.enter_context(file.open("rb"))
            # Two bots on one account would be one entrant, and race for its every move.
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not (saved := whole_text(held.read(_LARGEST_FILE)).strip()):
                file.chmod(0o600)
                with file.open("w") as written:
                    print(saved := sign_up(), file=written, flush=True)
                    sync_descriptor(written.fileno())
        except BlockingIOError:
            raise _InUse(f"Another bot is running with {file}. Give each its own.") from None
        except OSError as error:
            raise click.ClickException(
                f"Cannot use {file}: {error.strerror}. Give another --token-file."
            ) from None
        yield _token_in(saved, file)


def _token_in(text: str, where: object) -> str:
    found = set(_TOKEN.findall(text))
    if len(found) != 1:
        fault = "more than one token" if found else "no token, which is kiltis_ and 43 more characters"
        raise click.ClickException(f"{where} holds {fault}.")
    return str(found.pop())


def _kept_signer(file: Path, note: Callable[[str], None]) -> Signer:
    """The key does not derive from the token, because the service sees that."""
    try:
        secret = kept(file, secrets.token_hex(32))
    except StartupError as error:
        note(f"{error} The signing key lasts only for this run.")
        return _passing_signer()
    return Signer(secret, file)


def _passing_signer() -> Signer:
    return Signer(secrets.token_hex(32), None)
