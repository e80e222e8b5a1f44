"""Orders from a spreadsheet with one row per item: Shopify's export, or a shop's own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from core import jsonl, money
from core.importers.orders import cells, table
from core.importers.orders.cells import Style
from core.importers.orders.table import Row, Table
from core.importers.skipped import Skipped
from core.shops import addresses
from core.shops.listing import Listing, order_number

AMOUNTS = ("total", "subtotal", "shipping", "refunded", "price", "discount", "quantity")
DATES = ("placed_at", "shipped_at", "delivered_at")
OF_ITEM = ("item", "sku", "item_status", "quantity", "price", "discount")
STATUSES = {
    "paid": ("paid", "processing", "confirmed", "unfulfilled", "unshipped", "restocked"),
    "shipped": ("shipped", "fulfilled", "partial", "dispatched", "sent", "in transit", "completed"),
    "delivered": ("delivered",),
    "cancelled": ("cancelled", "canceled"),
}
UNPAID = ("pending", "unpaid", "expired", "partially_paid", "failed")
PAID_BACK = ("refunded", "voided")
SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR"}


@dataclass(frozen=True)
class Hints:
    """What the user says of a file that does not say it itself."""

    currency: str | None = None
    style: Style = field(default_factory=Style)


class Sheet:
    def __init__(self, source: Table, hints: Hints, skipped: Skipped) -> None:
        self._table, self._hints, self._skipped = source, hints, skipped
        self._style = Style()

    def listings(self, progress: Callable[[int], None]) -> Iterator[Listing]:
        for rows in table.by_order(self._rows(progress)):
            if listing := self._listing(rows):
                yield listing

    def _rows(self, progress: Callable[[int], None]) -> Iterator[Row]:
        for row in self._table.rows():
            progress(row.line)
            if "number" not in row.cells:
                if "email" in row.cells or "item" in row.cells:
                    raise self._table.refusal(row.line, "has no order number. Repeat it on the row of each item")
                self._skipped.add("rows that belong to no order", f"row {row.line}")
                continue
            for name, cell in row.cells.items():
                if name in AMOUNTS:
                    self._style.learn_amount(cell)
                elif name in DATES:
                    self._style.learn_date(cell)
            yield Row(row.line, row.cells | {"number": order_number(self._value(row, "number"))})
        given = self._hints.style
        self._style = Style(
            given.decimal_marks or self._style.decimal_marks, given.date_orders or self._style.date_orders
        )

    def _value(self, row: Row, name: str) -> Any:
        cell = row.cells.get(name)
        if cell is None:
            return None
        try:
            if name in AMOUNTS:
                return self._style.amount(cell)
            if name in DATES:
                return self._style.date(cell)
            if name in ("number", "tracking"):
                return cells.identifier(cell)
            return cell.lower() if name in ("email", "status", "payment", "currency") else cell
        except ValueError as error:
            raise self._table.refusal(row.line, f"{self._table.titles[name]} {cell[:60]!r} {error}") from None

    def _facts(self, rows: list[Row]) -> dict[str, Any]:
        """What is said of the whole order, on any of its rows."""
        facts: dict[str, Any] = {}
        for row in rows:
            for name in row.cells.keys() - OF_ITEM:
                value = self._value(row, name)
                if facts.setdefault(name, value) != value and name != "name":
                    title = self._table.titles[name]
                    raise self._table.refusal(row.line, f"{title} differs from an earlier row of the same order")
        return facts

    def _listing(self, rows: list[Row]) -> Listing | None:
        line = rows[0].line
        if not any("email" in row.cells for row in rows):
            self._skipped.add("orders without an e-mail address", f"row {line}")
            return None
        facts = self._facts(rows)
        payment = facts.get("payment", facts.get("status"))
        if payment in UNPAID:
            self._skipped.add("orders that are not paid for", f"row {line}")
            return None
        if payment == "partially_refunded" and not facts.get("refunded"):
            raise self._table.refusal(line, "the order is partly refunded, but the amount is missing")
        facts["currency"] = facts.get("currency") or self._currency(rows)
        facts["items"], facts["total"] = self._items(rows, facts)
        facts["status"] = self._status(facts, line)
        facts["refunded"] = facts["total"] if payment in PAID_BACK else facts.get("refunded")
        facts["address"] = addresses.joined(*map(facts.get, ("address", "city", "postcode")))
        if "tracking" in facts:
            facts["tracking"] = {"carrier": facts.get("carrier", ""), "number": facts["tracking"]}
        try:
            return Listing.model_validate(facts)
        except ValidationError as error:
            raise self._table.refusal(line, jsonl.problem(error)) from None

    def _currency(self, rows: list[Row]) -> str:
        written = rows[0].cells.get("total", "") + rows[0].cells.get("price", "")
        currency = next((code for sign, code in SIGNS.items() if sign in written), self._hints.currency)
        if currency is None:
            raise self._table.refusal(rows[0].line, "has no currency. Add a column for it, or give --currency USD")
        return currency

    def _status(self, facts: dict[str, Any], line: int) -> str:
        word = facts.get("status", "unfulfilled" if self._table.from_shopify else "")
        status = next((name for name, words in STATUSES.items() if word in words), None)
        if "cancelled_at" in facts:
            return "cancelled"
        if word in PAID_BACK:
            return "delivered" if "delivered_at" in facts else "shipped" if "shipped_at" in facts else "cancelled"
        if status is None:
            raise self._table.refusal(line, f"the status {word[:60]!r} is none of {', '.join(STATUSES)}")
        return "delivered" if self._table.from_shopify and "delivered_at" in facts else status

    def _items(self, rows: list[Row], facts: dict[str, Any]) -> tuple[list[dict[str, Any]], Decimal]:
        """The items and the order's total."""
        total = facts.get("total")
        items = [self._item(row, total if len(rows) == 1 else None) for row in rows]
        listed = sum((item["paid"] for item in items), money.ZERO)
        if len({tuple(row.cells.items()) for row in rows}) < len(rows) and (total is None or listed > total):
            raise self._table.refusal(rows[-1].line, "an order has the same row twice. Delete one, or add them up")
        if total is None:
            return items, listed + facts.get("shipping", 0)
        # With shipping known, the rest of the total is what the items cost after discounts and with tax.
        goods = min(total, max(total - facts["shipping"], facts.get("subtotal", 0))) if "shipping" in facts else listed
        for item in items:
            item["paid"] = money.rounded(item["paid"] * goods / listed, facts["currency"].upper()) if listed else 0
        return items, total

    def _item(self, row: Row, total: Decimal | None) -> dict[str, Any]:
        """An order of one row needs no price, as its total will do."""
        quantity, price, discount = (self._value(row, name) for name in ("quantity", "price", "discount"))
        if quantity is None and "quantity" not in self._table.titles:
            quantity = Decimal(1)
        if quantity is None or not 0 <= quantity < 10**7 or quantity % 1:
            raise self._table.refusal(row.line, "the quantity is not a whole number")
        if price is None and total is not None and quantity:
            price = round(total / quantity, 4)
        if price is None or "item" not in row.cells:
            raise self._table.refusal(row.line, "has no item or no price")
        paid = price * quantity - (discount or 0)
        line = {"sku": row.cells.get("sku"), "unshipped": int(quantity) * (row.cells.get("item_status") == "pending")}
        return {"name": row.cells["item"], "quantity": int(quantity), "price": price, "paid": paid, **line}
