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
    "reactions.add": 20,  # Slack allows 50, but then more would be added than can be removed
    "reactions.remove": 20,
}
OTHERS_PER_MINUTE = 100
POST_BURST, OTHER_BURST = 2, 10
LONGEST_SLEEP = timedelta(seconds=5)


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
    lead = bucket.burst * bucket.interval
    sql = """INSERT INTO slack_pace AS p (bucket, free_at) VALUES (%(name)s, now() + %(interval)s) ON CONFLICT (bucket)
        DO UPDATE SET free_at = greatest(p.free_at, now()) + %(interval)s WHERE p.free_at <= now() + %(reach)s
        RETURNING free_at - now()"""
    names = {"name": bucket.name, "interval": bucket.interval, "reach": lead + LONGEST_SLEEP}
    free_in = db.transact(lambda tx: tx.value(sql, names), repeatable=True)
    if free_in is None:
        free_in = db.value("SELECT free_at - now() FROM slack_pace WHERE bucket = %s", [bucket.name]) or lead
        raise Later((free_in - lead).total_seconds(), "Slack's rate limit")
    time.sleep(max(0, (free_in - bucket.interval - lead).total_seconds()))


def hold(db: Database, bucket: Bucket, seconds: float) -> None:
    """Obey a Retry-After in every process."""
    sql = """INSERT INTO slack_pace AS p (bucket, free_at) VALUES (%s, now() + %s)
        ON CONFLICT (bucket) DO UPDATE SET free_at = greatest(p.free_at, excluded.free_at)"""
    free_in = timedelta(seconds=seconds) + bucket.burst * bucket.interval
    db.transact(lambda tx: tx.run(sql, [bucket.name, free_in]), repeatable=True)


def forget_idle(tx: Tx) -> None:
    tx.run("DELETE FROM slack_pace WHERE free_at < now()")
