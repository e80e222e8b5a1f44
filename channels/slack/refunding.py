"""A refund that staff start: first the order, if there are several, and then its items or a free amount."""

from decimal import Decimal

from channels.slack import blocks, forms
from channels.slack.api import Json
from channels.slack.presses import Buttons, Click, Forms, Press, Submission
from core import identities, money
from core.actions import approvals, ledger, staff_refunds
from core.conversations import cases
from core.errors import Refused
from core.shops import amounts, orders
from core.shops.orders import Order

MOST_ITEMS = 90
"""A form holds 100 blocks."""


def open_refund(click: Click) -> None:
    case = cases.get(click.workspace.db, click.subject)
    refundable = _refundable(click)
    if len(refundable) == 1:
        click.open(_items_form(click, *refundable.values()))
        return
    options = {number: _summary(click, order) for number, order in refundable.items()}
    body = [forms.choice("order", "Order", options, case.order_number if case else None)]
    click.open(forms.form("refund_order", click.subject, "Start a refund", "Next", body))


def choose_order(submission: Submission) -> Json:
    order = _refundable(submission).get(submission["order"])
    if order is None:
        raise Refused("Nothing is left to refund of this order.")
    return _items_form(submission, order)


def start_refund(submission: Submission) -> None:
    carried, lines = submission.carried, staff_refunds.picked(submission.values)
    amount, left = forms.amount(submission["amount"]), Decimal(carried["left"])
    submission.do_once(approvals.start_refund, carried["order"], amount, lines, submission["reason"], left)


def _refundable(press: Press) -> dict[str, Order]:
    db = press.workspace.db
    case = cases.get(db, press.subject)
    customer = identities.get(db, case.customer_id) if case else None
    bought = orders.of_address(db, customer.email) if customer and customer.email else []
    found = {order.number: order for order in bought if _left(press, order)}
    if not found:
        raise Refused("This customer has no proven order with money left to refund.")
    return found


def _left(press: Press, order: Order) -> Decimal:
    return amounts.left(order, ledger.on_order(press.workspace.db, order.number))


def _summary(press: Press, order: Order) -> str:
    left = money.spoken(_left(press, order), order.currency)
    return f"{order.number}: {left} left, {', '.join(item.name for item in order.items)}"


def _items_form(press: Press, order: Order) -> Json:
    actions = ledger.on_order(press.workspace.db, order.number)
    left, items = amounts.left(order, actions), staff_refunds.choices(order, actions)
    about = f"Order {order.number} has {money.spoken(left, order.currency)} left. {staff_refunds.postage_note(order)}"
    body = [
        *blocks.words(about),
        *(forms.choice(item.field, item.label, item.counts, "0") for item in items[:MOST_ITEMS]),
        *([blocks.context("The console lists the other items.")] if len(items) > MOST_ITEMS else []),
        forms.line("amount", f"Another amount, in {order.currency}", optional=True, hint=staff_refunds.HINT),
        forms.line("reason", "Reason", hint="Only the team sees this."),
    ]
    submit = "Refund" if press.person.may_approve else "Ask for approval"
    return forms.form("refund_items", press.subject, "Start a refund", submit, body, order=order.number, left=str(left))


BUTTONS: Buttons = {"start_refund": open_refund}
FORMS: Forms = {"refund_order": choose_order, "refund_items": start_refund}
