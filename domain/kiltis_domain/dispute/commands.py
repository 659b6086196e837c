"""What people ask of a docket."""

from msgspec import Struct

from kiltis_domain.dispute.events import Remedy, Role
from kiltis_domain.match.events import Placing
from kiltis_domain.match.state import Match


class Party(Struct, frozen=True):
    """Someone at a docket. With no `role` they only watch."""

    id: str | None
    role: Role | None

    @property
    def may_rule(self) -> bool:
        return self.role in ("referee", "operator")


class Submission(Struct, frozen=True):
    """What a filing rests on besides the docket: who makes it, the match as it stands, and their words."""

    party: Party
    match: Match
    text_hash: str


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
