"""What a customer's record says of them, for the queue's priority and for the people who take their case."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Literal

from core.conversations.promises import Promise
from core.identities import Customer
from core.records import Record
from core.shops.actions import Action
from core.shops.orders import Order

VALUED_FROM_ORDERS = 5


class Signals(Record):
    orders: int
    lifetime_value: Decimal
    """The CRM's figure, or else what they have paid and kept over their latest orders."""
    currency: str
    contacts: int
    """About the matter in hand."""
    refunds: int
    churn_risk: Literal["low", "medium", "high"]
    valued: bool

    @property
    def points(self) -> int:
        """What they add to a case's priority."""
        return {"low": 0, "medium": 10, "high": 25}[self.churn_risk] + 10 * self.valued


def read(
    customer: Customer,
    orders: Sequence[Order],
    actions: Sequence[Action],
    promises: Sequence[Promise],
    contacts: int,
    angry: bool,
    at: datetime,
) -> Signals:
    currency = orders[0].currency if orders else "USD"
    kept = [
        order.total - order.refunded
        for order in orders
        if order.currency == currency and order.status not in ("unpaid", "cancelled")
    ]
    broken = any(promise.state == "open" and promise.due_at < at for promise in promises)
    let_down = any(action.state in ("rejected", "failed") for action in actions[:3])
    strain = 2 * broken + angry + let_down + min(max(contacts - 1, 0), 2)
    return Signals(
        orders=len(orders),
        lifetime_value=customer.crm.value or sum(kept, Decimal(0)),
        currency=currency,
        contacts=contacts,
        refunds=len(
            {a.order_number for a in actions if a.amount and a.state == "done"}
            | {o.number for o in orders if o.refunded}
        ),
        churn_risk="high" if strain >= 3 else "medium" if strain else "low",
        valued=len(orders) >= VALUED_FROM_ORDERS or (customer.crm.tier or "").lower() in ("vip", "gold", "platinum"),
    )
