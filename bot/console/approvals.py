"""Actions that wait for a person, returns on their way, and the ledger of them all."""

from functools import partial

from starlette.responses import Response

from bot.console import lists
from bot.console.context import PageContext, Pages
from core.actions import approvals, kinds
from core.agent import briefing
from core.shops.actions import Action

pages = Pages()
ACTION = "/actions/{action:uuid}"


@pages.get("/approvals")
def show(visit: PageContext) -> Response:
    view = visit.query.get("view")
    view = view if view and view in lists.ACTION_VIEWS else "waiting"
    sheet = visit.sheet(partial(lists.actions, visit.db, view), 6 if view == "waiting" else 40)
    customers = lists.customers(visit.db, [action.customer_id for action in sheet.rows])
    briefed = briefings(visit, [one for one in sheet.rows if view == "waiting" and one.customer_id in customers])
    return visit.show("approvals", view=view, sheet=sheet, customers=customers, briefings=briefed)


def briefings(visit: PageContext, actions: list[Action]) -> dict[object, briefing.Briefing]:
    return {action.id: briefing.of_action(visit.db, visit.service.library, action) for action in actions}


@pages.post(f"{ACTION}/approve", role="approver")
def approve(visit: PageContext) -> Response:
    action_id, amount = visit.ids["action"], visit.amount("amount")
    visit.console.refresh_order(action_id)
    visit.db.transact(lambda tx: approvals.approve(tx, action_id, visit.person, amount, visit.form.get("rule")))
    return visit.done("Approved. The customer hears from us once it is done.")


@pages.post(f"{ACTION}/reject", role="approver")
def reject(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: approvals.reject(tx, visit.ids["action"], visit.person, _reason(visit)))
    return visit.done("Rejected.")


@pages.post(f"{ACTION}/done")
def mark_done(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: approvals.mark_done(tx, visit.ids["action"], visit.person))
    return visit.done("Marked as done. The customer is told.")


@pages.post(f"{ACTION}/failed")
def mark_failed(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: approvals.mark_failed(tx, visit.ids["action"], visit.person, _reason(visit)))
    return visit.done("Marked as not done.")


@pages.post(f"{ACTION}/arrived")
def arrived(visit: PageContext) -> Response:
    owed = visit.db.transact(lambda tx: approvals.return_arrived(tx, visit.ids["action"], visit.person))
    if owed is None:
        return visit.done("Noted. Nothing more is owed.")
    return visit.done(
        f"Noted. {kinds.label(owed)} is {'waiting for approval' if owed.state == 'proposed' else 'under way'}."
    )


def _reason(visit: PageContext) -> str | None:
    return visit.text("reason")[:500] or None
