"""Each import with its report, for the command line and the console alike."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bot.parts.shops import read_mail
from bot.service import Service
from channels.email.settings import MailSettings
from core.actions import first_limits
from core.errors import Refused
from core.importers.conversations import files, past
from core.importers.orders import cells, load, sheet
from core.importers.orders.load import Progress
from core.importers.skipped import Skipped
from core.knowledge.importing import Imported
from core.knowledge.products import Product, Saved


def orders(
    service: Service, file: Path, currency: str | None, dates: str | None, decimal: str | None, progress: Progress
) -> list[str]:
    style = cells.Style({"." if decimal == "point" else ","} if decimal else set(), {dates} if dates else set())
    tally = load.load(service.db, file, sheet.Hints(currency, style), progress)
    report = [f"Read {tally.read:,} orders: {tally.new:,} new, {tally.changed:,} changed.", *tally.skipped.lines()]
    if adopted := service.db.transact(first_limits.adopt):
        report.append(f"The default refund limits now hold in {adopted} too. Change them on the console's Policy page.")
    return report


def conversations(service: Service, paths: Sequence[Path], staff: Sequence[str], progress: Progress) -> list[str]:
    team = [entry if "@" in entry else f"@{entry}" for entry in staff]
    team += filter(None, [service.env.get("SUPPORT_ADDRESS")])
    skipped, seen = Skipped(), 0
    progress("Reading", 0, None)
    said = files.read(paths, partial(read_mail, settings=service.load(MailSettings)), team, skipped)
    total = len(said)
    if not total and skipped.counts:
        raise Refused(" ".join(["The files hold no message of a customer or of staff.", *skipped.lines()]))

    def advance(count: int) -> None:
        nonlocal seen
        seen += count
        progress("Storing", seen, total)

    new = past.store(service.db, service.embedder, said, advance)
    by_staff = sum(message.role == "agent" for message in said)
    return [f"Read {total:,} messages, {by_staff:,} of them from staff: {new:,} new.", *skipped.lines()]


def articles_report(result: Imported) -> list[str]:
    report = [f"Articles: {result.published} published, {result.unchanged} unchanged."]
    if result.private:
        report.append(f"{result.private} of them are drafts or private, so only staff can find them.")
    if result.unpublished:
        report.append(f"{result.unpublished} that are gone from their source were unpublished.")
    return report + [f"{where}: {why}" for where, why in result.unread.items()]


def products_report(listed: Sequence[Product], saved: Saved) -> list[str]:
    variants, hidden = sum(len(each.variants) for each in listed), sum(not each.visible for each in listed)
    report = [
        f"Read {len(listed):,} products with {variants:,} variants: {saved.new:,} new, {saved.changed:,} changed."
    ]
    if hidden:
        report.append(f"{hidden:,} are drafts or hidden, and are not shown to customers.")
    if saved.withdrawn:
        report.append(
            f"{saved.withdrawn:,} earlier products are not in this export, and are no longer offered. See --add."
        )
    if not any(each.url for each in listed):
        report.append("Answers will not link to the products. For links, give --site https://shop.example.")
    return report
