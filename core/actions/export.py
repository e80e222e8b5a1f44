"""The ledger, for programs and for finance."""

import csv
from collections.abc import Iterable
from typing import TextIO

from core import money
from core.shops.actions import Action

COLUMNS = ("id", "kind", "order", "amount", "currency", "state", "decided_by")
MORE_COLUMNS = (
    "decided_by_name",
    "rule",
    "cause",
    "reference",
    "note",
    "created_at",
    "decided_at",
    "settled_at",
    "author_name",
    "reason",
)


def public(action: Action) -> dict[str, str | None]:
    amount = money.plain(action.amount, action.currency) if action.amount else None
    values = (str(action.id), action.kind, action.order_number, amount, action.currency, action.state)
    return dict(zip(COLUMNS, (*values, action.decided_by), strict=True))


def write_csv(actions: Iterable[Action], out: TextIO) -> None:
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)  # unquoted, a semicolon starts a new cell in much of Europe
    writer.writerow((*COLUMNS, *MORE_COLUMNS))
    for action in actions:
        row = public(action) | action.model_dump(mode="json", include=set(MORE_COLUMNS))
        writer.writerow(_as_text(row[name] or "") for name in (*COLUMNS, *MORE_COLUMNS))


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even inside quotes."""
    return f"'{cell}" if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@")) else cell
