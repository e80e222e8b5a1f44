"""The people behind the agent, and the jobs that keep them informed.

Each job names a record. Whoever shows it to the team reads the record afresh, so a repeated job is harmless.
"""

from datetime import datetime
from uuid import UUID, uuid4

from core.db import jobs
from core.db.database import Reader, Tx
from core.records import Record, columns, now

ACTION_CHANGED = "team.action"
CASE_CHANGED = "team.case"
MESSAGE_CHANGED = "team.message"
ALERT_RAISED = "team.alert"
DIGEST_READY = "team.digest"
CUSTOMER_ERASED = "team.erased"
NEWS = (ACTION_CHANGED, CASE_CHANGED, MESSAGE_CHANGED, ALERT_RAISED, DIGEST_READY, CUSTOMER_ERASED)


class Person(Record):
    """A member of staff, as the channel that they used has proven them."""

    id: str
    name: str
    may_approve: bool = False
    is_lead: bool = False

    @property
    def public_name(self) -> str | None:
        """What customers may be told. Someone who gave no name goes by a piece of their address, which is private."""
        return None if "@" in self.id and self.name in (self.id, self.id.partition("@")[0]) else self.name


class Alert(Record):
    id: UUID
    key: str
    text: str
    customer_id: UUID | None
    case_id: UUID | None
    at: datetime
    cleared_at: datetime | None = None


def action_changed(tx: Tx, action_id: UUID, customer_id: UUID) -> None:
    jobs.add(tx, ACTION_CHANGED, {"id": action_id}, customer_id=customer_id, lane=f"team:{action_id}", priority=1000)


def case_changed(tx: Tx, case_id: UUID, customer_id: UUID, priority: int) -> None:
    jobs.add(tx, CASE_CHANGED, {"id": case_id}, customer_id=customer_id, lane=f"team:{case_id}", priority=priority)


def message_changed(tx: Tx, message_id: UUID, case_id: UUID, customer_id: UUID) -> None:
    """A message joined a case that the team follows, or its delivery went further."""
    jobs.add(tx, MESSAGE_CHANGED, {"id": message_id}, customer_id=customer_id, lane=f"team:{case_id}")


def alert(tx: Tx, key: str, text: str, *, customer_id: UUID | None = None, case_id: UUID | None = None) -> None:
    """Put something in front of a person. It is said once while an alert with this key stands."""
    alert_id = tx.value(
        """INSERT INTO alerts (id, key, text, customer_id, case_id, at) VALUES (%s, %s, %s, %s, %s, %s)
        ON CONFLICT (key) WHERE cleared_at IS NULL DO NOTHING RETURNING id""",
        [uuid4(), key, text, customer_id, case_id, now()],
    )
    if alert_id:
        jobs.add(tx, ALERT_RAISED, {"id": alert_id}, customer_id=customer_id, priority=500)


def clear_alert(tx: Tx, key: str) -> None:
    tx.run("UPDATE alerts SET cleared_at = now() WHERE key = %s AND cleared_at IS NULL", [key])


def get_alert(db: Reader, alert_id: UUID | str) -> Alert | None:
    return db.row(Alert, f"SELECT {columns(Alert)} FROM alerts WHERE id = %s", [alert_id])


def standing_alerts(db: Reader, limit: int = 200, offset: int = 0) -> list[Alert]:
    sql = f"SELECT {columns(Alert)} FROM alerts WHERE cleared_at IS NULL ORDER BY at DESC LIMIT %s OFFSET %s"
    return db.rows(Alert, sql, [limit, offset])
