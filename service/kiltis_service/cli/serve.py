"""`kiltis serve`"""

import shlex
import shutil
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from kiltis_infra.evidence.keys import KeyDirectory
from kiltis_service.cli.storage import opened_storage, option, storage_options
from kiltis_service.serving.listener import bind, network_urls, url_of
from kiltis_service.serving.workers import run_workers
from kiltis_service.settings import Settings
from kiltis_service.webhooks.hosts import Hosts


def _webhook_hosts(_context: click.Context, _option: click.Parameter, listed: str) -> tuple[str, ...]:
    entries = tuple(each for each in listed.replace(",", " ").split() if each.lower() not in ("none", "off"))
    try:
        Hosts.of(entries)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return entries


@click.command(context_settings={"show_default": True})
@option("--host", "The address to listen on; 0.0.0.0 lets other machines in.", default="127.0.0.1")
@option("--port", "0 takes any free port.", default=8000, type=click.IntRange(0, 65535))
@storage_options
@option("--workers", "Processes that serve.", default=1, type=click.IntRange(1, 256))
@option(
    "--cors-origins",
    "Origins whose pages may call the API, with commas between; `none` for none.",
    default="*",
)
@option("--trusted-proxies", "Addresses whose X-Forwarded-For is believed.", default="127.0.0.1")
@option(
    "--sign-up", "Whether anyone may become a player.", default="open", type=click.Choice(["open", "closed"])
)
@option(
    "--webhook-hosts",
    "Where webhooks may go: names, addresses or ranges, with commas between, or `public`. Else they are off.",
    default="",
    callback=_webhook_hosts,
)
@option(
    "--log-level",
    "`debug` logs every request, `info` those that fail.",
    default="info",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
)
def serve(
    host: str,
    port: int,
    workers: int,
    cors_origins: str,
    trusted_proxies: str,
    sign_up: str,
    webhook_hosts: tuple[str, ...],
    log_level: str,
    **storage: Any,
) -> None:
    """Migrate the database and serve the API and the pages."""
    from kiltis_service.logs import configure_logs  # slow to import, and `--help` can do without

    configure_logs(log_level)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), bind(host, port) as listener, opened_storage(**storage) as settings:
        origins = [origin.strip().rstrip("/") for origin in cors_origins.split(",")]
        settings = replace(
            settings,
            cors_origins=tuple(origin for origin in origins if origin not in ("", "none")),
            trusted_proxies=trusted_proxies,
            sign_up_open=sign_up == "open",
            webhook_hosts=webhook_hosts,
            log_level=log_level,
        )
        welcome = partial(_welcome, url_of(listener), network_urls(listener), settings)
        if workers > 1:
            run_workers(workers, settings, listener, welcome)
        else:
            from kiltis_service.serving.node import run_node  # slow to import, and `--help` can do without

            run_node(settings, listener, welcome)


def as_typed() -> str:
    """How to run this program from another terminal. After `./run`, `kiltis` is not on the path."""
    program = Path(sys.argv[0])
    if program.name != "kiltis":
        return f"{shlex.quote(sys.executable)} -m kiltis_service"
    on_path = shutil.which("kiltis")
    return "kiltis" if on_path and program.samefile(on_path) else shlex.quote(str(program.absolute()))


def _welcome(url: str, on_network: list[str], settings: Settings) -> None:
    for_phones = "".join(f"  On the network  {each}/\n" for each in on_network)
    token_file = KeyDirectory(settings.data_dir).operator_token_file
    click.echo(
        f"Kiltis is serving at {url}\n"
        f"  Play            {url}/\n{for_phones}"
        f"  API reference   {url}/docs\n"
        f"  Watch a match   {as_typed()} demo --url {url}\n"
        f"  Data            {settings.data_dir}\n"
        f"  Operator token  {'KILTIS_OPERATOR_TOKEN' if settings.operator_token else token_file}"
    )
