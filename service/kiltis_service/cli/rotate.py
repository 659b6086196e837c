"""`kiltis rotate`"""

from pathlib import Path

import click

from kiltis_infra.errors import StartupError
from kiltis_infra.evidence.keys import KeyDirectory
from kiltis_service.cli.storage import data_dir_option


@click.command()
@click.argument("secret", type=click.Choice(["signing-key", "operator-token"]))
@data_dir_option
def rotate(secret: str, data_dir: Path) -> None:
    """Replace the signing key or the operator's token.

    Each node takes the new one when it restarts. Old public keys stay published, so old records still verify.
    """
    keys = KeyDirectory(data_dir)
    file = keys.signing_key_file if secret == "signing-key" else keys.operator_token_file
    if not file.exists():
        raise StartupError(f"There is no {file} to replace. Give the service's --data-dir.")
    if secret == "signing-key":
        click.echo(f"The new public key is {keys.rotate_signing_key().public_key.hex()}.")
    else:
        keys.rotate_operator_token()
        click.echo("What the old token made stays. If it leaked, check GET /v1/tokens and GET /v1/webhooks.")
    click.echo(f"Wrote {file}. Copy it to nodes that do not share it, and restart each node.")
