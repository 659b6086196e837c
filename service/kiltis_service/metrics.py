"""Prometheus metrics. No label holds an id or a name."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

REQUESTS = Histogram(
    "kiltis_request_seconds",
    "Time until a request's reply is ready.",
    ["route", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
EVENTS = Counter("kiltis_events", "Events appended.")
CONFLICTS = Counter("kiltis_append_conflicts", "Appends decided again because another node came first.")
DAMAGED = Counter("kiltis_damaged_streams", "Streams found to be unreadable, or not as they were signed.")
SET_ASIDE = Gauge("kiltis_streams_set_aside", "Streams that cannot be read.", multiprocess_mode="livemax")
DROPPED_READERS = Counter("kiltis_dropped_readers", "Streams ended because their reader was too slow.")
BACKGROUND_FAILURES = Counter("kiltis_background_failures", "Failed steps of background work.", ["task"])
DELIVERIES = Counter("kiltis_webhook_attempts", "Attempts to deliver a notice to a webhook.", ["outcome"])
OPEN_STREAMS = Gauge("kiltis_open_streams", "Event streams that are open.", multiprocess_mode="livesum")
CACHED = Gauge("kiltis_cached_logs", "Streams held in memory.", ["kind"], multiprocess_mode="livesum")


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
