"""Finds the table in a CSV file, and hands over its rows order by order, wherever in the file they stand."""

import csv
import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import TextIO

import orjson

from core.errors import Refused
from core.importers.orders import cells

HEADER_WITHIN = 30
LONGEST_LINE = 1_000_000
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan"}

PLAIN = {
    "number": "number, order, order number, order no, order id, order nr",
    "email": "email, email address, customer email",
    "name": "name, customer, customer name",
    "status": "status, order status",
    "currency": "currency",
    "total": "total, order total",
    "shipping": "shipping, shipping cost",
    "refunded": "refunded, refund, refunded amount, amount refunded, refund amount",
    "item": "item, product, item name, product name",
    "quantity": "quantity, qty",
    "price": "price, unit price, item price",
    "discount": "line discount",
    "sku": "sku",
    "carrier": "carrier, tracking carrier",
    "tracking": "tracking, tracking number",
    "address": "address, shipping address",
    "placed_at": "placed at, placed, date, order date, created at",
    "shipped_at": "shipped at, shipped, shipped date, ship date",
    "delivered_at": "delivered at, delivered, delivered date, delivery date",
    "payment_id": "payment id, payment intent, charge id",
}
SHOPIFY = {name: PLAIN[name] for name in ("email", "currency", "total", "shipping", "carrier", "delivered_at")} | {
    "number": "name",
    "name": "billing name",
    "payment": "financial status",
    "status": "fulfillment status",
    "cancelled_at": "cancelled at",
    "subtotal": "subtotal",
    "refunded": "refunded amount",
    "item": "lineitem name",
    "quantity": "lineitem quantity",
    "price": "lineitem price",
    "discount": "lineitem discount",
    "sku": "lineitem sku",
    "item_status": "lineitem fulfillment status",
    "tracking": "tracking number",
    "address": "shipping street",
    "city": "shipping city",
    "postcode": "shipping zip",
    "placed_at": "created at",
    "shipped_at": "fulfilled at",
}
"""Its payment ids are left out: Shopify's orders are refunded through Shopify."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    """Those that are not empty, by our name for their column."""


class Table:
    def __init__(self, file: TextIO, name: str) -> None:
        self.name = name
        top = [line for _ in range(HEADER_WITHIN) if (line := file.readline(LONGEST_LINE))]
        self._before, self._delimiter, self._titles = _header(top, name)
        self.from_shopify = "lineitemname" in map(_key, self._titles)
        self._fields = self._columns(SHOPIFY if self.from_shopify else PLAIN)
        self.titles = {field: self._titles[position] for position, field in self._fields.items()}
        self._file = file

    @property
    def unused(self) -> list[str]:
        return [title for position, title in enumerate(self._titles) if title and position not in self._fields]

    def refusal(self, line: int, problem: str) -> Refused:
        return Refused(f"{self.name}, row {line}: {problem}. Nothing was imported.")

    def rows(self) -> Iterator[Row]:
        """Numbered as a spreadsheet shows them."""
        self._file.seek(0)
        lines = islice(iter(lambda: self._file.readline(LONGEST_LINE), ""), self._before + 1, None)
        number = self._before + 1
        try:
            for row in csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True):
                number += 1
                if given := self._cells(number, row):
                    yield Row(number, given)
        except csv.Error as error:
            raise self.refusal(number + 1, f"a quotation mark is out of place, or a cell too long ({error})") from None

    def _cells(self, number: int, row: list[str]) -> dict[str, str]:
        if "".join(row[len(self._titles) :]).strip():
            raise self.refusal(number, f"has more cells than the header. Quote a cell that holds {self._delimiter!r}")
        found = {field: cells.text(row[at]) for at, field in self._fields.items() if at < len(row) and row[at]}
        if "\ufffd" in (everything := "".join(found.values())) or "\0" in everything:
            raise self.refusal(number, "is not UTF-8 text. Save the file as CSV UTF-8")
        if found == self.titles:  # two exports, one after the other
            return {}
        return {field: cell for field, cell in found.items() if cell.lower() not in _NOTHING}

    def _columns(self, known: Mapping[str, str]) -> dict[int, str]:
        by_title = {_key(title): field for field, titles in known.items() for title in titles.split(",")}
        fields: dict[int, str] = {}
        for position, title in enumerate(self._titles):
            field = by_title.get(_key(title))
            if field in fields.values():
                raise self.refusal(self._before + 1, f"two columns mean {field!r}, and {title!r} is the second")
            if field:
                fields[position] = field
            elif "refund" in _key(title) and not any(by_title.get(_key(t)) == "refunded" for t in self._titles):
                raise self.refusal(self._before + 1, f"if {title!r} is the amount refunded, name it 'refunded'")
        for field in ("status", "placed_at", *(("payment", "total", "refunded") if self.from_shopify else ())):
            if field not in fields.values():
                raise self.refusal(self._before + 1, f"there is no column {known[field].split(',')[0]!r}")
        return fields


@contextmanager
def opened(path: Path) -> Iterator[Table]:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        yield Table(file, path.name)


def by_order(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """Reads every row before it yields any. They wait on disk, since sorting a sheet scatters an order's rows."""
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE sheet (number, line, cells)")
        entries = ((row.cells["number"], row.line, orjson.dumps(row.cells)) for row in rows)
        spool.executemany("INSERT INTO sheet VALUES (?, ?, ?)", entries)
        for _, group in groupby(spool.execute("SELECT * FROM sheet ORDER BY number, line"), lambda entry: entry[0]):
            yield [Row(line, orjson.loads(text)) for _, line, text in group]


def _header(top: list[str], name: str) -> tuple[int, str, list[str]]:
    """How many lines stand above it, its delimiter and its titles."""
    numbers, emails = ({_key(title) for title in PLAIN[field].split(",")} for field in ("number", "email"))
    for position, line in enumerate(top):
        for delimiter in ",;\t|" if len(line) < csv.field_size_limit() else "":
            row = next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
            keys = set(map(_key, row))
            if keys & emails and (keys & numbers or keys >= {"name", "lineitemname"}) and "\0" not in line:
                return position, delimiter, [cells.text(title) for title in row]
    if any("\0" in line for line in top):
        raise Refused(f"{name} is a workbook or is not UTF-8 text. Save it as CSV UTF-8.")
    raise Refused(f"{name}: none of its first {HEADER_WITHIN} rows is a header with the columns 'order' and 'email'.")


def _key(title: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", title[:100].lower())
