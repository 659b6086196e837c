"""Letting the service's own clock put a seat away."""

from tests.support.client import eventually


def until_away(match, host, seat):
    """The host answers each prompt at once, and at the end pauses, so that the clock plays no further."""

    def is_away():
        view = host.match(match)
        assert not view["ended_at"], "the match ended with the seat still there"
        if view["prompt"] and not view["seats"][seat]["away"]:
            host.attempt(match, "move", prompt=view["prompt"]["id"], choices=["home"])
        return view["seats"][seat]["away"]

    eventually(is_away)
    host.command(match, "pause")
