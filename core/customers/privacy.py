"""Export and erasure. They go by the schema, and cover any table with a customer's, a case's or a message's id."""

from collections import defaultdict
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from core import audit, identities, letters
from core.actions import kinds, ledger, order_numbers
from core.conversations import inbox, promises
from core.customers import merge
from core.db import key_values
from core.db.database import Database, Reader, Tx
from core.errors import Refused
from core.records import Record, now
from core.shops import orders
from core.shops.actions import Action

_WORDLESS = "case_id = NULL, address = NULL, note = NULL, reason = NULL, call = NULL, variant = NULL"
KEPT = ("actions",)
"""Financial records stay, without anything that says whose they were."""
NOT_EXPORTED = {"jobs", "codes", "viewers"}
SHORT_LIVED = {"jobs", "codes", "viewers", "slack_arrivals"}
"""Written often and soon deleted, so a scan by erasure costs less than one more index."""
SECRET_COLUMNS = {"embedding", "tokens", "checkpoint", "salt", "details", "search_words"}
"""The audit log's details repeat the other tables, and after a wrong link may tell of someone else."""

_EXPIRED = """cases c WHERE state = 'resolved' AND updated_at < %s AND NOT EXISTS (
    SELECT 1 FROM promises p WHERE p.customer_id = c.customer_id AND p.state = 'open') AND NOT EXISTS (
    SELECT 1 FROM actions a WHERE a.customer_id = c.customer_id AND a.state IN ('proposed', 'approved', 'unknown'))"""
_LINKS = {
    "turn_id": "SELECT id FROM turns WHERE {}",
    "message_id": "SELECT id FROM messages WHERE {}",
}


class Receipt(Record):
    """Proof of an erasure that holds nothing of the person."""

    id: UUID
    at: datetime
    by: str
    erased: dict[str, int]
    """Rows by table."""
    kept: dict[str, int]


class Scope(Record):
    """Everything by which a person's rows can be found."""

    profiles: list[UUID]
    """Theirs, and those that their linked identities came from."""
    handles: list[str]
    addresses: list[str]


def find(db: Database, who: str) -> UUID:
    """The profile of an address or a handle. Someone who has ordered but never written gets one now."""
    handle = identities.email_handle(who) if "@" in who else who.strip()
    if found := identities.find(db, handle):
        return found.id
    if orders.of_address(db, who.strip()):
        return db.transact(lambda tx: identities.find_or_add(tx, handle)).id
    if "@" not in who and ":" not in who:
        raise Refused(f"“{who}” is not a mail address. A name may be several people's: search for it to find theirs.")
    raise Refused(f"Nothing is held about {who}.")


def export(db: Reader, customer_id: UUID) -> dict[str, list[dict[str, Any]]]:
    """All that is held about a customer, by table."""
    names, held = dict(_scope(db, customer_id), withdrawn=merge.WITHDRAWN), {}
    schema = _schema(db)
    for table, where in _conditions(schema).items():
        where += " AND remark IS DISTINCT FROM %(withdrawn)s" if table == "messages" else ""
        columns = [column for column in schema[table] if column not in SECRET_COLUMNS]
        rows = (
            [] if table in NOT_EXPORTED else db.tuples(f"SELECT {', '.join(columns)} FROM {table} WHERE {where}", names)
        )
        if rows:
            held[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return held


def preview(db: Reader, customer_id: UUID) -> dict[str, int]:
    """How many rows of each table are this customer's."""
    names = dict(_scope(db, customer_id))
    counts = {table: db.value(sql, names) for table, sql in counting_sql(db).items()}
    return {table: count for table, count in counts.items() if count}


def counting_sql(db: Reader) -> dict[str, str]:
    """For each table, a statement that finds the rows of a `Scope` as erasure does."""
    return {table: f"SELECT count(*) FROM {table} WHERE {where}" for table, where in _conditions(_schema(db)).items()}


def obstacle(db: Reader, customer_id: UUID) -> str | None:
    """Why the customer cannot be erased yet."""
    for action in ledger.of_customer(db, customer_id):
        if action.state == "proposed" or action.under_way:
            return f"{kinds.describe(action)} is still open. Settle it first."
    return None


def owed(db: Reader, customer_id: UUID) -> list[str]:
    """What the customer is still to get. Erasure goes ahead, and nothing then reminds anyone of it."""
    promised = [each for each in promises.of_customer(db, customer_id) if each.state == "open"]
    goods_or_money = [each for each in promised if each.kind != "follow_up"]
    sql = f"SELECT {ledger.COLUMNS} FROM actions WHERE customer_id = %s AND {ledger.AWAITING_PARCEL}"
    parcels = db.rows(Action, sql, [customer_id])
    return [
        *(f"A {each.kind} was promised on {each.made_at:%Y-%m-%d}: “{each.text}”" for each in goods_or_money),
        *(f"{kinds.describe(action)} is settled when its parcel is back." for action in parcels),
    ]


def erase(tx: Tx, customer_id: UUID, actor: str) -> Receipt:
    if why := obstacle(tx, customer_id):
        raise Refused(why)
    scope, counts = _scope(tx, customer_id), preview(tx, customer_id)
    names, conditions = dict(scope), _conditions(_schema(tx))
    for profile in scope.profiles:  # stops any turn that is in flight
        audit.append(tx, profile, "customer.erased", actor)
    _bar_return(tx, conditions["messages"], names)
    order_numbers.note_erasure(tx, scope.addresses)
    for table, where in conditions.items():
        if table == "audit":
            tx.run(f"UPDATE audit SET salt = NULL, details = NULL WHERE {where}", names)
        elif table == "actions":
            tx.run(f"UPDATE actions SET {_WORDLESS}, promise_id = NULL WHERE {where}", names)
        else:
            tx.run(f"DELETE FROM {table} WHERE {where}", names)
    kept = {table: counts.pop(table) for table in KEPT if table in counts}
    receipt = Receipt(id=uuid4(), at=now(), by=actor, erased=counts, kept=kept)
    audit.append(tx, audit.SHOP, "customer.erased", actor, receipt)
    return receipt


def expiring(db: Reader, before: datetime) -> int:
    """How many conversations `expire` would erase."""
    return int(db.value(f"SELECT count(*) FROM {_EXPIRED}", [before]))


def expire(tx: Tx, before: datetime, limit: int = 50) -> int:
    """Erase some conversations that ended before this time, and return their number."""
    old = tx.tuples(f"SELECT id, customer_id FROM {_EXPIRED} LIMIT %s", [before, limit])
    names = {"cases": [case for case, _ in old], "profiles": list({customer for _, customer in old}), "before": before}
    owner, theirs = "customer_id = ANY(%(profiles)s)", "case_id = ANY(%(cases)s)"
    _bar_return(tx, theirs, names)
    for table, columns in _in_deleting_order(_schema(tx)).items():
        if table not in KEPT and (where := _belonging(columns, theirs, theirs)):
            indexed = owner if "customer_id" in columns else "true"
            tx.run(f"DELETE FROM {table} WHERE {indexed} AND {where}", names)
    tx.run(f"UPDATE actions SET {_WORDLESS} WHERE {owner} AND {theirs}", names)
    tx.run("DELETE FROM cases WHERE id = ANY(%(cases)s)", names)
    tx.run("UPDATE audit SET salt = NULL, details = NULL WHERE chain = ANY(%(profiles)s) AND at < %(before)s", names)
    return len(old)


def dormant(db: Reader, before: datetime, limit: int = 200) -> list[UUID]:
    """Customers who have not been heard from, have ordered nothing, and are owed nothing since this time."""
    sql = """SELECT id FROM customers c WHERE created_at < %(before)s
        AND EXISTS (SELECT 1 FROM identities i WHERE i.customer_id = c.id)
        AND NOT EXISTS (SELECT 1 FROM messages m WHERE m.customer_id = c.id AND m.at >= %(before)s)
        AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.email = c.email AND o.placed_at >= %(before)s)
        AND NOT EXISTS (SELECT 1 FROM promises p WHERE p.customer_id = c.id AND p.state = 'open')
        AND NOT EXISTS (SELECT 1 FROM actions a WHERE a.customer_id = c.id
            AND a.state IN ('proposed', 'approved', 'unknown'))
        AND NOT EXISTS (SELECT 1 FROM cases k WHERE k.customer_id = c.id) LIMIT %(limit)s"""
    return [customer for (customer,) in db.tuples(sql, {"before": before, "limit": limit})]


def _scope(db: Reader, customer_id: UUID) -> Scope:
    if identities.get(db, customer_id) is None:
        raise Refused("There is no such customer.")
    theirs = identities.of_customer(db, customer_id)
    handles = [identity.handle for identity in theirs]
    return Scope(
        profiles=list({customer_id, *(identity.origin_id for identity in theirs)}),
        handles=handles,
        addresses=[handle.removeprefix(identities.EMAIL) for handle in handles if handle.startswith(identities.EMAIL)],
    )


def _schema(db: Reader) -> dict[str, list[str]]:
    schema = defaultdict(list)
    for table, column in db.tuples(
        """SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = current_schema()
        ORDER BY table_name, ordinal_position"""
    ):
        schema[table].append(column)
    return schema


def _in_deleting_order(schema: dict[str, list[str]]) -> dict[str, list[str]]:
    """Other tables find their rows through these, so these go last."""
    last = ("turns", "messages", "cases")
    return dict(sorted(schema.items(), key=lambda entry: last.index(entry[0]) + 1 if entry[0] in last else 0))


def _belonging(columns: list[str], theirs: str, on_case: str) -> str:
    """The condition for a table's rows that hang on the chosen cases, or on those cases' messages and turns."""
    if "case_id" in columns:
        return on_case
    links = [f"{column} IN ({select.format(theirs)})" for column, select in _LINKS.items() if column in columns]
    return f"({' OR '.join(links)})" if links else ""


def _conditions(schema: dict[str, list[str]]) -> dict[str, str]:
    theirs = "customer_id = ANY(%(profiles)s)"
    special = {
        "customers": "id = ANY(%(profiles)s)",
        "audit": "chain = ANY(%(profiles)s)",
        "orders": "email = ANY(%(addresses)s)",
        "codes": "email = ANY(%(addresses)s) OR handle = ANY(%(handles)s)",
        "jobs": f"{theirs} OR (kind = '{letters.SEND}' AND payload->>'to' = ANY(%(addresses)s))",
    }
    conditions = {}
    for table, columns in _in_deleting_order(schema).items():
        linked = _belonging(columns, theirs, f"case_id IN (SELECT id FROM cases WHERE {theirs})")
        if where := special.get(table) or (theirs if "customer_id" in columns else linked):
            conditions[table] = where
    return conditions


def _bar_return(tx: Tx, where: str, names: dict[str, Any]) -> None:
    """A digest of each message's key stays, so that reading a mailbox or an export again does not bring it back."""
    for (key,) in tx.tuples(f"SELECT key FROM messages WHERE key IS NOT NULL AND {where}", names):
        key_values.put(tx, inbox.erased_mark(key), True)
