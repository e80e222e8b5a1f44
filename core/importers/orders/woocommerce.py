"""Brings a row of WooCommerce's exports into the form of other sheets."""

import html
import re
from decimal import Decimal, InvalidOperation

from core.importers.orders.layouts import PACKED
from core.importers.orders.table import Row


def rows(row: Row) -> list[Row]:
    """One for each item. Raises ValueError."""
    order = {field: cell for field, cell in row.cells.items() if not PACKED.fullmatch(field)}
    if account := order.pop("account_email", None):
        order.setdefault("email", account)
    if name := " ".join(order.pop(part) for part in ("first_name", "last_name") if part in order):
        order["name"] = name
    try:
        if refunds := order.pop("refunds", None):
            amounts = re.findall(r"(?:^|;)amount:([^|;]*)", refunds) or [refunds]
            order.setdefault("refunded", _plain(sum((abs(Decimal(amount)) for amount in amounts), Decimal(0))))
        packed = sorted(filter(PACKED.fullmatch, row.cells), key=lambda field: (len(field), field))
        items = [_item(row.cells[field]) | {"position": field} for field in packed]
    except (KeyError, InvalidOperation, ZeroDivisionError):
        raise ValueError("an item or refund is not in the form name:Mug|quantity:2|total:24.00") from None
    return [Row(row.line, order | item) for item in items or [{}]]


def _item(cell: str) -> dict[str, str]:
    """A name may itself hold a bar, and an item's options may repeat a key further on."""
    fields = dict(reversed(re.findall(r"(?:^|\|)([\w-]+):(.*?)(?=\|[\w-]+:|$)", cell)))
    quantity, total = Decimal(fields["quantity"]), Decimal(fields["total"])
    item = {
        "item": html.unescape(fields["name"]),
        "sku": fields.get("sku", ""),
        "quantity": _plain(quantity),
        "price": _plain(Decimal(fields.get("sub_total") or total) / (quantity or 1)),
        "line_total": _plain(total + Decimal(fields.get("tax") or 0)),
    }
    return {field: value for field, value in item.items() if value}


def _plain(amount: Decimal) -> str:
    """So that it reads the same whichever decimal mark the sheet's own cells have."""
    return f"{amount:.2f}" if amount == round(amount, 2) else f"{amount:.4f}"
