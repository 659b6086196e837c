"""Those who follow the feed through the faults: by pages, by a stream, and by a webhook."""

import asyncio
from contextlib import aclosing
from urllib.parse import urlencode

from standardwebhooks import Webhook

SECONDS_BETWEEN_LOOKS = 0.2


class Subscriber:
    """`told` has what it was given of the notices that `query` selects."""

    def __init__(self, caller, **query):
        self.caller, self.query, self.told = caller, query, []

    def __str__(self):
        return f"{type(self).__name__} of {urlencode(self.query, safe=',')}"


class PageReader(Subscriber):
    async def listen(self):
        after = {}
        while True:
            page = await self.caller.get(f"/v1/feed?{urlencode(self.query | after | {'limit': 20})}")
            self.told += page["notices"]
            after = {"after": page["cursor"]}
            if not page["next"]:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


class StreamReader(Subscriber):
    async def listen(self):
        async with aclosing(self.caller.follow(f"/v1/feed/stream?{urlencode(self.query)}", None)) as notices:
            async for notice in notices:
                self.told.append(notice)


class WebhookReader(Subscriber):
    """It drops repeats by their id, as a receiver should, and nothing else."""

    def __init__(self, caller, receiver, **query):
        super().__init__(caller, **query)
        self.receiver = receiver

    async def listen(self):
        verify, requests, seen = Webhook(self.receiver.hook["secret"]).verify, self.receiver.requests, {}
        counts = self.caller.ledger.counts
        while True:
            # As they come, since a signature holds for five minutes only.
            while requests:
                request = requests.pop(0)
                notice = verify(request.body, request.headers)
                assert notice["id"] == request.headers["webhook-id"]
                if request.status >= 300:
                    counts["webhook deliveries refused"] += 1
                elif notice["id"] in seen:
                    assert notice == seen[notice["id"]]
                    counts["webhook deliveries repeated"] += 1
                else:
                    seen[notice["id"]] = notice
                    self.told.append(notice)
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
