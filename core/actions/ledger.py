"""The action ledger. A row is written before the shop is called, and its id is the idempotency key."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from uuid import UUID, uuid4

from core import money, policy, team
from core.actions import order_numbers
from core.actions.autonomy import Standing, Verdict
from core.db import jobs
from core.db.database import Reader, Tx
from core.errors import Refused
from core.identities import Customer
from core.records import columns, now
from core.shops import amounts, orders
from core.shops.actions import AGENT, Action, Proposal
from core.shops.orders import Order

SETTLE = "action.settle"
"""The job that has the shop carry out an approved action."""

COLUMNS = columns(Action)
AWAITING_PARCEL = "kind IN ('return', 'exchange') AND state = 'done' AND arrived_at IS NULL"


def of_customer_sql(customer: str) -> str:
    return f"SELECT {COLUMNS} FROM actions WHERE customer_id = {customer} ORDER BY created_at DESC LIMIT 100"


def get(db: Reader, action_id: UUID | str) -> Action | None:
    return db.row(Action, f"SELECT {COLUMNS} FROM actions WHERE id = %s", [action_id])


def of_customer(db: Reader, customer_id: UUID) -> list[Action]:
    return db.rows(Action, of_customer_sql("%s"), [customer_id])


def on_order(db: Reader, number: str) -> list[Action]:
    """None are on the empty number, which the calls of all customers share."""
    sql = f"SELECT {COLUMNS} FROM actions WHERE order_number = %s ORDER BY created_at"
    return db.rows(Action, sql, [number]) if number else []


def awaiting_people(db: Reader, limit: int = 200) -> list[Action]:
    """Approvals to decide and tasks to do, oldest first."""
    sql = f"""SELECT {COLUMNS} FROM actions WHERE state IN ('proposed', 'approved', 'unknown')
        AND (state = 'proposed' OR manual) ORDER BY created_at LIMIT %s"""
    return db.rows(Action, sql, [limit])


def awaiting_parcels(db: Reader, limit: int = 200) -> list[Action]:
    """Returns and exchanges whose goods have not come back yet, newest first."""
    sql = f"SELECT {COLUMNS} FROM actions WHERE {AWAITING_PARCEL} ORDER BY created_at DESC LIMIT %s"
    return db.rows(Action, sql, [limit])


def everything(db: Reader) -> Iterator[Action]:
    """The whole ledger, oldest first, a page at a time."""
    sql = f"SELECT {COLUMNS} FROM actions WHERE (created_at, id) > (%s, %s) ORDER BY created_at, id LIMIT 1000"
    after: list[object] = [datetime.fromisoformat("1970-01-01T00:00Z"), UUID(int=0)]
    while page := db.rows(Action, sql, after):
        yield from page
        after = [page[-1].created_at, page[-1].id]


def standing(
    db: Reader,
    customer: Customer,
    order: Order | None,
    *,
    proven: bool = True,
    suspect: bool = False,
    supervised: bool = False,
) -> Standing:
    """What the rules need, read afresh. Inside a transaction, it still holds at the commit."""
    rules, at = policy.current(db), now()
    bought = orders.of_customer(db, customer.id, order.email) if order else []
    # By order too, since after an erasure the rows no longer lead to the customer.
    sql = f"SELECT {COLUMNS} FROM actions WHERE order_number = ANY(%s) ORDER BY created_at"
    on_orders = db.rows(Action, sql, [[order.number, *(each.number for each in bought)]]) if order else []
    actions = {action.id: action for action in (*of_customer(db, customer.id), *on_orders)}
    return Standing(
        policy=rules,
        order=(orders.get(db, order.number) or order) if order else None,
        orders=tuple(bought),
        actions=tuple(actions.values()),
        refunded_today=_refunded_since(db, rules.day_start(at), order.currency) if order else money.ZERO,
        at=at,
        proven=proven,
        suspect=suspect,
        risky=customer.crm.risk == "high",
        supervised=supervised or rules.draft_only or rules.paused,
    )


def entry(proposal: Proposal, verdict: Verdict, customer_id: UUID, case_id: UUID | None, proven: bool = True) -> Action:
    """The row for a proposal: approved if the agent may act, and otherwise waiting for a person."""
    at = now()
    action = Action(
        **{name: getattr(proposal, name) for name in Proposal.model_fields},
        id=uuid4(),
        customer_id=customer_id,
        case_id=case_id,
        state="proposed",
        rule=verdict.rule,
        proven=proven,
        created_at=at,
    )
    return action.but(state="approved", decided_by=AGENT, decided_at=at) if verdict.ceiling == "act" else action


def check_amount(amount: Decimal | None, order: Order | None, actions: Sequence[Action]) -> None:
    if amount is None or order is None:
        return
    if not amount.is_finite() or amount <= 0:
        raise Refused("The amount must be more than zero.")
    left = amounts.left(order, actions)
    if amount > left:
        raise Refused(f"Only {money.spoken(left, order.currency)} is left of order {order.number}.")
    if amount != money.rounded(amount, order.currency):
        raise Refused(f"The amount has more decimals than {order.currency} has.")


def add(tx: Tx, action: Action) -> None:
    """Write a new row. The caller has checked it against a `standing` read in this transaction."""
    if (order := orders.get(tx, action.order_number)) and order.refunded:
        action = action.but(refunded_elsewhere=amounts.elsewhere(order, on_order(tx, order.number)))
    tx.insert("actions", action)
    _announce(tx, action, None)


def save(tx: Tx, action: Action, before: Action) -> None:
    tx.update("actions", action, before)
    _announce(tx, action, before)


def note_order(tx: Tx, fresh: Order) -> Order:
    """Store an order as its shop has it now. A refund that is new and not ours counts towards the day's limit."""
    stored = order_numbers.make_room(tx, fresh)
    order = orders.reread(stored, fresh) if stored else fresh
    if order != stored:
        orders.save(tx, order)
    if stored and order.refunded > stored.refunded:
        actions = on_order(tx, order.number)
        if amount := amounts.elsewhere(order, actions) - amounts.elsewhere(stored, actions):
            sql = "INSERT INTO outside_refunds (id, currency, amount, at) VALUES (%s, %s, %s, %s)"
            tx.run(sql, [uuid4(), order.currency, amount, now()])
    return order


def lane(order_number: str) -> str:
    """The jobs of one order run one at a time."""
    return f"order:{order_number}"


def queue(tx: Tx, action: Action, key: str | None = None) -> None:
    customer, order = action.customer_id, lane(action.order_number or str(action.customer_id))
    jobs.add(tx, SETTLE, {"id": action.id}, customer_id=customer, lane=order, key=key, priority=100)


def _refunded_since(db: Reader, since: datetime, currency: str) -> Decimal:
    sql = """SELECT sum(amount) FROM (
        SELECT amount FROM actions WHERE decided_at >= %(since)s AND currency = %(currency)s
            AND state IN ('approved', 'unknown', 'done')
        UNION ALL SELECT amount FROM outside_refunds WHERE at >= %(since)s AND currency = %(currency)s) AS paid"""
    return db.value(sql, {"since": since, "currency": currency}) or money.ZERO


def _announce(tx: Tx, action: Action, before: Action | None) -> None:
    if action.state == "approved" and (before is None or before.state == "proposed"):
        queue(tx, action)
    if action.decided_by != AGENT or action.manual or action.state == "failed":
        team.action_changed(tx, action.id, action.customer_id)
