"""The bot's account and its signing key, which a token file keeps from run to run."""

import fcntl
import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from kiltis_infra.errors import StartupError
from kiltis_infra.evidence.keys import Signer
from kiltis_infra.files.saved_json import whole_text
from kiltis_infra.files.secret_file import kept
from kiltis_service.client import Api

# People save a token bare, in quotes, after "Bearer" or inside the reply that gave it.
_TOKEN = re.compile(r"\bkiltis_[A-Za-z0-9_-]{40,}")
_LARGEST_FILE = 2**16


@contextmanager
def account(
    file: Path | None, service: Api, name: str, note: Callable[[str], None]
) -> Iterator[tuple[str, Signer]]:
    """The token and the key. Where there is no token yet, the bot signs up under `name`."""

    def sign_up() -> str:
        return str(service.post("/v1/players", {"name": name})["token"])

    if file:
        with _token_file(file, sign_up) as token:
            yield token, _kept_signer(file.with_name(f"{file.name}.key"), note)
    elif given := os.environ.get("KILTIS_TOKEN"):
        yield _token_in(given, "KILTIS_TOKEN"), _passing_signer()
    else:
        note("Without --token-file, the account lasts only for this run.")
        yield sign_up(), _passing_signer()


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
                    os.fsync(written)
        except BlockingIOError:
            raise click.ClickException(f"Another bot is running with {file}. Give each its own.") from None
        except OSError as error:
            raise click.ClickException(f"Cannot use {file}: {error.strerror}.") from None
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
