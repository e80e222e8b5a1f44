"""Notices a refund made in a shop's admin beside one of ours. No shop lets us lock an order between read and write."""

from core import money, team
from core.actions import kinds, ledger
from core.db import key_values
from core.db.database import Tx
from core.shops import amounts, orders
from core.shops.actions import Action


def report(tx: Tx, action: Action, *, just_paid: bool) -> str | None:
    """The difference, of which the team is told once. Later on, only the very same sum is suspect."""
    order, key = orders.get(tx, action.order_number), f"overlap:{action.id}"
    if order is None or action.state != "done" or action.manual or not action.amount:
        return None
    extra = amounts.elsewhere(order, ledger.on_order(tx, order.number)) - action.refunded_elsewhere
    if extra <= 0 or not (just_paid or extra == action.amount or key_values.among(tx, [key])):
        return None
    also = money.spoken(extra, order.currency)
    text = f"{kinds.describe(action)} was paid, and so was {also} in the shop's admin. It may have been paid twice."
    if key_values.once(tx, key):
        team.alert(tx, key, text, customer_id=action.customer_id, case_id=action.case_id)
    return text
