"""An order's items from its rows: what was paid for each, and how far each has got. Faults raise ValueError."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from core import money
from core.importers.orders import statuses

Cells = dict[str, Any]
"""A row's values, by our name for their column."""
OF_PARCEL = ("carrier", "tracking", "shipped_at", "delivered_at")


@dataclass(frozen=True)
class Bill:
    """What a sheet says of the whole order."""

    currency: str
    total: Decimal | None
    subtotal: Decimal | None
    shipping: Decimal | None
    discount: Decimal
    lists_all: bool
    """False if refunded units were taken out of the quantities, though not out of the total."""


def item(row: Cells, has_quantities: bool, total: Decimal | None) -> Cells:
    """`total` stands in for the price in an order of one row."""
    quantity, price = row.get("quantity", None if has_quantities else Decimal(1)), row.get("price")
    if quantity is None or not 0 <= quantity < 10**7 or quantity % 1:
        raise ValueError("the quantity is not a whole number")
    if price is None and quantity and (whole := row.get("line_total", total)) is not None:
        price = round((whole + row.get("discount", 0)) / quantity, 4)
    if price is None or "item" not in row:
        raise ValueError("has no item or no price")
    paid = price * quantity - row.get("discount", 0)
    if "line_total" in row:
        paid = min(paid, row["line_total"]) if "discount" in row else row["line_total"]
    if paid < 0:
        raise ValueError("the discount is more than the item cost")
    return {"name": row["item"], "sku": row.get("sku"), "quantity": int(quantity), "price": price, "paid": paid}


def place_discount(rows: list[Cells], has_total: bool) -> None:
    """A column called just "discount" may be of the row or of the order. Values that differ by row settle it."""
    given = [row.pop("either_discount", money.ZERO) for row in rows]
    if len(rows) == 1 or any(amount and amount != given[0] for amount in given[1:]):
        for row, amount in zip(rows, given, strict=True):
            if amount:
                row["discount"] = row.get("discount", 0) + amount
    elif given[0] and not has_total:
        raise ValueError("the discount may be the row's or the order's. Name it 'line discount' or 'order discount'")


def spread(items: list[Cells], bill: Bill) -> Decimal:
    """Share the order's discount and tax among its items, and return its total."""
    listed = sum((item["paid"] for item in items), money.ZERO)
    if bill.discount > listed and bill.total is None:
        raise ValueError("the discount is more than the items cost")
    goods = max(money.ZERO, listed - bill.discount)
    total = goods + (bill.shipping or 0) if bill.total is None else bill.total
    if bill.shipping is not None:  # the rest of the total is then what the items cost after discounts and with tax
        rest = min(total, max(total - bill.shipping, bill.subtotal or money.ZERO))
        goods = rest if bill.lists_all else min(rest, goods)
    for item in items:
        item["paid"] = money.rounded(item["paid"] * goods / listed, bill.currency) if listed else money.ZERO
    return total


def unshipped(word: str, quantity: int) -> int:
    """No export says how much of a partly shipped line has left, so only one unit is claimed."""
    if statuses.is_partial(word):
        return max(1, quantity - 1)
    return quantity if statuses.STAGE.get(word) == "paid" else 0


def shipment(row: Cells) -> Cells:
    tracking = {"carrier": row.get("carrier", ""), "number": row["tracking"]} if "tracking" in row else None
    return {"tracking": tracking, "shipped_at": row.get("shipped_at"), "delivered_at": row.get("delivered_at")}
