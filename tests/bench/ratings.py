"""What ratings cost as they grow: a new result, a page of a list, and rating everything again.

python -m tests.bench.ratings
"""

import asyncio
import random
from datetime import UTC, datetime, timedelta
from statistics import median
from time import perf_counter

from kiltis_domain.tournament.rated import RatedTable
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.migrate import migrate
from kiltis_infra.read_models.rated_tables import change_rated_tables, set_rated_tables
from kiltis_infra.read_models.rating_store import RatingStore
from kiltis_service.ratings.service import Ratings
from tests.support.postgres import fresh_database, postgres_server

GAME = "insinooriksi"
TABLES_PER_TOURNAMENT = 100


async def seconds(work):
    start = perf_counter()
    await work
    return perf_counter() - start


async def longest_stall(stalls):
    while True:
        stalls.append(await seconds(asyncio.sleep(0.001)))


async def measure(database, size):
    """With `size` tables of four, drawn from as many players."""
    ratings, chance = Ratings(RatingStore(database)), random.Random(0)

    def table(number):
        ranks = {f"p_{player}": rank for rank, player in enumerate(chance.sample(range(size), 4))}
        ended_at = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
        return RatedTable(round=1, table=number, game=GAME, ended_at=ended_at, ranks=ranks)

    async def report(tournament, tables):
        async with database.transaction() as connection:
            await set_rated_tables(connection, tournament, tables)

    async def report_and_rate(tournament, new):
        async with database.transaction() as connection:
            await change_rated_tables(connection, tournament, {(new.round, new.table): new}, listed=True)
        await ratings.advance(GAME)

    for first in range(0, size, TABLES_PER_TOURNAMENT):
        await report(f"t_{first}", [table(first + each) for each in range(TABLES_PER_TOURNAMENT)])
    stalls = []
    watching = asyncio.create_task(longest_stall(stalls))
    whole = await seconds(ratings.rebuild())
    watching.cancel()
    await database.execute("ANALYZE")
    new = []
    for number in range(size, size + 21):
        new.append(await seconds(report_and_rate(f"t_{first}", table(number))))
    leaders = [await seconds(ratings.store.leaders(GAME, (0, ""), 100)) for _ in range(21)]
    histories = [await seconds(ratings.store.history(f"p_{each}", None, None, 100)) for each in range(21)]
    return {
        "a new result, stored and rated": median(new),
        "100 from the leaderboard's middle": median(leaders),
        "a player's history": median(histories),
        "a rebuild, per 1,000 tables": whole / size * 1000,
        "the event loop's longest stall in it": max(stalls),
    }


async def measured(url, size):
    await migrate(url)
    async with Database.open(url, size=2) as database:
        return await measure(database, size)


if __name__ == "__main__":
    runs = []
    with postgres_server() as server:
        for count in (1000, 100_000):
            with fresh_database(server) as database_url:
                runs.append(asyncio.run(measured(database_url, count)))
    print(f"{'ms':38}{'1,000':>9}{'100,000':>9}{'ratio':>7}")
    for name, small in runs[0].items():
        print(f"{name:38}{1000 * small:9.1f}{1000 * runs[1][name]:9.1f}{runs[1][name] / small:7.1f}")
