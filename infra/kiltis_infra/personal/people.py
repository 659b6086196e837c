"""Players, and the names of players, entrants and tournaments."""

from collections.abc import Collection, Mapping

from kiltis_infra.postgres.database import Connection, Database


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def exists(self, player: str) -> bool:
        return await self._database.fetchrow("SELECT 1 FROM players WHERE id = $1", player) is not None

    async def closed(self, players: Collection[str]) -> set[str]:
        """Those who have no way left to sign in."""
        rows = await self._database.fetch(
            "SELECT given FROM unnest($1::text[]) given"
            " WHERE NOT EXISTS (SELECT FROM tokens WHERE owner = given)"
            " AND NOT EXISTS (SELECT FROM sign_in_codes WHERE player = given)",
            list(players),
        )
        return {row[0] for row in rows}

    async def names(self, ids: Collection[str]) -> dict[str, str]:
        rows = await self._database.fetch("SELECT id, name FROM names WHERE id = ANY ($1::text[])", list(ids))
        return {row["id"]: row["name"] for row in rows}


async def add_player(connection: Connection, player: str, name: str) -> None:
    await connection.execute(
        "WITH named AS (INSERT INTO names (id, name) VALUES ($1, $2)) INSERT INTO players (id) VALUES ($1)",
        player,
        name,
    )


async def lock_account(connection: Connection, owner: str) -> None:
    """Changes to one account take turns, so that a token on its way out cannot leave a successor."""
    await connection.execute("SELECT pg_advisory_xact_lock(hashtextextended('account ' || $1, 0))", owner)


async def set_names(connection: Connection, names: Mapping[str, str]) -> None:
    await connection.execute(
        "INSERT INTO names (id, name) SELECT * FROM unnest($1::text[], $2::text[])"
        " ON CONFLICT (id) DO UPDATE SET name = excluded.name",
        list(names),
        list(names.values()),
    )


async def erase_names(connection: Connection, ids: Collection[str]) -> None:
    await connection.execute("DELETE FROM names WHERE id = ANY ($1::text[])", list(ids))


async def outdate_cached_identities(connection: Connection) -> None:
    """Make every node drop the tokens and names that it remembers, at its next heartbeat."""
    await connection.execute("UPDATE heartbeat SET identity_epoch = identity_epoch + 1")
