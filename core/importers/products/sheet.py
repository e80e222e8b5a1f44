"""The rows of a product export, by column name."""

import csv
import io
import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from core.errors import Refused
from core.importers.orders import cells
from core.importers.orders.cells import Style

MAX_FILE = 200 * 2**20


@dataclass(frozen=True)
class Row:
    where: str
    cells: dict[str, str]
    """By the column's name in lower case, without spaces or punctuation."""
    style: Style

    def raw(self, *columns: str) -> str:
        return next((self.cells[column] for column in columns if column in self.cells), "")

    def text(self, *columns: str) -> str:
        return cells.text(self.raw(*columns))

    def amount(self, *columns: str) -> Decimal | None:
        cell = self.text(*columns)
        try:
            return self.style.amount(cell) if cell else None
        except ValueError:
            raise self.refusal(f"the price {cell[:40]!r} is not a plain amount, such as 1200.50") from None

    def refusal(self, problem: str) -> Refused:
        return Refused(f"{self.where}: {problem}. Nothing was imported.")


def rows(path: Path) -> list[Row]:
    """Numbered as a spreadsheet shows them."""
    if path.stat().st_size > MAX_FILE:
        raise Refused(f"{path.name} is larger than {MAX_FILE // 2**20} MB. Export the products in parts.")
    text = path.read_bytes().decode("utf-8-sig", "replace")
    if "\0" in text or text.count("\ufffd") > path.read_bytes().count("\ufffd".encode()):
        raise Refused(f"{path.name} is a workbook or is not UTF-8 text. Save it as CSV UTF-8.")
    text = re.sub(r"\Asep=.\s+", "", text).lstrip()
    csv.field_size_limit(max(csv.field_size_limit(), 2**22))  # a description may hold an image
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    found: list[Row] = []
    style, number = Style(), 0
    try:
        titles = next(reader, [])
        columns, number = [re.sub(r"[\W_]", "", title.lower()) for title in titles], 1
        for number, values in enumerate(reader, 2):
            row = Row(f"{path.name}, row {number}", dict(zip(columns, values, strict=False)), style)
            if "".join(values[len(columns) :]).strip():
                raise row.refusal(f"has more cells than the header. Quote a cell that holds {delimiter!r}")
            if "".join(values).strip() and values != titles:
                if len(values) < len(columns):
                    raise row.refusal("has fewer cells than the header, as if the file were cut short")
                style.learn_amount(row.text("variantprice", "price", "regularprice"))
                found.append(row)
    except csv.Error as error:
        problem = f"a quotation mark is out of place, or a cell too long ({error})"
        raise Refused(f"{path.name}, row {number + 1}: {problem}. Nothing was imported.") from None
    return found
