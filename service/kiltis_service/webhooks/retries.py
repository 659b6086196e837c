"""What a receiver's answer means for its webhook."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from kiltis_infra.personal.webhooks import Progress
from kiltis_service.webhooks.sending import Answer

_MINUTE, _HOUR, _DAY = 60, 3600, 24 * 3600
# Quick at first, because every later notice waits behind the one that failed.
WAITS: tuple[float, ...] = (
    0.02,
    0.05,
    0.1,
    0.2,
    0.4,
    0.8,
    1.5,
    3,
    5,
    10,
    30,
    _MINUTE,
    5 * _MINUTE,
    30 * _MINUTE,
)
WAITS += (2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, _DAY, _DAY)
_LONGEST_RETRY_AFTER = 7 * _DAY


def is_success(status: int | None) -> bool:
    return status is not None and 200 <= status < 300


def after_answer(before: Progress, position: int, answer: Answer, now: datetime) -> Progress:
    """`position` is that of the notice that was sent."""
    if is_success(answer.status):
        return Progress(position, "active", 0, timedelta())
    failures = before.failures + 1
    if answer.status == HTTPStatus.GONE:
        return Progress(before.position, "gone", failures, timedelta())
    if failures > len(WAITS):
        return Progress(before.position, "failed", failures, timedelta())
    asked = min(_seconds_asked(answer.retry_after or "", now), _LONGEST_RETRY_AFTER)
    return Progress(before.position, "active", failures, timedelta(seconds=max(WAITS[failures - 1], asked)))


def _seconds_asked(retry_after: str, now: datetime) -> float:
    if retry_after.isascii() and retry_after.replace(".", "", 1).isdigit():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        until = parsedate_to_datetime(retry_after)
        return (until.replace(tzinfo=until.tzinfo or UTC) - now).total_seconds()
    return 0
