"""`kiltis openapi`"""

import click


@click.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from kiltis_service.api.controllers import api_document  # slow to import, and `--help` can do without

    click.echo(api_document(), nl=False)
