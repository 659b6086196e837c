"""A dispute as the API shows it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from kiltis_domain.analysis.luck import SeatLuck
from kiltis_domain.dispute.discretion import may_read
from kiltis_domain.dispute.docket import Case, DisputeStatus, Filed
from kiltis_domain.dispute.events import Filing, Remedy, Role, RulingMade
from kiltis_domain.dispute.review import (
    Correction,
    ResultStatus,
    corrected,
    deciding_ruling,
    review_of,
    review_without,
)
from kiltis_domain.proof.signed import Receipt
from kiltis_domain.replay.account import ReplayRound
from kiltis_domain.verification.verdict import Verdict
from kiltis_infra.personal.dispute_texts import SaltedText
from kiltis_service.audit.entries import AuditEntry
from kiltis_service.matches.hearing import Hearing
from kiltis_service.matches.views import Result, results
from kiltis_service.shown_events import MatchEvent

TextStatus = Annotated[
    Literal["shown", "withheld", "erased"],
    Meta(description="The words are null if they are `withheld` until the match has ended, or `erased`."),
]


class DisputeParty(Struct, frozen=True):
    """`name` is null for the operator, and once erased."""

    id: str
    name: str | None
    role: Role
    seat: int | None


class _Written(Struct, frozen=True):
    by: DisputeParty
    at: datetime
    docket_seq: Annotated[int, Meta(description="The `seq` of its event in the docket.")]
    text_status: TextStatus
    text_salt: Annotated[str | None, Meta(description="With the words, it gives that event's `text_hash`.")]


class Statement(_Written, frozen=True):
    text: str | None


class Ruling(_Written, frozen=True):
    """`superseded` by a later ruling on this dispute; `deciding` if the official result comes from it."""

    type: Remedy
    reason: str | None
    result: list[Result] | None
    superseded: bool
    deciding: bool


class ReviewedResult(Struct, frozen=True):
    """A match's `verdict` and `official_result`."""

    verdict: ResultStatus
    official_result: list[Result] | None


class Dispute(_Written, frozen=True):
    """A dispute of the match's event `seq`. `status` follows its last ruling."""

    id: str
    match: str
    status: DisputeStatus
    seq: int
    reason: str | None
    statements: list[Statement]
    rulings: list[Ruling]
    you_may_add: bool
    you_may_rule: bool
    if_dismissed: Annotated[
        ReviewedResult | None,
        Meta(
            description="What dismissing it would leave, once the match has ended. That undoes its rulings."
        ),
    ]
    receipt: (
        Annotated[Receipt, Meta(description="Only in the reply to a filing, and for that.")] | UnsetType
    ) = UNSET


class DisputeEvidence(Struct, frozen=True):
    """The disputed `event`, its `round` and that round's `audit` entries, as you may see them.

    `verification` and each seat's `luck` are null until the match has ended.
    """

    event: MatchEvent
    round: ReplayRound
    audit: list[AuditEntry]
    verification: Verdict | None
    luck: tuple[SeatLuck, ...] | None


class DisputeWithEvidence(Dispute, frozen=True, kw_only=True):
    evidence: DisputeEvidence


class DisputeList(Struct, frozen=True):
    disputes: list[Dispute]
    next: str | None


class DisputeViews:
    """One reader's views of a docket. `texts` are by the docket's `seq`."""

    def __init__(
        self,
        hearing: Hearing,
        texts: Mapping[int, SaltedText],
        names: Mapping[str, str],
        correction: Correction | None,
    ) -> None:
        self._hearing = hearing
        self._correction = correction
        self._texts = texts
        self._names = names
        ruled = corrected(review_of(hearing.docket), correction).source == "ruling"
        self._deciding = deciding_ruling(hearing.docket) if ruled else None

    def dispute(self, case: Case) -> Dispute:
        party = self._hearing.party
        return Dispute(
            **self._written(case, case.opening, "reason"),
            id=case.id,
            match=self._hearing.match.id,
            status=case.status,
            seq=case.opening.event.disputed_seq,
            statements=[Statement(**self._written(case, filed, "text")) for filed in case.statements],
            rulings=[self._ruling(case, filed) for filed in case.rulings],
            you_may_add=party.role is not None,
            you_may_rule=party.may_rule,
            if_dismissed=self._if_dismissed(case),
        )

    def _if_dismissed(self, case: Case) -> ReviewedResult | None:
        if (ended := self._hearing.match.ended) is None:
            return None
        review = corrected(review_without(self._hearing.docket, case.id), self._correction)
        return ReviewedResult(review.status, results(review.official_result(ended.result)))

    def _ruling(self, case: Case, filed: Filed[RulingMade]) -> Ruling:
        return Ruling(
            **self._written(case, filed, "reason"),
            type=filed.event.remedy,
            result=results(filed.event.result),
            superseded=filed != case.rulings[-1],
            deciding=filed == self._deciding,
        )

    def _written(self, case: Case, filed: Filed[Filing], text_field: str) -> dict[str, Any]:
        filing = filed.event
        readable = may_read(self._hearing.party, filing, case, self._hearing.match)
        words = self._texts.get(filed.seq) if readable else None
        return {
            "by": DisputeParty(filing.author, self._names.get(filing.author), filing.role, filing.seat),
            "at": filed.at,
            "docket_seq": filed.seq,
            "text_status": "shown" if words else "erased" if readable else "withheld",
            "text_salt": words.salt.hex() if words else None,
            text_field: words.text if words else None,
        }
