import asyncio
import random
from datetime import UTC, datetime, timedelta

import pytest
from openskill.models import BradleyTerryPart

from kiltis_domain.tournament.rated import RatedTable
from kiltis_infra.postgres.database import Database
from kiltis_infra.postgres.migrate import migrate
from kiltis_infra.read_models import rating_store
from kiltis_infra.read_models.rated_tables import RATINGS_OUTDATED, change_rated_tables, set_rated_tables
from kiltis_infra.read_models.rating_store import RatingStore
from kiltis_infra.store.outbox import Outbox
from kiltis_service.live.outbox_relay import OutboxRelay
from kiltis_service.ratings.service import Ratings

GAME = "insinooriksi"
EVENING = datetime(2026, 4, 30, 18, tzinfo=UTC)


def table(number, minute, **ranks):
    return RatedTable(
        round=1, table=number, game=GAME, ended_at=EVENING + timedelta(minutes=minute), ranks=ranks
    )


class Rater:
    """One node's share of the work."""

    def __init__(self, database):
        self.database = database
        self.ratings = Ratings(RatingStore(database))
        self.deliver = OutboxRelay(Outbox(database), {RATINGS_OUTDATED: self.ratings.advance}).deliver_due

    async def set(self, tournament, tables, **options):
        async with self.database.transaction() as connection:
            await set_rated_tables(connection, tournament, tables, **options)

    async def leaders(self):
        return dict(await self.ratings.store.leaders(GAME, None, 1000))

    async def everything(self):
        return [
            await self.database.fetch(f"SELECT * FROM {name} ORDER BY 1, 2, 3, 4")
            for name in ("ratings", "rating_history")
        ]


@pytest.fixture
def run(database_url):
    async def with_two_nodes(scenario):
        await migrate(database_url)
        async with Database.open(database_url, size=4) as database:
            await scenario(Rater(database), Rater(database))

    return lambda scenario: asyncio.run(with_two_nodes(scenario))


def test_tables_are_rated_by_openskill_in_the_order_that_they_ended(run):
    model = BradleyTerryPart()
    [a], [b], [c] = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 2])
    [a], [c] = model.rate([[a], [c]], ranks=[2, 1])

    async def scenario(node, _):
        await node.set("t_later", [table(1, 30, a=4, c=2)], listed=False)
        await node.deliver()
        await node.set("t_earlier", [table(1, 10, a=1, b=2, c=2)])
        await node.deliver()
        figures = {
            player: (each.mu, each.sigma, each.tables) for player, each in (await node.leaders()).items()
        }
        assert figures == {"a": (a.mu, a.sigma, 2), "b": (b.mu, b.sigma, 1), "c": (c.mu, c.sigma, 2)}
        history = await node.ratings.store.history("a", None, None, 10)
        assert [(row.tournament, row.rank, row.players) for row in history] == [
            (None, 2, 2),
            ("t_earlier", 1, 3),
        ]
        assert sum(row.change for row in history) == history[0].rating == round(1000 * a.ordinal())

    run(scenario)


def test_only_what_changed_is_written(run):
    async def scenario(node, _):
        async def versions():
            rows = "SELECT xmin::text FROM rated_tables UNION ALL SELECT xmin::text FROM rating_history"
            return [row[0] for row in await node.database.fetch(rows)]

        first = table(1, 10, a=1, b=2)
        await node.set("t", [first])
        await node.deliver()
        before = await versions()
        await node.set("t", [table(1, 10, b=2, a=1)])
        assert await node.database.fetchval("SELECT count(*) FROM outbox") == 0
        await node.set("t", [first, table(2, 20, a=1, b=2)])
        await node.deliver()
        assert [each for each in await versions() if each in before] == before

    run(scenario)


def test_a_change_touches_only_the_tables_that_it_names(run):
    async def scenario(node, _):
        await node.set("t", [table(1, 10, a=1, b=2), table(2, 20, c=1, d=2), table(3, 30, e=1, f=2)])
        await node.deliver()
        changes = {(1, 2): None, (1, 3): table(3, 30, e=2, f=1), (1, 4): table(4, 40, g=1, h=2)}
        async with node.database.transaction() as connection:
            await change_rated_tables(connection, "t", changes, listed=True)
        await node.deliver()
        assert "".join(await node.leaders()) == "gfaheb"

    run(scenario)


def test_a_history_never_shows_a_correction_without_its_figures(run):
    async def scenario(node, _):
        await node.set("t", [table(1, 10, a=1, b=2)])
        await node.deliver()
        before = await node.ratings.store.history("a", GAME, None, 10)
        for corrected in ([table(1, 10, a=3, b=2, c=1)], []):
            await node.set("t", corrected)
            assert await node.ratings.store.history("a", GAME, None, 10) == before

    run(scenario)


def test_setting_the_tables_again_mends_every_column(run):
    async def scenario(node, _):
        tables = [table(1, 10, a=1, b=2)]
        await node.set("t", tables)
        sound = await node.database.fetch("SELECT * FROM rated_tables")
        await node.database.execute(
            "UPDATE rated_tables SET tournament = 'x', round = 9, number = 9, match = 'x', listed = false,"
            " game = 'x', ended_at = now(), players = '{}', ranks = '{}', predecessors = '{}'"
        )
        await node.set("t", tables)
        assert await node.database.fetch("SELECT * FROM rated_tables") == sound

    run(scenario)


def test_a_player_whose_only_table_is_voided_is_unrated(run):
    async def scenario(node, _):
        await node.set("t", [table(1, 10, a=1, b=2)])
        await node.deliver()
        assert list(await node.leaders()) == ["a", "b"]
        await node.set("t", [])
        await node.deliver()
        assert await node.everything() == [[], []]

    run(scenario)


def test_corrections_racing_two_nodes_end_in_exactly_the_figures_of_a_rebuild(run, monkeypatch):
    async def correct(node, tournament):
        chance, tables = random.Random(tournament), {}
        for _ in range(40):
            number = chance.randrange(12)
            ranks = {
                player: chance.randint(1, 3) for player in chance.sample("abcdefghij", chance.randint(2, 5))
            }
            tables[number] = table(number, chance.randrange(8), **ranks)
            tables.pop(chance.randrange(40), None)
            await node.set(tournament, tables.values())
            await node.deliver()

    async def scenario(one, other):
        monkeypatch.setattr(rating_store, "TABLES_PER_BATCH", 4)
        await asyncio.gather(correct(one, "t_1"), correct(other, "t_2"))
        piecemeal = await one.everything()
        assert len(piecemeal[1]) > 40
        monkeypatch.undo()
        await one.database.execute("DELETE FROM rating_history")
        await one.database.execute("UPDATE ratings SET player = player || '?'")
        await one.ratings.rebuild()
        assert await one.everything() == piecemeal

    run(scenario)
