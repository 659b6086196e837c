"""Appends of made-up events: the store never looks inside one."""

from kiltis_infra.store.rows import Append, EventRow, Projection


def append(stream, first_seq, *words, **projection):
    """An event's hash here is just its `seq`."""
    rows = [EventRow(seq, word.encode(), b"%d" % seq) for seq, word in enumerate(words, first_seq)]
    seed = b"seed of " + words[0].encode() if first_seq == 1 else None
    return Append(stream, rows, Projection(**projection), b"%d" % (first_seq - 1), seed)


async def words_in(store, stream):
    return [row.body.decode() for row in await store.read(stream)]


async def commits_of(database):
    """The streams and seqs that each transaction wrote, in order."""
    rows = await database.fetch(
        "SELECT array_agg(stream || seq ORDER BY stream, seq) FROM events"
        " GROUP BY xmin::text::bigint ORDER BY xmin::text::bigint"
    )
    return [row[0] for row in rows]
