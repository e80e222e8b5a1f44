"""A sheet's rows by our names for its columns, handed over order by order wherever in the file they stand."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import orjson

from core.errors import Refused
from core.importers import spreadsheet
from core.importers.orders import cells, layouts
from core.shops import orders

_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan"}


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    """Those that are not empty, by our name for their column."""


class Table:
    def __init__(self, name: str, rows: spreadsheet.Rows) -> None:
        self.name, self._rows = name, rows
        line, header = next(rows, (0, []))
        self._header = [cells.text(title) for title in header]
        if (layout := layouts.of(self._header)) is None:
            within = spreadsheet.HEADER_WITHIN
            raise Refused(f"{name}: none of its first {within} rows is a header with the columns 'order' and 'email'.")
        self.layout = layout
        try:
            self._positions = layouts.positions(layout, self._header)
        except ValueError as error:
            raise self.refusal(line, str(error)) from None
        self.titles = {field: self._header[at] for field, at in self._positions.items()}

    @property
    def unused(self) -> list[str]:
        return [title for at, title in enumerate(self._header) if title and at not in self._positions.values()]

    def refusal(self, line: int, problem: str) -> Refused:
        return spreadsheet.refusal(self.name, line, problem)

    def rows(self) -> Iterator[Row]:
        return (Row(number, given) for number, row in self._rows if (given := self._cells(number, row)))

    def _cells(self, number: int, row: list[str]) -> dict[str, str]:
        if "".join(row[len(self._header) :]).strip():
            raise self.refusal(number, "has more cells than the header. Quote a cell that holds the separator")
        found = {field: cells.text(row[at]) for field, at in self._positions.items() if at < len(row) and row[at]}
        if "\ufffd" in (everything := "".join(found.values())) or "\0" in everything:
            raise self.refusal(number, "holds a character that cannot be read. Save the file as CSV UTF-8")
        if found == self.titles:  # two exports, one after the other
            return {}
        return {field: cell for field, cell in found.items() if cell.lower() not in _NOTHING}


@contextmanager
def opened(path: Path) -> Iterator[Table]:
    with closing(spreadsheet.rows(path, lambda titles: layouts.of(titles) is not None)) as rows:
        yield Table(path.name, rows)


def by_order(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """Reads every row before it yields any. They wait on disk, since sorting a sheet scatters an order's rows."""
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE sheet (number, line, cells)")
        entries = ((orders.unpadded(row.cells["number"]), row.line, orjson.dumps(row.cells)) for row in rows)
        spool.executemany("INSERT INTO sheet VALUES (?, ?, ?)", entries)
        ordered = spool.execute("SELECT * FROM sheet ORDER BY number, line, rowid")
        for _, group in groupby(ordered, lambda entry: entry[0]):
            yield [Row(line, orjson.loads(text)) for _, line, text in group]
