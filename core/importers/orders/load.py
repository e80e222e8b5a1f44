"""Imports a file of orders. All of it is checked before any of it is stored, and it is never held in memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from core import audit, jsonl, policy
from core.actions import order_numbers
from core.db.database import Database, Tx
from core.errors import Refused
from core.importers import json_file
from core.importers.orders import layouts, sheet, table
from core.importers.skipped import Skipped
from core.shops import orders
from core.shops.listing import Listing
from core.shops.orders import Order

BATCH = 500
Progress = Callable[[str, int, int | None], None]
"""Hears the step, how far it has got, and where it ends if that is known."""


@dataclass
class Tally:
    read: int = 0
    new: int = 0
    changed: int = 0
    skipped: Skipped = field(default_factory=Skipped)


def load(db: Database, path: Path, hints: sheet.Hints, progress: Progress) -> Tally:
    zone, tally = ZoneInfo(policy.current(db).time_zone), Tally()
    with TemporaryFile("w+", encoding="utf-8") as checked:
        for listing in _listings(path, hints, tally.skipped, progress):
            print(listing.order(zone).model_dump_json(), file=checked)
            tally.read += 1
            progress("Checking", tally.read, None)
        checked.seek(0)
        stored = 0
        for batch in _batches(map(Order.model_validate_json, checked)):
            new, changed, taken = db.transact(partial(_store, batch=batch))
            for number in taken:
                tally.skipped.add("orders whose number is already that of another address's order", f"order {number}")
            tally.new, tally.changed, stored = tally.new + new, tally.changed + changed, stored + len(batch)
            progress("Storing", stored, tally.read)
    if tally.new or tally.changed:
        facts = {"new": tally.new, "changed": tally.changed}
        db.transact(lambda tx: audit.append(tx, audit.SHOP, "orders.imported", "import", facts))
    return tally


def _listings(path: Path, hints: sheet.Hints, skipped: Skipped, progress: Progress) -> Iterator[Listing]:
    if json_file.is_json(path):
        for place, document in json_file.documents(path, ["orders"]):
            try:
                yield Listing.model_validate(document)
            except ValidationError as error:
                raise Refused(f"{path.name}, {place}: {jsonl.problem(error)}. Nothing was imported.") from None
        return
    with table.opened(path) as source:
        for title in source.unused if source.layout is layouts.PLAIN else ():
            skipped.add("columns with unknown names", repr(title))
        yield from sheet.Sheet(source, hints, skipped).listings(lambda row: progress("Reading", row, None))


def _batches(listed: Iterator[Order]) -> Iterator[list[Order]]:
    while batch := list(islice(listed, BATCH)):
        yield batch


def _store(tx: Tx, batch: list[Order]) -> tuple[int, int, list[str]]:
    """How many were new and how many changed, and the numbers that belong to someone else's order."""
    theirs = orders.alike(tx, batch)
    before = {order.number: order for order in theirs.values()} | orders.numbered(tx, [o.number for o in batch])
    after, taken = dict(before), []
    for order in batch:
        key = order.email, orders.unpadded(order.number)
        stored = after.get(order.number)
        if not (stored and orders.is_same(stored, order)) and key in theirs:
            stored = after[theirs[key].number]
        if stored is None:
            after[order.number] = theirs[key] = order
        elif orders.is_same(stored, order):
            after[stored.number] = orders.reimported(stored, order.but(number=stored.number))
        else:
            taken.append(order.number)
    different = [order for number, order in after.items() if order != before.get(number)]
    new = [order for order in different if order.number not in before]
    order_numbers.disown_erased(tx, new)
    orders.save(tx, *different)
    return len(new), len(different) - len(new), taken
