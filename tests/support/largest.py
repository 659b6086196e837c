"""The largest things that the limits allow."""

import random
from datetime import UTC, datetime

import asyncpg
import msgspec
from msgspec.structs import astuple, replace

from kiltis_domain.games.fuksimatrikkeli.built_in import built_in_deck
from kiltis_domain.games.fuksimatrikkeli.deck import CardEffect
from kiltis_domain.proof.chain import next_link, stored_link
from kiltis_domain.proof.signed import seal_message
from kiltis_domain.tournament import events
from kiltis_domain.tournament.values import EntrantPlacing
from kiltis_infra.evidence.keys import KeyDirectory
from kiltis_infra.store.rows import EventRow
from kiltis_service.ids import random_id
from tests.support.postgres import run_apart, sql


def largest_deck():
    """It has the longest ids and names. Every effect poaches, which of all effects makes the largest log."""
    small = built_in_deck()

    def repeated(entries, count, letter, **fields):
        return tuple(
            replace(entries[n % len(entries)], id=f"{letter}{n:031}", name=f"{letter}{n:099}", **fields)
            for n in range(count)
        )

    groups = repeated(small.groups, 100, "g", effect=CardEffect("poach"))
    fuksis = enumerate(repeated(small.fuksis, 400, "f"))
    return replace(
        small,
        restaurants=repeated(small.restaurants, 24, "r"),
        groups=groups,
        fuksis=tuple(replace(fuksi, group=groups[n % len(groups)].id) for n, fuksi in fuksis),
        effects=repeated(small.effects, 100, "e", effect=CardEffect("poach")),
    )


def longest_game(host):
    """The options for it, once the deck is uploaded."""
    deck = host.post("/v1/decks", msgspec.to_builtins(largest_deck()))["id"]
    return {"deck": deck, "deck_end": "reshuffle", "max_reshuffles": 10}


def store_rounds(node, desk, entrants, table_size, rounds):
    """Online rounds, signed straight into the database. Their matches are left out."""
    url, signer = node.database_url, KeyDirectory(node.data_dir).signer()
    ((seed,),) = sql(url, "SELECT seed FROM seeds WHERE stream = $1", desk.id)
    (head,) = sql(url, "SELECT body, hash FROM events WHERE stream = $1 ORDER BY seq DESC LIMIT 1", desk.id)

    def rows():
        link = stored_link(events.TOURNAMENT_EVENTS, seed, *head)
        for event in _rounds(desk.host.id, list(entrants), table_size, rounds):
            link = next_link(desk.id, seed, link, datetime.now(UTC), event)
            signed = signer.key_id, signer.sign(seal_message(desk.id, link.seq, link.hash))
            yield desk.id, *astuple(EventRow(link.seq, link.body, link.hash, None, None, *signed))

    async def copy():
        connection = await asyncpg.connect(url)
        columns = ["stream", *EventRow.__struct_fields__]
        await connection.copy_records_to_table("events", records=rows(), columns=columns)
        await connection.close()

    run_apart(copy())


def _rounds(host, entrants, table_size, rounds):
    chance, players = random.Random(0), {entrant: random_id("p_") for entrant in entrants}
    yield from (events.PlaceClaimed(player, entrant) for entrant, player in players.items())
    for number in range(1, rounds + 1):
        chance.shuffle(entrants)
        tables = tuple(zip(*[iter(entrants)] * table_size, strict=True))
        yield events.RoundPaired(host, number, False, 0, "00", tables, (), None, ())
        yield events.TournamentRoundStarted(host, number, "online", tuple(random_id("m_") for _ in tables))
        for table, seated in enumerate(tables, 1):
            scores = sorted(chance.sample(range(20, 100), len(seated)), reverse=True)
            yield events.MatchResultTaken(
                by="server",
                round=number,
                table=table,
                placings=tuple(
                    EntrantPlacing(each, rank, 1000 * score, 3, {"credits": score - 3, "motivation": 3})
                    for rank, (each, score) in enumerate(zip(seated, scores, strict=True), 1)
                ),
                players=tuple(players[each] for each in seated),
                ruled=False,
                ended_at=datetime.now(UTC),
                ruled_at=None,
            )
