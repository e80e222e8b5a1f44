"""The audit log: the shop's chain, each customer's, and the check that none was changed."""

from functools import partial

from starlette.responses import Response

from bot.console import lists
from bot.console.context import PageContext, Pages, found
from core import audit, audit_check, identities

pages = Pages()


@pages.get("/audit", role="lead")
def of_shop(visit: PageContext) -> Response:
    return _show(visit)


@pages.post("/audit", role="lead")
def verify(visit: PageContext) -> Response:
    """It reads the whole log, so it runs only when asked."""
    report = audit_check.verify(visit.db, visit.text("checkpoint") or None)
    return _show(visit, report, None if report.fault else audit_check.checkpoint(visit.db))


@pages.get("/customers/{customer:uuid}/audit", role="lead")
def of_customer(visit: PageContext) -> Response:
    customer = found(identities.get(visit.db, visit.ids["customer"]))
    return visit.show("audit", customer=customer, sheet=visit.sheet(partial(lists.chain, visit.db, customer.id)))


def _show(visit: PageContext, report: audit_check.Report | None = None, checkpoint: str | None = None) -> Response:
    sheet = visit.sheet(partial(lists.chain, visit.db, audit.SHOP))
    return visit.show("audit", customer=None, sheet=sheet, report=report, checkpoint=checkpoint)
