"""CSV that a spreadsheet opens as text."""

import csv
from collections.abc import Iterable
from typing import TextIO


def write(out: TextIO, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)  # unquoted, a semicolon starts a new cell in much of Europe
    writer.writerow(headings)
    writer.writerows(map(_as_text, row) for row in rows)


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even inside quotes."""
    return f"'{cell}" if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@")) else cell
