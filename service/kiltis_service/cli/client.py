"""The service that a command plays against: one at a URL, or a temporary one."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from os import environ

import click
import httpx

from kiltis_service.client import Api


@contextmanager
def service_at(url: str | None) -> Iterator[Api]:
    """A spectator's client for the service at `url` or, with none, for a temporary one."""
    if url is None:
        with _temporary_service() as temporary, _http(temporary, trust_env=False) as http:
            yield Api(http)
    else:
        with _http(url if "://" in url else f"http://{url}", trust_env=True) as http:
            yield Api(http)


def _http(url: str, *, trust_env: bool) -> httpx.Client:
    try:
        return httpx.Client(base_url=url, timeout=httpx.Timeout(60, connect=10), trust_env=trust_env)
    except httpx.InvalidURL as error:
        raise click.ClickException(f"{url} is not a URL: {error}") from None


@contextmanager
def _temporary_service() -> Iterator[str]:
    click.echo("Starting a temporary service…", err=True)
    # None of the user's own settings: this must never touch their database.
    environment = {name: value for name, value in environ.items() if not name.startswith("KILTIS_")}
    environment |= {name: environ[name] for name in ("KILTIS_POSTGRES_BIN",) if name in environ}
    with tempfile.TemporaryDirectory(prefix="kiltis-") as directory:
        command = [sys.executable, "-m", "kiltis_service", "serve", "--port", "0", "--data-dir", directory]
        with subprocess.Popen(
            [*command, "--log-level", "error"], env=environment, stdout=subprocess.PIPE, text=True
        ) as service:
            try:
                url = re.search(r"http://\S+", service.stdout.readline() if service.stdout else "")
                if url is None:
                    raise click.ClickException("The temporary service did not start. Its error is above.")
                yield url.group()
            finally:
                service.terminate()
