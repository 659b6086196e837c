"""How one node is configured."""

from pathlib import Path

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True):
    data_dir: Path
    database_url: str
    direct_database_url: str | None = None
    signing_key: str | None = None
    operator_token: str | None = None
    telegram_secret: str | None = None
    cors_origins: tuple[str, ...] = ("*",)
    trusted_proxies: str = "127.0.0.1"
    webhook_hosts: tuple[str, ...] = ()
    sign_up_open: bool = True
    log_level: str = "info"
