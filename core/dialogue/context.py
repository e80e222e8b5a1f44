"""All that is known about the customer, read in one statement and so from one moment."""

from datetime import datetime
from uuid import UUID

from core import audit, identities, policy
from core.actions import ledger
from core.conversations import cases, messages, promises
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.conversations.promises import Promise
from core.db.database import Reader
from core.identities import Customer
from core.knowledge import notices
from core.policy import Policy
from core.records import Record
from core.shops import orders
from core.shops.actions import Action
from core.shops.orders import Order

WINDOW = 12


class Said(Record):
    """A message of the sliding window."""

    id: UUID
    case_id: UUID | None
    channel: str
    role: str
    text: str
    proven: bool
    tokens: tuple[str, ...]
    at: datetime


class Earlier(Record):
    """A closed case. It is the past, and has no say in who owns the present one."""

    id: UUID
    channel: str
    topic: str
    order_number: str | None
    summary: str | None
    confirmed: bool
    opened_at: datetime


class Context(Record):
    policy: Policy = Policy()
    customer: Customer | None = None
    """None for someone who has never written."""
    head: audit.Head = audit.Head()
    case: Case | None = None
    waiting: tuple[Message, ...] = ()
    window: tuple[Said, ...] = ()
    """The latest messages on every channel that the customer wrote or was sent, newest first."""
    earlier: tuple[Earlier, ...] = ()
    addresses: tuple[str, ...] = ()
    orders: tuple[Order, ...] = ()
    """Newest first."""
    actions: tuple[Action, ...] = ()
    promises: tuple[Promise, ...] = ()
    """Those still open."""
    with_files: tuple[UUID, ...] = ()
    """Those of the waiting messages that came with a file."""
    has_notices: bool = False
    known: bool = False
    """The message that is being handed in is already stored."""


def _one(sql: str) -> str:
    return f"(SELECT row_to_json(r) FROM ({sql}) AS r)"


def _all(sql: str, each: str = "r") -> str:
    return f"(SELECT json_agg({each}) FROM ({sql}) AS r)"


# No part refers to an outer row, and each reaches its table by equality. Both engines serve that from an index:
# CockroachDB makes a join of `column = (subquery)`, and PostgreSQL runs the subquery first.
_WHO = f"({identities.OWNER_SQL})"
# A newcomer has no identity yet.
_OWN_ADDRESS = "SELECT substr(%(handle)s::text, 7) WHERE substr(%(handle)s::text, 1, 6) = 'email:'"
_ADDRESSES = f"{identities.addresses_sql(_WHO)} UNION {_OWN_ADDRESS}"
# Also those on their orders that an erased or another profile asked for.
_ACTION_IDS = f"""SELECT id FROM actions WHERE customer_id = {_WHO}
    UNION SELECT a.id FROM {orders.of_addresses_sql(_ADDRESSES)} JOIN actions AS a ON a.order_number = orders.number"""
_PARTS = {
    "policy": f"({policy.CURRENT_SQL})",
    "customer": _one(f"SELECT {identities.COLUMNS} FROM customers WHERE id = {_WHO}"),
    "head": _one(audit.head_sql(_WHO)),
    "case": _one(cases.current_sql(_WHO)),
    "waiting": _all(
        f"SELECT {messages.COLUMNS} FROM messages WHERE customer_id = {_WHO} AND state = 'waiting' ORDER BY at LIMIT 20"
    ),
    "window": _all(
        f"""SELECT id, case_id, channel, role, left(text, 600) AS text, proven, tokens, at FROM messages
        WHERE customer_id = {_WHO} AND role <> 'note' AND state NOT IN ('waiting', 'held', 'draft', 'discarded')
        ORDER BY at DESC LIMIT {WINDOW}"""
    ),
    "earlier": _all(
        f"""SELECT id, channel, topic, order_number, summary, confirmed, opened_at FROM cases
        WHERE customer_id = {_WHO} AND state = 'resolved' ORDER BY opened_at DESC LIMIT 8"""
    ),
    "addresses": _all(f"SELECT address FROM ({_ADDRESSES}) AS theirs (address)", "r.address"),
    "orders": _all(orders.latest_sql(_ADDRESSES), "r.record"),
    "actions": _all(
        f"""SELECT {ledger.COLUMNS} FROM ({_ACTION_IDS}) AS theirs JOIN actions USING (id)
        ORDER BY created_at DESC LIMIT 100"""
    ),
    "promises": _all(promises.open_sql(_WHO)),
    "with_files": _all(
        f"""SELECT a.message_id FROM messages AS m JOIN attachments AS a ON a.message_id = m.id
        WHERE m.customer_id = {_WHO} AND m.state = 'waiting' LIMIT 200""",
        "r.message_id",
    ),
    "has_notices": notices.ANY_SQL,
    "known": "EXISTS (SELECT 1 FROM messages WHERE key = %(key)s)",
}
SQL = " ".join(f"SELECT {', '.join(_PARTS.values())}".split()).replace(", ", ",").replace(" = ", "=")
"""Without spare spaces, since psycopg parses a statement of over 4,096 bytes again at every call."""


def read(db: Reader, handle: str, key: str | None = None) -> Context:
    (row,) = db.tuples(SQL, {"handle": handle, "key": key})
    return Context.model_validate({name: part for name, part in zip(_PARTS, row, strict=True) if part is not None})
