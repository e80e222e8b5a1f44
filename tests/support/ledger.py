"""Short ways to put actions in the ledger as a turn would, and to see what came of them."""

from decimal import Decimal
from uuid import uuid4

from core import audit, identities
from core.actions import approvals, autonomy, ledger
from core.conversations import cases, messages
from core.conversations.cases import Case
from core.records import now
from core.shops import amounts
from core.shops.actions import Line, Proposal
from tests.support import builders


def proposal(order, kind="refund", lines=None, **fields):
    """`lines` maps an item's position to a quantity."""
    lines = tuple(Line(item=n, quantity=units) for n, units in lines.items()) if lines else amounts.whole(order)
    amount = amounts.worth(order, lines) if kind in ("refund", "cancel_order", "cancel_items") else None
    fields = {"amount": amount, "cause": "damaged" if kind == "refund" else "other"} | fields
    fields["amount"] = fields["amount"] and Decimal(fields["amount"])
    return Proposal(kind=kind, order_number=order.number, currency=order.currency, lines=lines, **fields)


def ask(db, order, *args, **fields):
    """The order's customer asks for something, and the rules decide how far it gets."""
    return _enter(db, proposal(order, *args, **fields), order, order.email)


def ask_for_call(db, call, email="ana@example.org"):
    return _enter(db, Proposal(kind="call", order_number="", currency="", call=call), None, email)


def _enter(db, wanted, order, email):
    def enter(tx):
        customer = identities.find_or_add(tx, identities.email_handle(email))
        case = cases.current(tx, customer.id) or _open_case(tx, customer)
        verdict = autonomy.verdict(wanted, ledger.standing(tx, customer, order))
        action = ledger.entry(wanted, verdict, customer.id, case.id)
        audit.append(tx, customer.id, "turn", "agent")
        ledger.add(tx, action)
        return action

    return db.transact(enter)


def approve(db, action, amount=None):
    return db.transact(lambda tx: approvals.approve(tx, action.id, builders.APPROVER, amount))


def grant(db, order, *args, **fields):
    action = ask(db, order, *args, **fields)
    return approve(db, action) if action.state == "proposed" else action


def told(db, action):
    return [message.text for message in messages.timeline(db, action.customer_id) if message.role == "agent"]


def _open_case(tx, customer):
    message = builders.incoming("About my order", customer.email).message(customer.id)
    case = Case(
        id=uuid4(), customer_id=customer.id, handle=message.handle, channel="api", opened_at=now(), updated_at=now()
    )
    cases.save(tx, case, None)
    messages.add(tx, message.but(case_id=case.id, state="read"))
    return case
