"""Imports a file of orders. All of it is checked before any of it is stored, and it is never held in memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from zoneinfo import ZoneInfo

from core import audit, jsonl, policy
from core.db.database import Database, Tx
from core.errors import Refused
from core.importers.orders import sheet, table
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
            new, changed = db.transact(partial(_store, batch=batch))
            tally.new, tally.changed, stored = tally.new + new, tally.changed + changed, stored + len(batch)
            progress("Storing", stored, tally.read)
    if tally.new or tally.changed:
        facts = {"new": tally.new, "changed": tally.changed}
        db.transact(lambda tx: audit.append(tx, audit.SHOP, "orders.imported", "import", facts))
    return tally


def _listings(path: Path, hints: sheet.Hints, skipped: Skipped, progress: Progress) -> Iterator[Listing]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        first = file.read(4096).lstrip()[:1]
    if first == "[":
        raise Refused(f"{path.name} is a JSON array. Write one order per line.")
    if first in ("{", ""):
        yield from jsonl.read(path, Listing)
        return
    with table.opened(path) as source:
        for title in () if source.from_shopify else source.unused:
            skipped.add("columns with unknown names", repr(title))
        yield from sheet.Sheet(source, hints, skipped).listings(lambda row: progress("Reading", row, None))


def _batches(listed: Iterator[Order]) -> Iterator[list[Order]]:
    while batch := list(islice(listed, BATCH)):
        yield batch


def _store(tx: Tx, batch: list[Order]) -> tuple[int, int]:
    before = orders.numbered(tx, [order.number for order in batch])
    after = dict(before)
    for order in batch:
        after[order.number] = orders.reimported(after[order.number], order) if order.number in after else order
    different = [order for number, order in after.items() if order != before.get(number)]
    orders.save(tx, *different)
    new = len(after) - len(before)
    return new, len(different) - new
