"""The Prometheus metrics. No label holds the name of a repository or a person."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from app.domain.model_calls import Usage
from app.domain.writes import WriteScope
from app.store.records import WriteStatus

_STAGE_SECONDS = (0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800)


class Metrics:
    def __init__(self) -> None:
        self.registry = into = CollectorRegistry()
        ProcessCollector(registry=into)
        self.queue_depth = Gauge(
            "groundplan_queue_depth", "Unfinished commands.", ["status"], registry=into
        )
        self.queue_age = Gauge(
            "groundplan_queue_age_seconds", "Age of the oldest unfinished command.", registry=into
        )
        self.rate_limit_left = Gauge(
            "groundplan_github_rate_limit_remaining",
            "Requests left this hour, as GitHub last said.",
            ["installation"],
            registry=into,
        )
        self.stage_seconds = Histogram(
            "groundplan_stage_seconds",
            "Time in each stage of a run.",
            ["stage"],
            buckets=_STAGE_SECONDS,
            registry=into,
        )
        self.commands = Counter(
            "groundplan_commands", "Commands that ended.", ["status"], registry=into
        )
        self.writes = Counter(
            "groundplan_writes", "Requested writes.", ["kind", "status"], registry=into
        )
        self.tokens = Counter("groundplan_model_tokens", "Tokens used.", ["kind"], registry=into)
        self.dollars = Counter("groundplan_model_dollars", "Spent on the model.", registry=into)

    def count_write(self, scope: WriteScope, status: WriteStatus) -> None:
        self.writes.labels(scope, status).inc()

    def count_call(self, usage: Usage, dollars: float) -> None:
        for kind, tokens in usage:
            self.tokens.labels(kind.removesuffix("_tokens")).inc(tokens)
        self.dollars.inc(dollars)


class StageTimer:
    """Times the stages of one run. Each stage lasts until the next begins."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._stage: str | None = None
        self._since = 0.0

    def begin(self, stage: str | None) -> None:
        now = time.monotonic()
        if self._stage:
            self._metrics.stage_seconds.labels(self._stage).observe(now - self._since)
        self._stage, self._since = stage, now
