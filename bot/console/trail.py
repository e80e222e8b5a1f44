"""The audit log: the shop's chain, each customer's, their exports, and the check that none was changed."""

import io
from datetime import date, datetime, time, timedelta
from functools import partial
from uuid import UUID
from zoneinfo import ZoneInfo

from starlette.responses import Response

from bot.console import files
from bot.console.context import PageContext, Pages, found
from core import audit, audit_check, audit_log, csv_file, identities
from core.actions import export, ledger

pages = Pages()


@pages.get("/audit", role="lead")
def of_shop(visit: PageContext) -> Response:
    return _show(visit, audit.SHOP)


@pages.post("/audit", role="lead")
def verify(visit: PageContext) -> Response:
    """It reads the whole log, so it runs only when asked."""
    report = audit_check.verify(visit.db, visit.text("checkpoint") or None)
    return _show(visit, audit.SHOP, report, None if report.fault else audit_check.checkpoint(visit.db))


@pages.get("/customers/{customer:uuid}/audit", role="lead")
def of_customer(visit: PageContext) -> Response:
    return _show(visit, found(identities.get(visit.db, visit.ids["customer"])).id)


@pages.get("/audit/ledger.csv", role="lead")
def export_ledger(visit: PageContext) -> Response:
    export.write_csv(ledger.everything(visit.db), out := io.StringIO())
    return files.download(out.getvalue().encode("utf-8-sig"), "ledger.csv")


def _show(
    visit: PageContext, chain: UUID, report: audit_check.Report | None = None, checkpoint: str | None = None
) -> Response:
    event, words = visit.query.get("event", ""), visit.query.get("words", "").strip()[:200]
    which = audit_log.Filter(chain, event, words, _midnight(visit, "from", 0), _midnight(visit, "to", 1))
    if visit.query.get("format") == "csv":
        csv_file.write(out := io.StringIO(), audit_log.HEADINGS, audit_log.rows(visit.db, which))
        return files.download(out.getvalue().encode("utf-8-sig"), "audit.csv")
    return visit.show(
        "audit",
        customer=identities.get(visit.db, chain),
        sheet=visit.sheet(partial(audit_log.entries, visit.db, which)),
        events=audit_log.events(visit.db, chain),
        is_filtered=which != audit_log.Filter(chain),
        facts_of=audit_log.facts,
        report=report,
        checkpoint=checkpoint,
    )


def _midnight(visit: PageContext, field: str, days_later: int) -> datetime | None:
    try:
        day = date.fromisoformat(visit.query.get(field, "")) + timedelta(days_later)
    except (ValueError, OverflowError):
        return None
    return datetime.combine(day, time(), ZoneInfo(visit.policy.time_zone))
