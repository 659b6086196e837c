"""How much of its account's rights a token carries."""

from typing import Literal, get_args

from kiltis_domain.refusal import Code, Ground, Refusal

Scope = Literal["read", "play", "full"]
"""Each may do all that the one before it may."""

_RANKS = {scope: rank for rank, scope in enumerate(get_args(Scope))}


class ScopeCode(Code):
    OUTSIDE_SCOPE = Ground.NOT_YOURS, "The token's scope does not cover this."


def require_scope(scope: Scope, needed: Scope, deed: str = "This") -> None:
    if _RANKS[scope] < _RANKS[needed]:
        detail = f"{deed} needs a token with the scope `{needed}`, and this one has `{scope}`."
        raise Refusal(ScopeCode.OUTSIDE_SCOPE, detail)


def officiates(scope: Scope) -> bool:
    return scope == "full"


def require_officiating(scope: Scope) -> None:
    require_scope(scope, "full", "Officiating")
