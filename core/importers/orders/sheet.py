"""Orders from a spreadsheet: Shopify's or WooCommerce's export, or a shop's own with one row per item."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from core import jsonl
from core.importers.orders import cells, currencies, layouts, lines, statuses, table, woocommerce
from core.importers.orders.cells import Style
from core.importers.orders.lines import OF_PARCEL, Cells
from core.importers.orders.statuses import PAYMENT, STAGE, Payment
from core.importers.orders.table import Row, Table
from core.importers.skipped import Skipped
from core.shops import addresses
from core.shops.listing import Listing, order_number
from core.shops.orders import Status

DEDUCTIONS = ("refunded", "discount", "order_discount", "either_discount")
"""Amounts that sheets write with or without a minus."""
AMOUNTS = ("total", "subtotal", "shipping", "shipping_tax", "price", "line_total", "quantity", *DEDUCTIONS)
DATES = ("placed_at", "shipped_at", "delivered_at")
OF_ITEM = ("position", "item", "sku", "item_status", "quantity", "price", "line_total", "discount")
IN_FULL = Decimal("Infinity")
_YES_OR_NO = dict.fromkeys(("no", "n", "false"), Decimal(0)) | dict.fromkeys(("yes", "y", "true"), IN_FULL)


@dataclass(frozen=True)
class Hints:
    """What the user says of a file that does not say it itself."""

    currency: str | None = None
    style: Style = field(default_factory=Style)


class LeftOut(Exception):
    """An order is not imported, and the rest of the file is. The message names its kind."""


class Sheet:
    def __init__(self, source: Table, hints: Hints, skipped: Skipped) -> None:
        self._table, self._hints, self._skipped = source, hints, skipped
        self._style = Style()
        self._from_shopify = source.layout is layouts.SHOPIFY
        self._remarks = [title.partition("(")[2] for name, title in source.titles.items() if name in AMOUNTS]

    def listings(self, progress: Callable[[int], None]) -> Iterator[Listing]:
        for rows in table.by_order(self._rows(progress)):
            try:
                yield self._listing(rows)
            except LeftOut as kind:
                self._skipped.add(str(kind), f"row {rows[0].line}")
            except ValidationError as error:
                raise self._table.refusal(rows[0].line, jsonl.problem(error)) from None
            except ValueError as error:
                raise self._table.refusal(rows[0].line, str(error)) from None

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
            row = Row(row.line, row.cells | {"number": order_number(self._value(row, "number"))})
            try:
                yield from woocommerce.rows(row) if self._table.layout is layouts.WOOCOMMERCE else [row]
            except ValueError as error:
                raise self._table.refusal(row.line, str(error)) from None
        given = self._hints.style
        self._style = Style(
            given.decimal_marks or self._style.decimal_marks, given.date_orders or self._style.date_orders
        )

    def _value(self, row: Row, name: str) -> Any:
        cell = row.cells[name]
        try:
            if name == "refunded" and cell.lower() in _YES_OR_NO:
                return _YES_OR_NO[cell.lower()]
            if name in AMOUNTS:
                return self._style.amount(cells.unsigned(cell) if name in DEDUCTIONS else cell)
            if name in DATES:
                return self._style.date(cell)
            if name in ("number", "tracking"):
                return cells.identifier(cell)
            if name in ("status", "item_status", "payment"):
                return statuses.word(cell)
            return cell.lower() if name == "email" else cell.upper() if name == "currency" else cell
        except ValueError as error:
            raise self._table.refusal(row.line, f"{self._title(name)} {cell[:60]!r} {error}") from None

    def _title(self, name: str) -> str:
        return self._table.titles.get(name, name)

    def _listing(self, rows: list[Row]) -> Listing:
        if not any("email" in row.cells for row in rows):
            raise LeftOut("orders without an e-mail address")
        if self._table.layout is layouts.WOOCOMMERCE and not any("item" in row.cells for row in rows):
            raise LeftOut("orders without items")
        values = [{name: self._value(row, name) for name in row.cells} for row in rows]
        lines.place_discount(values, any("total" in row for row in values))
        _split_status(values)
        split = any(len({row[name] for row in values if name in row}) > 1 for name in OF_PARCEL)
        facts = self._facts(rows, values, (*OF_ITEM, *OF_PARCEL) if split else OF_ITEM)
        if facts.get("status") in statuses.NO_ORDER:
            raise LeftOut("drafts and deleted orders")
        payment = self._payment(facts)
        if payment == "partly refunded" and facts.get("refunded") in (None, 0, IN_FULL):
            raise LeftOut("orders that are partly refunded by an amount that is not given")
        if "shipping_tax" in facts:
            facts["shipping"] = facts.get("shipping", 0) + facts["shipping_tax"]
        written = [cell for row in rows for name, cell in row.cells.items() if name in AMOUNTS and not cell.isalpha()]
        facts["currency"] = currencies.choose(facts.get("currency"), self._hints.currency, written + self._remarks)
        facts["items"], facts["total"] = self._items(rows, values, facts)
        if payment == "refunded" or facts.get("refunded") == IN_FULL:
            facts["refunded"] = facts["total"]
        if split:
            facts |= _overall(values)
        stage = self._stage(facts)
        _track_lines(values, facts, stage, split, payment == "unpaid")
        if payment == "unpaid" and stage == "cancelled":  # or its total could be paid "back"
            facts |= {"total": 0, "shipping": None, "items": [item | {"paid": 0} for item in facts["items"]]}
        facts["status"] = "unpaid" if payment == "unpaid" and stage != "cancelled" else stage
        facts["address"] = addresses.joined(*map(facts.get, ("address", "unit", "city", "postcode")))
        return Listing.model_validate(facts | lines.shipment(facts))

    def _facts(self, rows: list[Row], values: list[Cells], of_item: tuple[str, ...]) -> Cells:
        """What is said of the whole order, on any of its rows."""
        facts: Cells = {}
        for row, own in zip(rows, values, strict=True):
            for name in (name for name in own if name not in of_item):
                if facts.setdefault(name, own[name]) != own[name] and name not in ("name", "number"):
                    problem = f"{self._title(name)} differs from an earlier row of the same order"
                    raise self._table.refusal(row.line, problem)
        return facts

    def _payment(self, facts: Cells) -> Payment:
        status, said = facts.get("status", ""), facts.get("payment")
        if said is not None and said not in PAYMENT:
            raise ValueError(f"the payment status {said[:60]!r} is none of paid, unpaid, refunded, partially refunded")
        by_status = PAYMENT.get(status, "paid")
        if said and "refunded" not in by_status:
            return PAYMENT[said]
        awaited = statuses.is_cash_on_delivery(facts.get("method", "")) and status not in statuses.SETTLED
        return "unpaid" if awaited and by_status == "paid" else by_status

    def _stage(self, facts: Cells) -> Status:
        """How far the goods have got, whether or not they were paid for."""
        word = facts.get("status", "unfulfilled" if self._from_shopify else "")
        if "cancelled_at" in facts:
            return "cancelled"
        if "refunded" in (payment := PAYMENT.get(word, "")):
            left = facts.get("shipped_at") or facts.get("tracking") or payment == "partly refunded"
            return "delivered" if facts.get("delivered_at") else "shipped" if left else "cancelled"
        if word not in STAGE:
            raise ValueError(
                f"the status {word[:60]!r} is none of unpaid, paid, shipped, delivered, cancelled, refunded"
            )
        exported = self._table.layout is not layouts.PLAIN  # such an export has no word for it
        return "delivered" if exported and facts.get("delivered_at") else STAGE[word]

    def _items(self, rows: list[Row], values: list[Cells], facts: Cells) -> tuple[list[Cells], Decimal]:
        """The items and the order's total."""
        total, titles, items = facts.get("total"), self._table.titles, []
        for row, own in zip(rows, values, strict=True):
            try:
                items.append(lines.item(own, "quantity" in titles, total if len(rows) == 1 else None))
            except ValueError as error:
                raise self._table.refusal(row.line, str(error)) from None
        repeated = len({tuple(row.cells.items()) for row in rows}) < len(rows)
        if repeated and (total is None or sum(item["paid"] for item in items) > total):
            raise self._table.refusal(rows[-1].line, "an order has the same row twice. Delete one, or add them up")
        bill = lines.Bill(
            currency=facts["currency"],
            total=total,
            subtotal=facts.get("subtotal"),
            shipping=facts.get("shipping"),
            discount=facts.get("order_discount", Decimal(0)),
            lists_all=not (facts.get("refunded") and "refund" in titles.get("quantity", "").lower()),
        )
        return items, lines.spread(items, bill)


def _split_status(values: list[Cells]) -> None:
    """Rows that differ in whether they have shipped each speak of their own item."""
    stages = {STAGE.get(row["status"]) for row in values if "status" in row}
    if len(stages) > 1 and stages <= {"paid", "shipped", "delivered"} and all("status" in row for row in values):
        for row in values:
            row.setdefault("item_status", row["status"])
            row["status"] = "partial"


def _overall(values: list[Cells]) -> Cells:
    """An order in several parcels left with the first, and has arrived with the last."""
    shipped, delivered = ([row[name] for row in values if name in row] for name in ("shipped_at", "delivered_at"))
    return {
        "shipped_at": min(shipped, key=lambda at: at.replace(tzinfo=None), default=None),
        "delivered_at": max(delivered, key=lambda at: at.replace(tzinfo=None))
        if len(delivered) == len(values)
        else None,
    }


def _track_lines(values: list[Cells], facts: Cells, stage: Status, split: bool, unpaid: bool) -> None:
    whole = facts.get("status", "unfulfilled")
    for row, item in zip(values, facts["items"], strict=True):
        word = row.get("item_status", "")
        # Shopify leaves a line that was taken out of a fulfilled order as pending.
        by_line = stage in ("shipped", "delivered") and whole != "fulfilled"
        waiting = lines.unshipped(word, item["quantity"]) if by_line else 0
        item["unshipped"] = item["quantity"] if unpaid and stage == "paid" else waiting
        arrived = STAGE.get(word) == "delivered"
        if by_line and waiting == item["quantity"]:
            continue
        if split or (arrived and stage == "shipped"):
            item["parcel"] = lines.shipment(row if split else facts) | {"delivered": arrived or stage == "delivered"}
