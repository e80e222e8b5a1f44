"""Prometheus metrics. Turns are counted by each process. The rest is read from the database, and is the same in all."""

from collections.abc import Iterator
from datetime import datetime

import psycopg
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot import backlog
from core import health
from core.agent.finish import Result
from core.db.database import Database
from core.records import now

BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    def __init__(self, db: Database) -> None:
        self._registry = CollectorRegistry()
        self._turns = Histogram(
            "throughline_turn_seconds",
            "Turns, from the first read to the commit.",
            ["channel", "outcome"],
            buckets=BUCKETS,
            registry=self._registry,
        )
        ProcessCollector(registry=self._registry)
        self._registry.register(_Shared(db))

    def observe(self, result: Result) -> None:
        turn = result.turn
        laps = turn.trace.milliseconds
        before = laps.get("retrieve", 0) / 1000  # `at` is stamped after this step
        self._turns.labels(turn.channel, turn.outcome).observe(before + _since(turn.at))

    def text(self) -> bytes:
        return generate_latest(self._registry)


class _Shared(Collector):
    def __init__(self, db: Database) -> None:
        self._db = db

    def collect(self) -> list[Metric]:
        try:
            gauges = [*self._queue(), *self._team(), *self._channels()]
        except psycopg.OperationalError:
            gauges = []
        return [*gauges, _gauge("database_up", "Whether this process reaches the database.", bool(gauges))]

    def _queue(self) -> Iterator[Metric]:
        kinds = backlog.by_kind(self._db)
        yield _gauges("jobs_due", "Jobs that wait for a worker.", "kind", {each.kind: each.due for each in kinds})
        lags = {each.kind: each.lag.total_seconds() for each in kinds}
        yield _gauges("job_lag_seconds", "How long the oldest due job has waited.", "kind", lags)
        yield _gauges("dead_letters", "Jobs that gave up.", "kind", {each.kind: each.dead for each in kinds})

    def _team(self) -> Iterator[Metric]:
        [(approvals, cases, alerts)] = self._db.tuples(
            """SELECT (SELECT count(*) FROM actions WHERE state = 'proposed'),
                (SELECT count(*) FROM cases WHERE state = 'waiting'),
                (SELECT count(*) FROM alerts WHERE cleared_at IS NULL)"""
        )
        yield _gauge("open_approvals", "Actions that wait for an approver.", approvals)
        yield _gauge("waiting_cases", "Cases that wait for a person.", cases)
        yield _gauge("standing_alerts", "Alerts that nobody has cleared.", alerts)

    def _channels(self) -> Iterator[Metric]:
        channels = health.channels(self._db)
        working = {each.name: float(not each.failing) for each in channels}
        yield _gauges("channel_up", "Whether the last contact worked.", "channel", working)
        idle = {each.name: _since(each.good_at) for each in channels}
        yield _gauges("channel_idle_seconds", "Time since the channel last worked.", "channel", idle)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"throughline_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: dict[str, float]) -> Metric:
    family = GaugeMetricFamily(f"throughline_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _since(moment: datetime) -> float:
    return (now() - moment).total_seconds()
