"""A month of the sample shop's life: scripted customers talk to the real agent, and their clocks are then put back."""

import random
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from bot import worker
from bot.demo import sample
from bot.service import Service
from core import identities
from core.actions import approvals, ledger
from core.conversations import cases, desk
from core.conversations.inbox import Incoming
from core.db import key_values
from core.db.database import Tx
from core.shops import orders
from core.shops.actions import AGENT
from core.team import Person

CONVERSATIONS = 150
MINUTE = 1 / (24 * 60)
STAFF = Person(id="sample", name="Support", may_approve=True)
AGES = {
    "paid": {"placed": 0},
    "shipped": {"placed": 3, "shipped": 2},
    "delivered": {"placed": 7, "shipped": 6, "delivered": 3},
}
TIMES = {
    "customers": ("created_at",),
    "messages": ("at",),
    "turns": ("at",),
    "promises": ("made_at", "due_at"),
    "cases": ("opened_at", "updated_at", "escalated_at", "resolved_at"),
    "actions": ("created_at", "decided_at", "attempted_at", "settled_at"),
}


def play(service: Service) -> None:
    """`service` is wired, and not running."""
    if not service.db.transact(lambda tx: key_values.once(tx, "sample.month")):
        return
    shop, chance = sample.shop(), random.Random(0)
    scripts = chance.choices(shop["conversations"], [each["weight"] for each in shop["conversations"]], k=CONVERSATIONS)
    people = chance.sample([f"{a} {b}" for a in shop["first_names"] for b in shop["last_names"]], CONVERSATIONS)
    for n, (script, name) in enumerate(zip(scripts, people, strict=True)):
        item, days = chance.choice(list(shop["catalogue"])), 30 * (1 - n / CONVERSATIONS) ** 1.2
        email = f"{name.lower().replace(' ', '.')}@example.com"
        order = sample.order(str(2000 + n), name, email, [[item, 1]], **AGES[script["status"]])
        channel = chance.choice(("email", "email", "chat", "chat", "slack"))
        service.db.transact(partial(_stock, order=order))
        if first := script.get("first"):
            customer_id = _converse(service, [first], order, channel)
            _see_to(service, customer_id, {}, chance)
            service.db.transact(partial(_rewind, customer_id=customer_id, days=4))
        customer_id = _converse(service, script["says"], order, channel)
        if not script.get("staff") or days > 2:  # the latest hand-overs are still in the queue
            _see_to(service, customer_id, script, chance)
        service.db.transact(partial(_rewind, customer_id=customer_id, days=days))


def _stock(tx: Tx, order: orders.Order) -> None:
    orders.save(tx, order)


def _converse(service: Service, says: list[str], order: orders.Order, channel: Any) -> UUID:
    handle = identities.email_handle(order.email)
    for words in says:
        text = words.replace("ITEM", order.items[0].name.lower())
        incoming = Incoming(key=str(uuid4()), channel=channel, handle=handle, text=text, name=order.name)
        customer_id = service.agent.respond(service.db, incoming).turn.customer_id
        service.db.transact(partial(_rewind, customer_id=customer_id, days=MINUTE * (1 + len(text) % 3)))
    return customer_id


def _see_to(service: Service, customer_id: UUID, script: dict[str, Any], chance: random.Random) -> None:
    db, rating = service.db, chance.choice((5, 5, 5, 4, 4, 3, 2, *[None] * 9) if script else (None,))
    if script.get("staff") or ledger.awaiting_people(db):
        db.transact(partial(_rewind, customer_id=customer_id, days=MINUTE * chance.randint(5, 180)))
    for action in ledger.of_customer(db, customer_id):
        if action.state == "proposed":
            db.transact(partial(approvals.approve, action_id=action.id, person=STAFF))
    worker.drain(db, service.pools, only={ledger.SETTLE})

    def close(tx: Tx) -> None:
        case = cases.current(tx, customer_id)
        assert case
        if case.state == "waiting":
            desk.reply(tx, case.id, STAFF, script.get("staff", "Thank you for waiting. This is sorted out now."))
            desk.resolve(tx, case.id, STAFF)
        elif case.state == "open":
            cases.save(tx, case.but(state="resolved", resolved_by=AGENT, resolved_at=case.updated_at), case)
        if rating:
            desk.rate(tx, case.id, rating)

    db.transact(close)


def _rewind(tx: Tx, customer_id: UUID, days: float) -> None:
    """These people do not exist, so nothing is delivered to them."""
    names = {"id": customer_id, "back": timedelta(days=days)}
    for table, columns in TIMES.items():
        changes = ", ".join(f"{column} = {column} - %(back)s" for column in columns)
        tx.run(f"UPDATE {table} SET {changes} WHERE {'id' if table == 'customers' else 'customer_id'} = %(id)s", names)
    tx.run("UPDATE messages SET state = 'sent' WHERE customer_id = %(id)s AND state = 'queued'", names)
    tx.run("DELETE FROM jobs WHERE customer_id = %(id)s AND split_part(kind, '.', 1) IN ('deliver', 'team')", names)
    customer = identities.get(tx, customer_id)
    for order in orders.of_address(tx, customer.email or "") if customer else ():
        dates = {name: at - timedelta(days=days) for name, at in order if name.endswith("_at") and at}
        orders.save(tx, order.but(**dates))
