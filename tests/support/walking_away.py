"""Letting the service's own clock put a seat away."""

from tests.support.client import eventually


def until_away(match, staying, seat):
    """These players answer each prompt as soon as they can. A slow machine only makes it take more turns."""

    def is_away():
        for player in staying:
            view = player.match(match)
            assert not view["ended_at"], "the match ended with the seat still there"
            if view["seats"][seat]["away"]:
                return True
            if view["seats"][view["you"]]["away"]:
                player.attempt(match, "return")
            elif prompt := view["prompt"]:
                player.attempt(match, "move", prompt=prompt["id"], choices=prompt["options"][-1:])
        return False

    eventually(is_away)
