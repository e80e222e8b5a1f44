"""The queue, which is also the outbox: a job is written in the transaction that makes it necessary."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from core.db.database import Database, Reader, Tx, as_json
from core.records import Record, columns, now


class Job(Record):
    id: UUID
    kind: str
    payload: dict[str, Any]
    customer_id: UUID | None
    claims: int
    """Grows whenever the job changes hands, so that only its latest holder can finish it."""
    failures: int
    error: str | None
    created_at: datetime


COLUMNS = columns(Job)
CLAIM_SQL = f"""UPDATE jobs SET run_at = now() + %(lease)s, claims = claims + 1 WHERE id IN (
    SELECT id FROM jobs j WHERE NOT dead AND kind = ANY(%(kinds)s) AND run_at <= now() AND NOT EXISTS (
        SELECT 1 FROM jobs e WHERE e.lane = j.lane AND NOT e.dead AND e.id <> j.id
        AND (e.created_at < j.created_at OR (e.created_at = j.created_at AND e.id < j.id)))
    ORDER BY priority DESC, run_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
RETURNING {COLUMNS}"""


def add(
    tx: Tx,
    kind: str,
    payload: dict[str, Any],
    *,
    customer_id: UUID | None = None,
    lane: str | None = None,
    key: str | None = None,
    priority: int = 0,
    delay: timedelta = timedelta(),
) -> None:
    """Queue a job. A payload holds ids, never a customer's words.

    Jobs of one `lane` run one at a time, in order. A job is not added while one with its `key` is in the queue.
    """
    tx.run(
        """INSERT INTO jobs (id, kind, payload, customer_id, lane, key, priority, run_at, created_at)
        VALUES (%s, %s, %s, %s, %s, %s, %s, now() + %s, %s) ON CONFLICT (key) DO NOTHING""",
        [uuid4(), kind, as_json(payload), customer_id, lane, key, priority, delay, now()],
    )
    if not delay:
        tx.ring(f"jobs:{kind}")


def claim(tx: Tx, kinds: Collection[str], limit: int, lease: timedelta) -> list[Job]:
    """Lease the most pressing jobs. A lease is only a later `run_at`, so a dead worker's jobs come back."""
    return tx.rows(Job, CLAIM_SQL, {"kinds": list(kinds), "limit": limit, "lease": lease})


def is_due(db: Reader, kinds: Collection[str], within: timedelta = timedelta()) -> bool:
    sql = "SELECT 1 FROM jobs WHERE NOT dead AND kind = ANY(%s) AND run_at <= now() + %s LIMIT 1"
    return db.value(sql, [list(kinds), within]) is not None


def renew(tx: Tx, job: Job, lease: timedelta) -> None:
    tx.run("UPDATE jobs SET run_at = now() + %s WHERE id = %s AND claims = %s", [lease, job.id, job.claims])


def postpone(tx: Tx, job: Job, wait: timedelta) -> None:
    """Put a job back without counting a failure."""
    sql = "UPDATE jobs SET run_at = now() + %s, claims = claims + 1 WHERE id = %s AND claims = %s"
    tx.run(sql, [wait, job.id, job.claims])


def finish(tx: Tx, job: Job) -> None:
    tx.run("DELETE FROM jobs WHERE id = %s AND claims = %s", [job.id, job.claims])


def fail(tx: Tx, job: Job, error: str, retry_in: timedelta | None) -> None:
    """Count a failure. Without `retry_in` the job becomes a dead letter, which frees its lane and its key."""
    tx.run(
        """UPDATE jobs SET failures = failures + 1, error = %(error)s, dead = %(dead)s, run_at = now() + %(wait)s,
            claims = claims + 1, key = CASE WHEN %(dead)s THEN NULL ELSE key END
        WHERE id = %(id)s AND claims = %(claims)s""",
        {"error": error, "dead": retry_in is None, "wait": retry_in or timedelta(), "id": job.id, "claims": job.claims},
    )


def dead_letters(db: Reader, limit: int = 200) -> list[Job]:
    return db.rows(Job, f"SELECT {COLUMNS} FROM jobs WHERE dead ORDER BY created_at DESC LIMIT %s", [limit])


def retry(tx: Tx, job_id: UUID) -> bool:
    """Give a dead letter a fresh set of attempts."""
    kind = tx.value(
        "UPDATE jobs SET dead = false, failures = 0, run_at = now() WHERE id = %s AND dead RETURNING kind", [job_id]
    )
    tx.ring(f"jobs:{kind}")
    return kind is not None


def forget_receipts(db: Database) -> None:
    """A transaction's receipt matters only while it may still be retried."""
    sql = "DELETE FROM receipts WHERE id IN (SELECT id FROM receipts WHERE at < now() - %s LIMIT 5000) RETURNING id"
    while db.transact(lambda tx: tx.tuples(sql, [timedelta(hours=1)]), repeatable=True):
        pass
