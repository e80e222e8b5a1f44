"""The read-only lists that only the console needs."""

from collections.abc import Mapping
from datetime import datetime
from urllib.parse import urlencode
from uuid import UUID

from core import audit
from core.actions import ledger
from core.agent import turns
from core.conversations import cases, messages
from core.conversations.messages import Message
from core.customers import directory
from core.customers.privacy import Receipt
from core.db.database import Reader, as_json
from core.identities import Customer
from core.learning import flags
from core.policy import Policy, Version
from core.records import Record, columns
from core.shops.actions import Action

URGENT = 45
_OWNED_ORDER = "alarm IS NULL, state, priority DESC, updated_at, id"
_HAS_DRAFT = "EXISTS (SELECT 1 FROM messages WHERE case_id = c.id AND state = 'draft')"
_LAST_SAID = "FROM messages WHERE case_id = c.id AND role IN ('customer', 'staff') ORDER BY at DESC LIMIT 1"
_FILTERS = {
    "tag": "tags <> '[]' AND tags @> %(tag)s::jsonb",
    "channel": "channel = %(channel)s",
    "owner": "owner = %(owner)s",
}
VIEWS = {
    "waiting": ("state = 'waiting'", "priority DESC, escalated_at NULLS LAST, id"),
    "mine": ("state IN ('owned', 'snoozed') AND owner = %(me)s", _OWNED_ORDER),
    "team": ("state IN ('owned', 'snoozed')", _OWNED_ORDER),
    "agent": ("state = 'open'", "updated_at DESC, id"),
    "resolved": (
        "state = 'resolved' AND resolved_at IS NOT NULL AND reason IS DISTINCT FROM 'spam'",
        "resolved_at DESC",
    ),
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
    has_draft: bool


class Badges(Record):
    waiting: int
    mine: int
    """One's own cases that need something of one."""
    approvals: int
    attention: int


class Selection(Record):
    """A tab of the queue and its filters. A case's address carries them, so that the next case is of the same list."""

    view: str
    filters: dict[str, str]

    @classmethod
    def of(cls, query: Mapping[str, str]) -> "Selection":
        view = query.get("view", "")
        filters = {name: query[name] for name in _FILTERS if query.get(name)}
        return cls(view=view if view in VIEWS else "waiting", filters=filters)

    @property
    def query(self) -> str:
        return urlencode({"view": self.view, **self.filters})


def queue(db: Reader, selection: Selection, me: str, limit: int, offset: int) -> list[QueuedCase]:
    which, order = VIEWS[selection.view]
    which = " AND ".join([which, *(_FILTERS[name] for name in selection.filters)])
    sql = f"""SELECT {cases.COLUMNS}, last_text, last_role, {_HAS_DRAFT} AS has_draft,
            {directory.label_sql("c.customer_id")} AS customer
        FROM (SELECT {cases.COLUMNS} FROM cases WHERE id IN (
            SELECT id FROM cases WHERE {which} ORDER BY {order} LIMIT %(limit)s OFFSET %(offset)s)) c
        LEFT JOIN LATERAL (SELECT substr(text, 1, 200) AS last_text, role AS last_role {_LAST_SAID}) m ON true
        ORDER BY {order}"""
    values = selection.filters | {"tag": as_json([selection.filters.get("tag")])}
    return db.rows(QueuedCase, sql, values | {"me": me, "limit": limit, "offset": offset})


def queue_sizes(db: Reader, me: str) -> dict[str, int]:
    views = [view for view in VIEWS if view != "resolved"]
    counts = ", ".join(f"count(*) FILTER (WHERE {VIEWS[view][0]})" for view in views)
    [sizes] = db.tuples(f"SELECT {counts} FROM cases WHERE state <> 'resolved'", {"me": me})
    return dict(zip(views, sizes, strict=True))


def badges(db: Reader, me: str) -> Badges | None:
    sql = f"""SELECT (SELECT count(*) FROM cases WHERE state = 'waiting') AS waiting,
        (SELECT count(*) FROM cases c WHERE state = 'owned' AND owner = %s AND (alarm IS NOT NULL OR nudge IS NOT NULL
            OR {_HAS_DRAFT} OR (SELECT role {_LAST_SAID}) = 'customer')) AS mine,
        (SELECT count(*) FROM actions WHERE {_FOR_PEOPLE}) AS approvals,
        (SELECT count(*) FROM alerts WHERE cleared_at IS NULL) + (SELECT count(*) FROM jobs WHERE dead) AS attention"""
    return db.row(Badges, sql, [me])


def actions(db: Reader, view: str, limit: int, offset: int) -> list[Action]:
    sql = f"SELECT {ledger.COLUMNS} FROM actions {ACTION_VIEWS[view]} LIMIT %s OFFSET %s"
    return db.rows(Action, sql, [limit, offset])


def with_shown(db: Reader, listed: list[Action], shown: list[UUID]) -> list[Action]:
    more = [each for each in shown if each not in {action.id for action in listed}]
    kept = db.rows(Action, f"SELECT {ledger.COLUMNS} FROM actions WHERE id = ANY(%s)", [more]) if more else []
    return sorted([*listed, *kept], key=lambda action: action.created_at)


def customers(db: Reader, ids: list[UUID]) -> dict[UUID, Customer]:
    return directory.named(db, ids)


def timeline(db: Reader, customer_id: UUID, limit: int, offset: int) -> list[Message]:
    """Newest first."""
    sql = f"SELECT {messages.COLUMNS} FROM messages WHERE customer_id = %s ORDER BY at DESC, id LIMIT %s OFFSET %s"
    return db.rows(Message, sql, [customer_id, limit, offset])


def newer_than(db: Reader, customer_id: UUID, message_id: UUID) -> int:
    sql = "SELECT count(*) FROM messages WHERE customer_id = %s AND at > (SELECT at FROM messages WHERE id = %s)"
    return int(db.value(sql, [customer_id, message_id]))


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
