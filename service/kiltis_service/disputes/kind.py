"""A match's docket as a kind of stream: how it is projected."""

from functools import partial

from kiltis_domain.deciders import DOCKET
from kiltis_domain.dispute.commands import DocketCommand, Submission
from kiltis_domain.dispute.docket import DOCKET_PREFIX, Case, Docket
from kiltis_domain.dispute.review import review_of
from kiltis_infra.read_models.dispute_lists import DisputeRow, set_disputes
from kiltis_infra.read_models.reviews import set_review
from kiltis_infra.store.rows import Message, Projection
from kiltis_service.live.kind import Kind
from kiltis_service.live.outbox_relay import RESULT_CHANGED, STEP_DUE
from kiltis_service.live.streams import Streams

DocketStreams = Streams[Docket, DocketCommand, Submission]


class DocketKind(Kind[Docket, DocketCommand, Submission]):
    noun = "docket"
    prefix = DOCKET_PREFIX
    decider = DOCKET

    def project(self, before: Docket | None, after: Docket) -> Projection:
        review = review_of(after)
        changed = before is None or review_of(before) != review
        listed = [_listed(after, case) for case in after.cases.values()]
        messages = []
        if changed and after.tournament:
            messages.append(Message(RESULT_CHANGED, after.match))
            if not review.open_disputes:  # a dismissal changes nothing in the tournament, but frees it
                messages.append(Message(STEP_DUE, after.tournament))
        return Projection(
            messages=tuple(messages),
            writes=(
                partial(set_review, match=after.match, review=review),
                partial(set_disputes, match=after.match, disputes=listed),
            ),
        )

    def also_told(self, context: Submission) -> frozenset[str]:
        return context.holders


def _listed(docket: Docket, case: Case) -> DisputeRow:
    opened = case.opening.event
    return DisputeRow(
        case.id,
        docket.match,
        docket.tournament,
        case.status,
        opened.disputed_seq,
        opened.author,
        case.opening.at,
    )
