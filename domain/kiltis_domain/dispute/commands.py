"""What people ask of a docket."""

from msgspec import Struct

from kiltis_domain.dispute.events import Remedy, Role
from kiltis_domain.match.events import Placing
from kiltis_domain.match.state import Match
from kiltis_domain.scopes import Scope, officiates, require_officiating


class Party(Struct, frozen=True):
    """Someone at a docket. With no `role` they only watch."""

    id: str | None
    role: Role | None

    @property
    def may_rule(self) -> bool:
        return self.role in ("referee", "operator")

    def reading_with(self, scope: Scope) -> "Party":
        """A referee whose token cannot officiate reads as a spectator does."""
        return Party(self.id, None) if self.may_rule and not officiates(scope) else self

    def require_within(self, scope: Scope) -> None:
        """Whatever a referee does at a table is officiating."""
        if self.may_rule:
            require_officiating(scope)


class Submission(Struct, frozen=True):
    """What a filing rests on besides the docket: who makes it, the match as it stands, and their words.

    `holders` have the table's places in its tournament now.
    """

    party: Party
    match: Match
    text_hash: str
    holders: frozenset[str] = frozenset()


class OpenDispute(Struct, frozen=True, tag="open_dispute"):
    dispute: str
    disputed_seq: int
    show_referees: bool = False


class AddStatement(Struct, frozen=True, tag="add_statement"):
    dispute: str
    show_referees: bool = False


class Rule(Struct, frozen=True, tag="rule"):
    dispute: str
    remedy: Remedy
    result: tuple[Placing, ...] | None = None


DocketCommand = OpenDispute | AddStatement | Rule
