"""The ledger, for programs and for finance."""

from collections.abc import Iterable
from typing import TextIO

from core import csv_file, money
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
    rows = (public(action) | action.model_dump(mode="json", include=set(MORE_COLUMNS)) for action in actions)
    headings = (*COLUMNS, *MORE_COLUMNS)
    csv_file.write(out, headings, ([row[name] or "" for name in headings] for row in rows))
