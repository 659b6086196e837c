"""What the feed tells of a match's disputes."""

from kiltis_domain.dispute.docket import Docket
from kiltis_domain.dispute.events import DisputeOpened, Filing, RulingMade, StatementAdded
from kiltis_domain.dispute.review import review_of
from kiltis_domain.event import Event
from kiltis_domain.match.commands import OPERATOR
from kiltis_domain.notice import Announcement, Audience, NoticeData, NoticeType

_TYPES: dict[type[Filing], NoticeType] = {
    DisputeOpened: "dispute.opened",
    StatementAdded: "dispute.statement_added",
    RulingMade: "dispute.ruled",
}


def announce(before: Docket | None, event: Event, after: Docket) -> list[Announcement]:
    if before is None or not isinstance(event, Filing):
        return []
    audience = Audience(frozenset({OPERATOR}), as_its_match=True)  # The operator referees every match.
    data = NoticeData(after.match, after.tournament, dispute=event.dispute, by=event.author)
    announced = [Announcement(_TYPES[type(event)], after.at, data, audience)]
    old, new = review_of(before), review_of(after)
    # At a tournament's table even a repeated ruling may outweigh a report that came in between.
    renewed = after.tournament and old.ruled_at != new.ruled_at
    if renewed or (old.status, old.adjusted_result) != (new.status, new.adjusted_result):
        data = NoticeData(after.match, after.tournament)
        announced.append(Announcement("match.result_changed", after.at, data, audience))
    return announced
