"""Slack's rate limits, shared by every process through the database."""

import time
from datetime import timedelta
from typing import NamedTuple

from core.db.database import Database, Tx
from core.errors import Later

PER_MINUTE = {
    "chat.update": 50,
    "chat.delete": 50,
    "conversations.history": 50,
    "conversations.replies": 50,
    "conversations.open": 50,
    "users.conversations": 50,
    "files.delete": 50,
}
OTHERS_PER_MINUTE = 100
POST_BURST, OTHER_BURST = 2, 10
LONGEST_SLEEP = 5


class Bucket(NamedTuple):
    name: str
    interval: timedelta
    burst: int
    """How many calls may go ahead of the steady rate."""


def bucket(method: str, channel: str | None, factor: float) -> Bucket:
    """Posts are limited for each channel, and other methods across the workspace."""
    if method == "chat.postMessage":
        return Bucket(f"{method}:{channel}", timedelta(seconds=1) / factor, POST_BURST)
    steady = PER_MINUTE.get(method, OTHERS_PER_MINUTE) - OTHER_BURST
    return Bucket(method, timedelta(minutes=1) / (steady * factor), OTHER_BURST)


def wait_turn(db: Database, bucket: Bucket) -> None:
    """Sleep until the next free slot. A job keeps its place that way, and is put back only for a long wait."""

    def reserve(tx: Tx) -> float:
        sql = "SELECT now(), (SELECT free_at FROM slack_pace WHERE bucket = %s)"
        at, stored = tx.tuples(sql, [bucket.name])[0]
        free_at = max(at, stored or at)
        wait: float = (free_at - at - bucket.burst * bucket.interval).total_seconds()
        if wait <= LONGEST_SLEEP:
            _set(tx, bucket, free_at - at + bucket.interval)
        return wait

    wait = db.transact(reserve, repeatable=True)
    if wait > LONGEST_SLEEP:
        raise Later(wait, "Slack's rate limit")
    time.sleep(max(0, wait))


def hold(db: Database, bucket: Bucket, seconds: float) -> None:
    """Obey a Retry-After in every process."""
    db.transact(
        lambda tx: _set(tx, bucket, timedelta(seconds=seconds) + bucket.burst * bucket.interval), repeatable=True
    )


def forget_idle(tx: Tx) -> None:
    tx.run("DELETE FROM slack_pace WHERE free_at < now()")


def _set(tx: Tx, bucket: Bucket, free_in: timedelta) -> None:
    tx.run(
        """INSERT INTO slack_pace (bucket, free_at) VALUES (%s, now() + %s)
        ON CONFLICT (bucket) DO UPDATE SET free_at = greatest(slack_pace.free_at, excluded.free_at)""",
        [bucket.name, free_in],
    )
