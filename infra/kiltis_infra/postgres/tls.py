"""The TLS context that a connection string's ssl* parameters describe."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from kiltis_infra.postgres.conninfo import in_home
from kiltis_infra.postgres.target import Target


def tls_context(target: Target) -> ssl.SSLContext:
    """Reads the files each time, so that a renewed certificate needs no restart."""
    given = target.parameters
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_alpn_protocols(["postgresql"])
    context.check_hostname = target.sslmode == "verify-full"
    context.minimum_version = _version(given.get("ssl_min_protocol_version", "TLSv1.2"))
    if newest := given.get("ssl_max_protocol_version"):
        context.maximum_version = _version(newest)
    if key_log := given.get("sslkeylogfile"):
        with _using("sslkeylogfile", key_log):
            context.keylog_filename = key_log

    roots = _file(target, "sslrootcert", "root.crt")
    if target.sslmode.startswith("verify") or (target.sslmode == "require" and roots):
        _trust(context, target, roots)
    else:
        context.verify_mode = ssl.CERT_NONE

    if given.get("sslcertmode") != "disable" and (certificate := _file(target, "sslcert", "postgresql.crt")):
        key = _file(target, "sslkey", "postgresql.key")
        with _using("sslcert", f"{certificate} with sslkey {key or certificate}"):
            context.load_cert_chain(certificate, key, lambda: given.get("sslpassword", ""))
    return context


def _trust(context: ssl.SSLContext, target: Target, roots: str | None) -> None:
    if not roots:
        raise ConnectionError(
            f"sslmode={target.sslmode} needs sslrootcert=FILE or ~/.postgresql/root.crt. "
            "To trust this machine's authorities, use sslmode=verify-full&sslrootcert=system"
        )
    with _using("sslrootcert", roots):
        if roots == "system":
            context.set_default_verify_paths()
        else:
            context.load_verify_locations(roots)
    revoked, directory = _file(target, "sslcrl", "root.crl"), target.parameters.get("sslcrldir")
    if revoked or directory:
        with _using("sslcrl", revoked or directory):
            context.load_verify_locations(revoked, directory)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN


def _file(target: Target, parameter: str, usual_name: str) -> str | None:
    usual = str(in_home(f".postgresql/{usual_name}"))
    return target.parameters.get(parameter) or (usual if os.access(usual, os.F_OK) else None)


def _version(name: str) -> ssl.TLSVersion:
    return ssl.TLSVersion[name.replace(".", "_")]


@contextmanager
def _using(parameter: str, file: str | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (
            "not PEM, or the wrong key or sslpassword" if isinstance(error, ssl.SSLError) else error.strerror
        )
        raise ConnectionError(f"cannot use {parameter} {file}: {cause}") from None
