"""Actions that wait for a person, and the ledger of all of them."""

from functools import partial

from starlette.responses import Response

from bot.console import lists
from bot.console.visit import Pages, Visit
from core.actions import approvals
from core.shops import orders

pages = Pages()


@pages.get("/approvals")
def show(visit: Visit) -> Response:
    undecided = visit.query.get("view") != "ledger"
    sheet = visit.sheet(partial(lists.actions, visit.db, undecided), 15 if undecided else 40)
    customers = lists.customers(visit.db, [action.customer_id for action in sheet.rows])
    bought = {action.order_number: orders.get(visit.db, action.order_number) for action in sheet.rows if undecided}
    return visit.show("approvals", undecided=undecided, sheet=sheet, customers=customers, orders=bought)


@pages.post("/actions/{action:uuid}/approve", role="approver")
def approve(visit: Visit) -> Response:
    amount = visit.amount("amount")
    visit.db.transact(lambda tx: approvals.approve(tx, visit.ids["action"], visit.person, amount))
    return visit.done("Approved. The customer hears from us once it is done.")


@pages.post("/actions/{action:uuid}/reject", role="approver")
def reject(visit: Visit) -> Response:
    reason = visit.text("reason")[:500] or None
    visit.db.transact(lambda tx: approvals.reject(tx, visit.ids["action"], visit.person, reason))
    return visit.done("Rejected.")
