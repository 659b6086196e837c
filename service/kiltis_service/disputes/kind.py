"""A match's docket as a kind of stream: how it is folded and projected."""

from functools import partial

from kiltis_domain.dispute.docket import Case, Docket, evolve
from kiltis_domain.dispute.events import DISPUTE_EVENTS, DocketOpened
from kiltis_domain.proof.chain import Link
from kiltis_infra.read_models.dispute_lists import ListedDispute, set_disputes
from kiltis_infra.read_models.officials import Verdict, set_verdict
from kiltis_infra.store.rows import Message, Projection
from kiltis_service.live.kind import Kind
from kiltis_service.live.outbox_relay import RESULT_CHANGED


class DocketKind(Kind[Docket]):
    noun = "docket"
    prefix = "d_"
    vocabulary = DISPUTE_EVENTS

    async def open(self, stream: str, first: Link) -> Docket:
        opened = first.event
        if not isinstance(opened, DocketOpened):
            raise TypeError(f"a docket begins with {opened.type_name}")
        return Docket(opened.match, opened.tournament, first.at)

    def evolve(self, state: Docket, link: Link) -> Docket:
        return evolve(state, link.event, link.at)

    def project(self, before: Docket | None, after: Docket) -> Projection:
        verdict = verdict_of(after)
        changed = before is None or verdict_of(before) != verdict
        listed = [_listed(after, case) for case in after.cases.values()]
        return Projection(
            messages=(Message(RESULT_CHANGED, after.match),) if changed and after.tournament else (),
            writes=(
                partial(set_verdict, match=after.match, verdict=verdict),
                partial(set_disputes, match=after.match, disputes=listed),
            ),
        )


def docket_id(match_id: str) -> str:
    return DocketKind.prefix + match_id


def verdict_of(docket: Docket) -> Verdict:
    if (deciding := docket.deciding) is None:
        return Verdict("stands", None, docket.open_disputes)
    ruling = deciding.event
    return Verdict("void" if ruling.remedy == "void" else "adjusted", ruling.result, docket.open_disputes)


def _listed(docket: Docket, case: Case) -> ListedDispute:
    opened = case.opening.event
    return ListedDispute(
        case.id,
        docket.match,
        docket.tournament,
        case.status,
        opened.disputed_seq,
        opened.author,
        case.opening.at,
    )
