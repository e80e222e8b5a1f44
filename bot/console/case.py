"""What people do with a case."""

from datetime import timedelta
from hashlib import sha256
from typing import get_args

from starlette.responses import Response

from bot.console import story
from bot.console.context import PageContext, Pages, found
from core import identities, money
from core.actions import approvals, kinds, staff_refunds
from core.conversations import cases, desk, promises
from core.records import now

pages = Pages()


@pages.get("/cases/{case:uuid}")
def show(visit: PageContext) -> Response:
    case = found(cases.get(visit.db, visit.ids["case"]))
    return story.page(visit, found(identities.get(visit.db, case.customer_id)), case)


@pages.post("/cases/{case:uuid}/claim")
def claim(visit: PageContext) -> Response:
    take_over = "take_over" in visit.form
    visit.db.transact(lambda tx: desk.claim(tx, visit.ids["case"], visit.person, take_over=take_over))
    return visit.done("The case is yours. The agent stays silent until you resolve it or hand it back.")


@pages.post("/cases/{case:uuid}/reply")
def reply(visit: PageContext) -> Response:
    case, text = visit.ids["case"], visit.text("text")
    # Other words from the same form, as after the Back button, are another reply.
    key = sha256(f"{case} {visit.text('key')} {text}".encode()).hexdigest()
    visit.db.transact(lambda tx: desk.reply(tx, case, visit.person, text, key=key, copy=visit.form.getlist("copy")))
    return visit.done("Your reply is on its way.", f"/cases/{case}#end")


@pages.post("/cases/{case:uuid}/note")
def note(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.note(tx, visit.ids["case"], visit.person, visit.text("text")))
    return visit.done("Note added. Only the team sees it.", f"/cases/{visit.ids['case']}#end")


@pages.post("/cases/{case:uuid}/snooze")
def snooze(visit: PageContext) -> Response:
    until = now() + timedelta(hours=visit.whole_number("hours", "The number of hours", 1, 24 * 90))
    visit.db.transact(lambda tx: desk.snooze(tx, visit.ids["case"], visit.person, until))
    return visit.done("Snoozed. It wakes sooner if the customer writes.")


@pages.post("/cases/{case:uuid}/resolve")
def resolve(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.resolve(tx, visit.ids["case"], visit.person))
    return visit.done("Case resolved.", "/queue")


@pages.post("/cases/{case:uuid}/hand-back")
def hand_back(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.hand_back(tx, visit.ids["case"], visit.person))
    return visit.done("The agent answers the customer's next message.")


@pages.post("/cases/{case:uuid}/promise")
def promise(visit: PageContext) -> Response:
    kind, text = visit.choice("kind", get_args(promises.Kind)), visit.text("text")
    due = now() + timedelta(days=visit.whole_number("days", "The number of days", 1, 365))
    order, amount = visit.text("order") or None, visit.amount("amount")
    visit.db.transact(
        lambda tx: desk.record_promise(tx, visit.ids["case"], visit.person, kind, text, due, order, amount)
    )
    return visit.done("Promise recorded.")


@pages.post("/cases/{case:uuid}/refund/{order}")
def refund(visit: PageContext) -> Response:
    case, order, amount, left = visit.ids["case"], visit.ids["order"], visit.amount("amount"), visit.amount("left")
    lines, reason = staff_refunds.picked(visit.form), visit.text("reason")
    action = visit.db.transact(
        lambda tx: approvals.start_refund(tx, case, visit.person, order, amount, lines, reason, left or money.ZERO)
    )
    return visit.done(
        f"{kinds.label(action)} {'is waiting for an approver' if action.state == 'proposed' else 'approved'}."
    )


@pages.post("/messages/{message:uuid}/send")
def send_draft(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.send_draft(tx, visit.ids["message"], visit.person, visit.text("text")))
    return visit.done("The reply is on its way.")


@pages.post("/messages/{message:uuid}/discard")
def discard_draft(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.discard_draft(tx, visit.ids["message"], visit.person))
    return visit.done("Draft discarded. The customer still has no answer.")
