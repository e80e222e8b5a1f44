"""The kinds of action, one module each. All here is pure: it reads neither the database nor a shop."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from core.actions.kinds import call, cancel_items, cancel_order, change_address, exchange, refund, replace, return_items
from core.actions.kinds.base import ActionKind, Obstacle
from core.shops import amounts
from core.shops.actions import Action, Kind, Proposal
from core.shops.orders import Order

__all__ = ["KINDS", "Obstacle", "describe", "explain", "label", "propose", "worth"]

_CALL = call.CallKind()
KINDS: Mapping[Kind, ActionKind] = {
    "refund": refund.RefundKind(),
    "return": return_items.ReturnKind(),
    "exchange": exchange.ExchangeKind(),
    "replace": replace.ReplaceKind(),
    "cancel_order": cancel_order.CancelOrderKind(),
    "cancel_items": cancel_items.CancelItemsKind(),
    "change_address": change_address.ChangeAddressKind(),
    "call": _CALL,
}


def propose(wish: Proposal, order: Order | None, actions: Sequence[Action]) -> Proposal | Action | Obstacle:
    """What can be offered for a wish: a proposal, the action that already is that, or why there is nothing.

    A refund's amount in the wish is the most that the customer asked for. While the facts stay the same, a proposal
    that is passed in again comes back equal.
    """
    if order is None:
        if wish.kind != "call":
            raise ValueError(f"A {wish.kind} needs an order.")
        proposal = _CALL.complete(wish, None, actions)
        return _CALL.existing(proposal, None, actions) or proposal
    kind = KINDS[wish.kind]
    proposal = kind.complete(wish.but(order_number=order.number, currency=order.currency), order, actions)
    return kind.existing(proposal, order, actions) or kind.obstacle(proposal, order, actions) or proposal


def worth(action: Proposal, order: Order | None) -> Decimal | None:
    """What it pays back, or else what its items were paid. None if it is about no items, or nothing was paid."""
    if action.amount or order is None or order.status == "unpaid" or not action.claims_lines:
        return action.amount
    return amounts.worth(order, action.lines) or None


def explain(obstacle: Obstacle, order: Order) -> str:
    """For staff, as the start of a sentence about what has changed."""
    return {
        "cancelled": f"Order {order.number} has been cancelled",
        "shipped": f"Order {order.number} has been {'delivered' if order.status == 'delivered' else 'shipped'}",
        "nothing_left": f"These items of order {order.number} have been refunded or cancelled",
        "unpaid": f"Order {order.number} has been marked as unpaid",
        "out_of_stock": "The new variant has sold out",
    }[obstacle]


def label(action: Proposal) -> str:
    """For staff: "Refund of $18.00"."""
    return KINDS[action.kind].label(action)


def describe(action: Proposal) -> str:
    """For staff: "Refund of $18.00 for order 5001"."""
    return f"{label(action)} for order {action.order_number}" if action.order_number else label(action)
