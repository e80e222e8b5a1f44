"""Actions that wait for a person, returns on their way, and the ledger of them all."""

from functools import partial

from starlette.responses import Response

from bot.console import lists
from bot.console.context import PageContext, Pages, Sheet, found
from core.actions import approvals, grounds, kinds, ledger
from core.agent import briefing
from core.shops.actions import Action

pages = Pages()
ACTION = "/actions/{action:uuid}"


@pages.get("/approvals")
def show(visit: PageContext) -> Response:
    view = visit.query.get("view")
    view = view if view and view in lists.ACTION_VIEWS else "waiting"
    sheet = visit.sheet(partial(lists.actions, visit.db, view), 6 if view == "waiting" else 40)
    cards = on_show(visit, list(sheet.rows)) if view == "waiting" else []
    return _page(visit, view, sheet, cards)


@pages.get(ACTION)
def show_one(visit: PageContext) -> Response:
    return _page(visit, "one", Sheet([], 1, False), [found(ledger.get(visit.db, visit.ids["action"]))])


def _page(visit: PageContext, view: str, sheet: Sheet[Action], cards: list[Action]) -> Response:
    customers = lists.customers(visit.db, [action.customer_id for action in (*sheet.rows, *cards)])
    cards = [action for action in cards if action.customer_id in customers]
    briefed = briefings(visit, cards)
    return visit.show("approvals", view=view, sheet=sheet, cards=cards, customers=customers, briefings=briefed)


def on_show(visit: PageContext, waiting: list[Action]) -> list[Action]:
    """With the cards that the page has already. A refused decision comes back alone, for the reason in `_decided`."""
    if refused := visit.mishap and visit.mishap.ids.get("action"):
        return lists.with_shown(visit.db, [], [refused])
    return lists.with_shown(visit.db, waiting, visit.shown)


def briefings(visit: PageContext, actions: list[Action]) -> dict[object, tuple[briefing.Briefing, grounds.Grounds]]:
    db, library = visit.db, visit.service.library
    return {action.id: (briefing.of_action(db, library, action), grounds.of(db, action)) for action in actions}


@pages.post(f"{ACTION}/approve", role="approver")
def approve(visit: PageContext) -> Response:
    action_id, amount = visit.ids["action"], visit.amount("amount")
    visit.console.refresh_order(action_id)
    visit.db.transact(lambda tx: approvals.approve(tx, action_id, visit.person, amount, visit.form.get("rule")))
    return _decided(visit, "Approved.")


@pages.post(f"{ACTION}/reject", role="approver")
def reject(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: approvals.reject(tx, visit.ids["action"], visit.person, _reason(visit)))
    return _decided(visit, "Rejected.")


@pages.post(f"{ACTION}/done")
def mark_done(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: approvals.mark_done(tx, visit.ids["action"], visit.person))
    return _decided(visit, "Marked as done.")


@pages.post(f"{ACTION}/failed")
def mark_failed(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: approvals.mark_failed(tx, visit.ids["action"], visit.person, _reason(visit)))
    return _decided(visit, "Marked as not done.")


@pages.post(f"{ACTION}/arrived")
def arrived(visit: PageContext) -> Response:
    owed = visit.db.transact(lambda tx: approvals.return_arrived(tx, visit.ids["action"], visit.person))
    if owed is None:
        return visit.done("Noted. Nothing more is owed.")
    return visit.done(
        f"Noted. {kinds.label(owed)} is {'waiting for approval' if owed.state == 'proposed' else 'under way'}."
    )


def _decided(visit: PageContext, notice: str) -> Response:
    """A page that loads afresh shows this card alone. On the list, a second click would land on the next one."""
    return visit.done(notice, None if visit.in_place else f"/actions/{visit.ids['action']}")


def _reason(visit: PageContext) -> str | None:
    return visit.text("reason")[:500] or None
