import asyncio
import time

import pytest

from kiltis_service.live.latest import Latest


class Source:
    """Stands where a log would, and counts what is built from it."""

    def __init__(self):
        self.latest, self.version, self.built = Latest(), 1, []

    async def build(self):
        self.built.append(version := self.version)
        await asyncio.sleep(0.01)
        if version == 13:
            raise LookupError
        return version

    def ask(self, since=None):
        return asyncio.create_task(self.latest.of(self, lambda: self.version, self.build, since))


def test_a_crowd_shares_each_build_and_nobody_gets_less_than_the_present():
    async def crowd():
        source, asking, began = Source(), [], time.monotonic()
        for source.version in (1, 2, 3):
            asking += [source.ask() for _ in range(100)]
            await asyncio.sleep(0)
            await asyncio.sleep(0)  # The first build has now begun.
        assert await asyncio.gather(*asking) == [1] * 100 + [3] * 200
        assert (await source.ask(), source.built) == (3, [1, 3])

        source.version = 13
        assert await source.ask(since=began) == 3
        for _ in range(2):
            with pytest.raises(LookupError):
                await source.ask()
        assert source.built == [1, 3, 13, 13]

    asyncio.run(crowd())
