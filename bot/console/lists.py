"""The read-only lists that only the console needs."""

from datetime import datetime
from uuid import UUID

from core import audit, identities
from core.actions import ledger
from core.agent import turns
from core.conversations import cases, messages
from core.conversations.messages import Message
from core.customers.privacy import Receipt
from core.db.database import Reader
from core.identities import Customer
from core.learning import flags
from core.policy import Policy, Version
from core.records import Record, columns
from core.shops.actions import Action

VIEWS = {
    "waiting": ("state = 'waiting'", "priority DESC, escalated_at NULLS LAST, id"),
    "mine": ("state IN ('owned', 'snoozed') AND owner = %(me)s", "state, priority DESC, updated_at, id"),
    "team": ("state IN ('owned', 'snoozed')", "state, priority DESC, updated_at, id"),
    "agent": ("state = 'open'", "updated_at DESC, id"),
    "resolved": ("state = 'resolved' AND resolved_at IS NOT NULL", "resolved_at DESC"),
}
"""Each tab of the queue: which cases it holds, and in what order."""

_FOR_PEOPLE = "state IN ('proposed', 'approved', 'unknown') AND (state = 'proposed' OR manual)"
ACTION_VIEWS = {
    "waiting": f"WHERE {_FOR_PEOPLE} ORDER BY created_at",
    "returns": f"WHERE {ledger.AWAITING_PARCEL} ORDER BY created_at DESC",
    "ledger": "ORDER BY created_at DESC",
}


class QueuedCase(cases.Case):
    customer: str
    last_text: str | None
    last_role: str | None


class Badges(Record):
    waiting: int
    approvals: int
    attention: int


def queue(db: Reader, view: str, me: str, limit: int, offset: int) -> list[QueuedCase]:
    which, order = VIEWS[view]
    sql = f"""SELECT {cases.COLUMNS}, last_text, last_role, coalesce(
            (SELECT coalesce(name, email) FROM customers WHERE id = c.customer_id), 'A visitor') AS customer
        FROM (SELECT {cases.COLUMNS} FROM cases WHERE id IN (
            SELECT id FROM cases WHERE {which} ORDER BY {order} LIMIT %(limit)s OFFSET %(offset)s)) c
        LEFT JOIN LATERAL (SELECT substr(text, 1, 200) AS last_text, role AS last_role FROM messages
            WHERE case_id = c.id AND role IN ('customer', 'staff') ORDER BY at DESC LIMIT 1) m ON true
        ORDER BY {order}"""
    return db.rows(QueuedCase, sql, {"me": me, "limit": limit, "offset": offset})


def queue_sizes(db: Reader, me: str) -> dict[str, int]:
    views = [view for view in VIEWS if view != "resolved"]
    counts = ", ".join(f"count(*) FILTER (WHERE {VIEWS[view][0]})" for view in views)
    [sizes] = db.tuples(f"SELECT {counts} FROM cases WHERE state <> 'resolved'", {"me": me})
    return dict(zip(views, sizes, strict=True))


def badges(db: Reader) -> Badges | None:
    sql = f"""SELECT (SELECT count(*) FROM cases WHERE state = 'waiting') AS waiting,
        (SELECT count(*) FROM actions WHERE {_FOR_PEOPLE}) AS approvals,
        (SELECT count(*) FROM alerts WHERE cleared_at IS NULL) + (SELECT count(*) FROM jobs WHERE dead) AS attention"""
    return db.row(Badges, sql)


def actions(db: Reader, view: str, limit: int, offset: int) -> list[Action]:
    sql = f"SELECT {ledger.COLUMNS} FROM actions {ACTION_VIEWS[view]} LIMIT %s OFFSET %s"
    return db.rows(Action, sql, [limit, offset])


def customers(db: Reader, ids: list[UUID]) -> dict[UUID, Customer]:
    rows = db.rows(Customer, f"SELECT {identities.COLUMNS} FROM customers WHERE id = ANY(%s)", [ids])
    return {customer.id: customer for customer in rows}


def search(db: Reader, text: str, limit: int, offset: int) -> list[Customer]:
    """Customers by an order's number, by a linked address, or by every word in their name and address."""
    parts = text.lower().split()[:6]
    each = " AND ".join(["strpos(lower(coalesce(name, '') || ' ' || coalesce(email, '')), %s) > 0"] * len(parts))
    number = text.lower().removeprefix("order").strip(" #")
    numbers = [number, number.upper(), f"#{number}", text]
    sql = f"""(SELECT {identities.COLUMNS} FROM customers WHERE {each} ORDER BY created_at DESC, id LIMIT %s)
        UNION SELECT {identities.COLUMNS} FROM customers WHERE id IN (SELECT customer_id FROM identities
            WHERE handle IN (SELECT 'email:' || email FROM orders WHERE number = ANY(%s) UNION SELECT %s::text))
        ORDER BY created_at DESC, id LIMIT %s OFFSET %s"""
    return db.rows(Customer, sql, [*parts, limit + offset, numbers, identities.email_handle(text), limit, offset])


def timeline(db: Reader, customer_id: UUID, limit: int, offset: int) -> list[Message]:
    """Newest first."""
    sql = f"SELECT {messages.COLUMNS} FROM messages WHERE customer_id = %s ORDER BY at DESC, id LIMIT %s OFFSET %s"
    return db.rows(Message, sql, [customer_id, limit, offset])


def turns_of(db: Reader, said: list[Message]) -> list[turns.Turn]:
    ids = [message.turn_id for message in said if message.turn_id]
    return db.rows(turns.Turn, f"SELECT {turns.COLUMNS} FROM turns WHERE id = ANY(%s)", [ids])


def policy_version(db: Reader, version: int) -> Policy | None:
    stored = db.value("SELECT policy FROM policies WHERE version = %s", [version])
    return None if stored is None else Policy.model_validate(stored)


class PolicyChange(Version):
    before: Policy


def policy_changes(db: Reader, limit: int, offset: int) -> list[PolicyChange]:
    sql = f"""SELECT {columns(Version)},
        coalesce((SELECT policy FROM policies WHERE version = p.version - 1), '{{}}') AS before
        FROM policies p ORDER BY version DESC LIMIT %s OFFSET %s"""
    return db.rows(PolicyChange, sql, [limit, offset])


class ArticleVersion(Record):
    version: int
    author: str
    at: datetime


def article_versions(db: Reader, id: str) -> list[ArticleVersion]:
    """The latest fifty, without their text."""
    sql = "SELECT version, author, at FROM article_versions WHERE id = %s ORDER BY version DESC LIMIT 50"
    return db.rows(ArticleVersion, sql, [id])


def receipts(db: Reader, limit: int, offset: int, containing: str = "") -> list[Receipt]:
    """Those of erasures, which the shop's audit chain keeps."""
    sql = """SELECT details FROM audit WHERE chain = %s AND event = 'customer.erased' AND strpos(details, %s) > 0
        ORDER BY seq DESC LIMIT %s OFFSET %s"""
    return [Receipt.model_validate_json(text) for (text,) in db.tuples(sql, [audit.SHOP, containing, limit, offset])]


def flags_on(db: Reader, turn_ids: list[UUID]) -> list[flags.Flag]:
    return db.rows(flags.Flag, f"SELECT {flags.COLUMNS} FROM flags WHERE turn_id = ANY(%s) ORDER BY at", [turn_ids])


def saved_among(db: Reader, turn_ids: list[UUID]) -> set[UUID]:
    return {turn for (turn,) in db.tuples("SELECT turn_id FROM scenarios WHERE turn_id = ANY(%s)", [turn_ids])}


def with_originals(db: Reader, message_ids: list[UUID]) -> set[UUID]:
    sql = """SELECT message_id FROM mails WHERE message_id = ANY(%s)
        AND kind IN ('customer', 'held') AND original IS NOT NULL"""
    return {message for (message,) in db.tuples(sql, [message_ids])}
