"""The facts that the autonomy rules look at, and the rules that several kinds of action share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from core.policy import Policy
from core.shops import amounts
from core.shops.actions import Action, Line, Proposal
from core.shops.orders import Order


@dataclass(frozen=True)
class Standing:
    """All that the rules look at."""

    policy: Policy
    order: Order | None
    """None only for a call that is about no order."""
    orders: tuple[Order, ...]
    """The customer's recent orders."""
    actions: tuple[Action, ...]
    """Those of the customer and of the order."""
    refunded_today: Decimal
    """Across the shop, by anyone, in the order's currency."""
    at: datetime
    proven: bool = True
    suspect: bool = False
    risky: bool = False
    supervised: bool = False
    """The shop is trying the agent out, and a person sends each of its replies."""


def second_claim(proposal: Proposal, order: Order, standing: Standing) -> Iterator[str]:
    """What a return or an exchange leads to is no second claim beside it."""
    if any(claim.id != proposal.follows for claim in amounts.claims(order, proposal.lines, standing.actions)):
        yield "second_claim"


def overruling(proposal: Proposal, standing: Standing) -> Iterator[str]:
    """Another story about the same items must not undo a person's rejection."""
    items = {line.item for line in proposal.lines}
    for action in standing.actions:
        same = (action.order_number, action.kind, action.state) == (proposal.order_number, proposal.kind, "rejected")
        if same and not action.is_part_refund and any(line.item in items for line in action.lines):
            yield "second_claim"


def window(order: Order, lines: Sequence[Line], days: int, at: datetime) -> Iterator[str]:
    if not is_delivered(order, lines):
        yield "not_delivered"
    elif is_outside_window(order, days, at, lines):
        yield "outside_window"


def is_delivered(order: Order, lines: Sequence[Line]) -> bool:
    return all(
        (parcel := order.parcel_of(line.item)) is not None
        and parcel.delivered
        and line.quantity <= order.items[line.item].quantity - order.unshipped(line.item)
        for line in lines or amounts.whole(order)
    ) and (bool(order.items) or order.status == "delivered")


def is_outside_window(order: Order, days: int, at: datetime, lines: Sequence[Line] = ()) -> bool:
    """Without a delivery date, the earlier date that is known counts, which errs towards asking a person."""
    parcels = [parcel for line in lines if (parcel := order.parcel_of(line.item))]
    dates = [parcel.delivered_at or parcel.shipped_at or order.placed_at for parcel in parcels]
    return (at - min(dates, default=order.delivered_at or order.shipped_at or order.placed_at)).days > days
