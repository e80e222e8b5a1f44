"""What staff or the agent have promised a customer, and by when."""

from datetime import datetime
from decimal import Decimal
from typing import Literal
from uuid import UUID

from core import team
from core.db.database import Reader, Tx
from core.records import Record, columns, now

Kind = Literal["refund", "replacement", "follow_up"]
State = Literal["open", "kept", "cancelled"]


class Promise(Record):
    id: UUID
    customer_id: UUID
    message_id: UUID | None = None
    kind: Kind
    order_number: str | None = None
    amount: Decimal | None = None
    text: str
    """The words in which it was made."""
    made_by: str
    made_at: datetime
    due_at: datetime
    state: State = "open"
    chased_at: datetime | None = None


COLUMNS = columns(Promise)


def open_sql(customer: str) -> str:
    return f"SELECT {COLUMNS} FROM promises WHERE customer_id = {customer} AND state = 'open' ORDER BY made_at"


def get(db: Reader, promise_id: UUID | str) -> Promise | None:
    return db.row(Promise, f"SELECT {COLUMNS} FROM promises WHERE id = %s", [promise_id])


def of_customer(db: Reader, customer_id: UUID) -> list[Promise]:
    return db.rows(Promise, f"SELECT {COLUMNS} FROM promises WHERE customer_id = %s ORDER BY made_at", [customer_id])


def overdue(db: Reader, limit: int = 200) -> list[Promise]:
    sql = f"SELECT {COLUMNS} FROM promises WHERE state = 'open' AND due_at < now() ORDER BY due_at LIMIT %s"
    return db.rows(Promise, sql, [limit])


def add(tx: Tx, promise: Promise) -> None:
    tx.insert("promises", promise, "ON CONFLICT (id) DO NOTHING")


def close(tx: Tx, promise_id: UUID, state: State) -> None:
    tx.run("UPDATE promises SET state = %s WHERE id = %s AND state = 'open'", [state, promise_id])
    team.clear_alert(tx, f"promise:{promise_id}")


def followed_up(tx: Tx, customer_id: UUID, before: datetime | None = None) -> None:
    """A person has got back to the customer, which is all that a follow-up promises."""
    sql = "SELECT id FROM promises WHERE customer_id = %s AND kind = 'follow_up' AND state = 'open' AND made_at < %s"
    for (promise_id,) in tx.tuples(sql, [customer_id, before or now()]):
        close(tx, promise_id, "kept")


def seen_to(tx: Tx, customer_id: UUID) -> None:
    """A person has resolved the case. Only a refund on a known order can be checked, so only that stays overdue.

    Any reply keeps a follow-up, so one that is still open was not kept.
    """
    sql = """SELECT id, kind FROM promises WHERE customer_id = %s AND state = 'open'
        AND (made_by = 'agent' OR (due_at < now() AND (kind <> 'refund' OR order_number IS NULL)))"""
    for promise_id, kind in tx.tuples(sql, [customer_id]):
        close(tx, promise_id, "cancelled" if kind == "follow_up" else "kept")


def to_chase(db: Reader, not_since: datetime, limit: int = 200) -> list[Promise]:
    sql = f"""SELECT {COLUMNS} FROM promises WHERE state = 'open' AND due_at < now()
        AND (chased_at IS NULL OR chased_at < %s) ORDER BY due_at LIMIT %s"""
    return db.rows(Promise, sql, [not_since, limit])


def chased(tx: Tx, promise_id: UUID) -> None:
    tx.run("UPDATE promises SET chased_at = now() WHERE id = %s", [promise_id])
