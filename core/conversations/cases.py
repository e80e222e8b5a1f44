"""A case is one conversation, on however many channels, from the first message to its resolution."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from core import team
from core.db import jobs
from core.db.database import Reader, Tx
from core.records import Record, columns

State = Literal["open", "waiting", "owned", "snoozed", "resolved"]
"""Open: with the agent. Waiting: for a person. Owned and snoozed: with one, and the agent is silent."""

CLOSED = "case.closed"
"""The job that summarises a resolved case and learns from it."""


class Case(Record):
    id: UUID
    customer_id: UUID
    handle: str
    """The identity that opened it."""
    channel: str
    state: State = "open"
    topic: str = "other"
    """The intent of what the customer wants."""
    category: str = "other"
    order_number: str | None = None
    priority: int = 0
    """From 0 to 100; higher goes first."""
    reason: str | None = None
    """Why the agent handed it over."""
    owner: str | None = None
    owner_name: str | None = None
    checkpoint: dict[str, Any] = {}  # noqa: RUF012
    """The agent's own notes on where the dialogue stands."""
    summary: str | None = None
    resolution: str | None = None
    resolved_by: str | None = None
    """A person's id, `agent` or `import`."""
    confirmed: bool = False
    """The customer said that it helped. Otherwise a resolution is only assumed."""
    rating: int | None = None
    rated_at: datetime | None = None
    reopenings: int = 0
    repeated: bool = False
    """The customer had raised this order or topic before."""
    opened_at: datetime
    updated_at: datetime
    escalated_at: datetime | None = None
    snoozed_until: datetime | None = None
    resolved_at: datetime | None = None
    tags: tuple[str, ...] = ()
    alarm: str | None = None
    """A danger, such as `injury`, that the customer raised while a person had the case. Their reply clears it."""
    nudge: Literal["woken", "assigned"] | None = None
    """Why its owner should look at it, until they act on it."""

    @property
    def with_person(self) -> bool:
        return self.state in ("owned", "snoozed")

    @property
    def is_spam(self) -> bool:
        return self.reason == "spam"


COLUMNS = columns(Case)


def current_sql(customer: str) -> str:
    """The case that a new message joins: one that a person has, else the liveliest."""
    return f"""SELECT {COLUMNS} FROM cases WHERE customer_id = {customer} AND channel <> 'import'
        AND (state <> 'resolved' OR resolved_at > now() - INTERVAL '3 days')
        ORDER BY state IN ('owned', 'snoozed') DESC, state <> 'resolved' DESC, updated_at DESC LIMIT 1"""


def get(db: Reader, case_id: UUID | str) -> Case | None:
    return db.row(Case, f"SELECT {COLUMNS} FROM cases WHERE id = %s", [case_id])


def current(db: Reader, customer_id: UUID) -> Case | None:
    return db.row(Case, current_sql("%s"), [customer_id])


def of_customer(db: Reader, customer_id: UUID, limit: int = 20) -> list[Case]:
    sql = f"SELECT {COLUMNS} FROM cases WHERE customer_id = %s ORDER BY opened_at DESC LIMIT %s"
    return db.rows(Case, sql, [customer_id, limit])


def queue(db: Reader, limit: int = 50) -> list[Case]:
    """What waits for a person: by priority, then by waiting time."""
    sql = f"""SELECT {COLUMNS} FROM cases WHERE state = 'waiting'
        ORDER BY priority DESC, escalated_at NULLS LAST LIMIT %s"""
    return db.rows(Case, sql, [limit])


def owned_by(db: Reader, person_id: str, limit: int = 50) -> list[Case]:
    sql = f"""SELECT {COLUMNS} FROM cases WHERE state IN ('owned', 'snoozed') AND owner = %s
        ORDER BY priority DESC, updated_at LIMIT %s"""
    return db.rows(Case, sql, [person_id, limit])


def tags_in_use(db: Reader) -> list[str]:
    sql = "SELECT DISTINCT jsonb_array_elements_text(tags) FROM cases WHERE tags <> '[]' LIMIT 200"
    return sorted(tag for (tag,) in db.tuples(sql))


def lapsed(db: Reader, idle_since: datetime, limit: int = 200) -> list[Case]:
    """Cases whose snooze is over, and the agent's own that have gone quiet with nothing left to do."""
    sql = f"""SELECT {COLUMNS} FROM cases c WHERE (state = 'snoozed' AND snoozed_until <= now())
        OR (state = 'open' AND updated_at < %s AND NOT EXISTS (
            SELECT 1 FROM actions a WHERE a.customer_id = c.customer_id
            AND a.state IN ('proposed', 'approved', 'unknown'))) LIMIT %s"""
    return db.rows(Case, sql, [idle_since, limit])


def save(tx: Tx, case: Case, before: Case | None) -> None:
    """Store a case, and tell the team if it is one that they follow and its standing changed."""
    if before is None:
        tx.insert("cases", case)
    else:
        tx.update("cases", case, before)
    if case.escalated_at and (before is None or _standing(case) != _standing(before)):
        team.case_changed(tx, case.id, case.customer_id, case.priority)
    if case.state == "resolved" and not case.is_spam and (before is None or before.state != "resolved"):
        jobs.add(tx, CLOSED, {"id": case.id}, customer_id=case.customer_id, priority=-10)


def _standing(case: Case) -> tuple[object, ...]:
    return case.state, case.owner, case.reason, case.snoozed_until, case.rating, case.alarm, case.tags
