"""Only what is wrong with a stream sets it aside, and never the trouble of the node that reads it."""

from dataclasses import replace

import pytest

from tests.infra.store.test_write_path import Jar, two_nodes


@pytest.mark.parametrize("step", ["initial", "evolve", "deck_of"])
def test_a_sound_stream_outlasts_a_failure_of_its_reader(run, monkeypatch, step):
    # The second stands for a query that the database refuses, such as for a lock that it has waited for.
    error = RuntimeError if step == "deck_of" else MemoryError

    def failing(*arguments):
        raise error

    async def scenario(database):
        one, other = await two_nodes(database)
        await one.send("j", 5, None)
        with monkeypatch.context() as patch, pytest.raises(error):  # noqa: PT012
            if step == "deck_of":
                patch.setattr(Jar, step, failing)
            else:
                patch.setattr(Jar, "decider", replace(Jar.decider, **{step: failing}))
            await other.cache.load("j")

        assert await database.fetch("SELECT FROM damaged_streams") == []
        assert (await other.cache.load("j")).state == 5

    run(scenario)
