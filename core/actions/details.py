"""What someone who decides an action, or does it by hand, must know of it. Plain text, for Slack and the console."""

import json
from collections.abc import Sequence

from core import money
from core.shops import amounts
from core.shops.actions import Action, Cause, NewVariant
from core.shops.orders import Order

CAUSES: dict[Cause, str] = {
    "damaged": "Arrived damaged",
    "wrong": "Wrong item sent",
    "missing": "Never arrived",
    "promised": "Promised by staff",
    "returned": "Sent back",
    "unwanted": "No longer wanted",
    "postage": "Postage",
    "price_drop": "The price has dropped",
    "forgotten_code": "A discount code was not used",
    "keep": "Keeps it for less",
    "goodwill": "Goodwill",
}


def of(action: Action, order: Order | None) -> dict[str, str]:
    """Each fact under its heading."""
    call = action.call
    facts = {
        "Items": _items(action, order) if order else None,
        "Send instead": action.variant and _variant(action.variant, action.currency),
        "Reason": ": ".join(filter(None, [CAUSES.get(action.cause), action.reason])),
        "Started by": action.author_name,
        "New address": action.address,
        "Request": call and f"{call.method} {call.url}",
        "Data": json.dumps(call.body, ensure_ascii=False) if call and call.body else None,
        "New order": action.reference if action.kind == "replace" and not action.follows else None,
    }
    return {heading: str(text) for heading, text in facts.items() if text}


def refunded_elsewhere(orders: Sequence[Order], actions: Sequence[Action]) -> list[str]:
    """The refunds that the ledger lacks: those made in the shop, and those since the backup that it came from."""
    sums = ((order, amounts.elsewhere(order, actions)) for order in orders)
    return [
        f"{money.spoken(amount, order.currency)} of order {order.number} was refunded, and is not in the ledger"
        for order, amount in sums
        if amount
    ]


def _items(action: Action, order: Order) -> str:
    lines = [line for line in action.lines if line.item < len(order.items)]
    names = ", ".join(f"{line.quantity} × {order.items[line.item].name}" for line in lines)
    paid = amounts.worth(order, lines) if lines and order.status != "unpaid" else None
    return f"{names} (paid {money.spoken(paid, order.currency)})" if paid else names


def _variant(variant: NewVariant, currency: str) -> str:
    price = money.spoken(variant.price, currency) if variant.price is not None else "price not known"
    stock = {True: "in stock", False: "out of stock", None: "stock not known"}[variant.in_stock]
    return ", ".join(filter(None, [variant.label, variant.sku, price, stock]))
