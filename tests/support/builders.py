"""Short ways to put orders and conversations in the database."""

from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

from core import identities, team
from core.agent import turns
from core.conversations import messages
from core.conversations.inbox import Incoming
from core.records import now
from core.shops import orders
from core.shops.orders import Item, Order
from core.team import Person

APPROVER = Person(id="U0APPROVER", name="Approver", may_approve=True)
COLLEAGUE = Person(id="U0COLLEAGUE", name="Colleague")


def days_ago(days):
    return now() - timedelta(days=days)


def order(
    number="5001", email="ana@example.org", items=(("Linen apron", 1, "24.00"),), status="delivered", age=6, **more
):
    """An order placed `age` days ago, shipped a day later and delivered two days after that, as far as it has got."""
    lines = tuple(Item(name=name, quantity=quantity, price=Decimal(price)) for name, quantity, price in items)
    fields = {
        "currency": "USD",
        "total": sum(item.price * item.quantity for item in lines),
        "placed_at": days_ago(age),
        "shipped_at": days_ago(age - 1) if status in ("shipped", "delivered") else None,
        "delivered_at": days_ago(age - 3) if status == "delivered" else None,
    }
    return Order(number=number, email=email, items=lines, status=status, **fields | more)


def add_order(db, *args, **fields):
    record = order(*args, **fields)
    db.transact(lambda tx: orders.save(tx, record))
    return record


def offer_options(db, prompt, *labels):
    """The agent answers the latest customer message with these options."""
    sql = f"SELECT {messages.COLUMNS} FROM messages WHERE role = 'customer' ORDER BY at DESC LIMIT 1"
    asked, options = db.row(messages.Message, sql), tuple(messages.Option(label=label) for label in labels)
    reply = messages.answer(asked, prompt + messages.listed(options), asked.case_id).but(options=options)
    db.transact(lambda tx: messages.add(tx, reply))
    return reply


def add_ready_reply(db, text):
    """As a model would for the latest turn."""
    turn = turns.get(db, db.value("SELECT id FROM turns ORDER BY at DESC LIMIT 1"))

    def store(tx):
        turns.set_trace(tx, turn.id, turn.trace.but(summary=text, ready_reply=text))
        team.case_changed(tx, turn.case_id, turn.customer_id, 0)

    db.transact(store)


def incoming(text, email="ana@example.org", channel="api", **fields):
    fields = {"key": str(uuid4()), "handle": identities.email_handle(email)} | fields
    return Incoming(channel=channel, text=text, **fields)
