"""What people ask of a match, and what the server asks of it on its own account."""

from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from kiltis_domain.match.events import Strategy
from kiltis_domain.proof.signed import Notary

OptionId = Annotated[str, Meta(max_length=64)]
# Fields that came after the first release default to UNSET, so that stored idempotency keys still match.
Key = Annotated[str, Meta(description="An Ed25519 public key in hex, with which you will sign your moves.")]
Seen = Annotated[int, Meta(description="The `seq` of the event whose `hash` you signed: the latest will do.")]
Signature = Annotated[str, Meta(description="Ed25519, in hex, by the `key` that you joined with.")]


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Join(_Command, frozen=True, tag="join"):
    """Take a seat. The hash of any `entropy` goes into the key behind the dice."""

    entropy: Annotated[str, Meta(max_length=1000)] | None = None
    key: Key | UnsetType | None = UNSET


class Move(_Command, frozen=True, tag="move"):
    """Answer a prompt. An answer is final.

    To sign it, give `seen` and a `signature` on frame("move", match, seat, prompt, hash(seen), choices…).
    """

    prompt: int
    choices: Annotated[tuple[OptionId, ...], Meta(max_length=1000)]
    seen: Seen | UnsetType | None = UNSET
    signature: Signature | UnsetType | None = UNSET


class Leave(_Command, frozen=True, tag="leave"):
    """Give up a seat before the start."""


class Decline(_Command, frozen=True, tag="decline"):
    """Turn down an invitation, so that anyone may take the seat."""


class Unseat(_Command, frozen=True, tag="unseat"):
    """Free a seat of its bot, player or invitation. That player cannot join again. For the host.

    With `player`, it is refused unless they are still the one there.
    """

    seat: int
    player: Annotated[str, Meta(max_length=64)] | None = None


class Resign(_Command, frozen=True, tag="resign"):
    """Hand the seat to a stand-in and take last place.

    To sign it, give `seen` and a `signature` on frame("resign", match, seat, hash(seen)).
    """

    seen: Seen | UnsetType | None = UNSET
    signature: Signature | UnsetType | None = UNSET


class Return(_Command, frozen=True, tag="return"):
    """Take your seat back from the stand-in after being away. You are asked from the next prompt on."""


class CallTime(_Command, frozen=True, tag="call_time"):
    """At a table with `away_after` and no clock, after waiting five minutes: give the others five more."""


class AddBot(_Command, frozen=True, tag="add_bot"):
    """Seat a house bot. For the host."""

    strategy: Strategy


class Pause(_Command, frozen=True, tag="pause"):
    """Stop the clock. For the host or a referee."""


class Resume(_Command, frozen=True, tag="resume"):
    """End a pause. Only a referee ends a referee's pause."""


class Abort(_Command, frozen=True, tag="abort"):
    """End with no result. For the host before the start, and for a referee at any time."""


Command = (
    Join | Move | Leave | Resign | AddBot | Pause | Resume | Abort | Decline | Unseat | Return | CallTime
)


class TakeSeat(Struct, frozen=True):
    """A join whose entropy is hashed already, as in a record."""

    entropy_hash: str | None
    key: str | UnsetType = UNSET


class BotMove(Struct, frozen=True):
    seat: int
    prompt: int
    choices: tuple[str, ...]


class Reassign(Struct, frozen=True):
    """Bind a tournament seat to another player, or to nobody."""

    seat: int
    player: str | None


class Withdraw(Struct, frozen=True):
    """Hand a tournament seat to a stand-in, because its entrant has left the tournament."""

    seat: int


class Tick(Struct, frozen=True):
    """Look at the clock, knowing when the service last came back from an outage."""

    outage_ended_at: datetime | None = None


AnyCommand = Command | TakeSeat | BotMove | Reassign | Withdraw | Tick


class Actor(Struct, frozen=True):
    """Who sends a command. `referee` says that they hold the office for this match."""

    id: str
    referee: bool = False
    notary: Notary | None = None
    """Needed for a command with a key or a signature."""


SERVER = Actor("server", referee=True)


OPERATOR = "operator"
"""The operator's id, wherever a player's could stand."""
