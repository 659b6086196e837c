import asyncio

import pytest

from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.migrate import migrate


@pytest.fixture
def run(database_url):
    """Runs `async def scenario(database)` on an empty store."""

    async def on_a_store(scenario):
        await migrate(database_url)
        async with Database.open(database_url, size=6) as database:
            await scenario(database)

    return lambda scenario: asyncio.run(on_a_store(scenario))
