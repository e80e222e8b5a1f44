"""What people do with a case."""

from datetime import timedelta
from hashlib import sha256
from typing import get_args
from uuid import UUID

from starlette.responses import Response

from bot.console import queue, story
from bot.console.context import PageContext, Pages, found
from core import money, staff
from core.actions import approvals, kinds, staff_refunds
from core.conversations import cases, desk, messages, promises, spam, viewers
from core.db.database import Tx
from core.errors import Refused
from core.records import now

pages = Pages()
CASE, CUSTOMER = "/cases/{case:uuid}", "/customers/{customer:uuid}"


@pages.get(CASE)
def show(visit: PageContext) -> Response:
    case = found(cases.get(visit.db, visit.ids["case"]))
    return story.page(visit, case.customer_id, case)


@pages.post(f"{CASE}/viewing")
def viewing(visit: PageContext) -> Response:
    case = found(cases.get(visit.db, visit.ids["case"]))
    visit.db.transact(lambda tx: viewers.note(tx, case.id, visit.person, "typing" in visit.form), repeatable=True)
    return Response()


@pages.post(f"{CASE}/claim")
def claim(visit: PageContext) -> Response:
    take_over = "take_over" in visit.form
    case = visit.db.transact(lambda tx: desk.claim(tx, visit.ids["case"], visit.person, take_over=take_over))
    notice = "The case is yours. The assistant stays silent until you resolve it or hand it back."
    return visit.done(notice, _moved_to(visit, case.id))


@pages.post(f"{CASE}/assign")
def assign(visit: PageContext) -> Response:
    if not visit.text("to"):
        visit.db.transact(lambda tx: desk.unassign(tx, visit.ids["case"], visit.person))
        return visit.done("The case is back in the queue.")

    def give(tx: Tx) -> cases.Case:
        if not (member := staff.get(tx, visit.text("to"))):
            raise Refused("That person is no longer on the team.")
        return desk.assign(tx, visit.ids["case"], visit.person, member.person)

    case = visit.db.transact(give)
    return visit.done(f"Assigned to {case.owner_name}.", _moved_to(visit, case.id))


@pages.post(f"{CASE}/tags")
def tag(visit: PageContext) -> Response:
    add, remove = visit.text("add"), visit.form.getlist("remove")
    visit.db.transact(lambda tx: desk.tag(tx, visit.ids["case"], visit.person, add, remove))
    return visit.done("Tags saved.")


@pages.post(f"{CASE}/reply")
@pages.post(f"{CUSTOMER}/reply")
def reply(visit: PageContext) -> Response:
    text, person, and_resolve = visit.text("text"), visit.person, "resolve" in visit.form
    # Other words from the same form, as after the Back button, are another reply.
    key = sha256(f"{visit.path} {visit.text('key')} {text}".encode()).hexdigest()
    onward = queue.after(visit, visit.ids.get("case")) if and_resolve else None

    def send(tx: Tx) -> UUID | None:
        is_repeat = messages.by_key(tx, f"staff:{key}") is not None
        sent = desk.reply(
            tx,
            _case_id(tx, visit),
            person,
            text,
            key=key,
            copy=visit.form.getlist("copy"),
            seen=visit.seen,
            subject=visit.text("subject") or None,
            uploads=visit.uploads,
            translate="translate" in visit.form,
        )
        if and_resolve and sent.case_id and not is_repeat:
            desk.resolve(tx, sent.case_id, person)
        return sent.case_id

    case_id = visit.db.transact(send)
    if onward:
        return visit.done("Your reply is on its way, and that case is resolved.", onward)
    return visit.done("Your reply is on its way.", _moved_to(visit, case_id))


@pages.post(f"{CASE}/note")
def note(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.note(tx, visit.ids["case"], visit.person, visit.text("text")))
    return visit.done("Note added. Only the team sees it.")


@pages.post(f"{CUSTOMER}/note")
def note_on_customer(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.note_on_customer(tx, visit.ids["customer"], visit.person, visit.text("text")))
    return visit.done("Note added. Only the team sees it.")


@pages.post(f"{CASE}/snooze")
def snooze(visit: PageContext) -> Response:
    until = now() + timedelta(hours=visit.whole_number("hours", "The number of hours", 1, 24 * 90))
    case = visit.db.transact(lambda tx: desk.snooze(tx, visit.ids["case"], visit.person, until))
    return visit.done("Snoozed. It wakes sooner if the customer writes.", _moved_to(visit, case.id))


@pages.post(f"{CASE}/resolve")
def resolve(visit: PageContext) -> Response:
    _check_nothing_typed(visit)
    visit.db.transact(lambda tx: desk.resolve(tx, visit.ids["case"], visit.person, seen=visit.seen))
    return visit.done("Case resolved.", f"/queue?{queue.came_from(visit).query}")


@pages.post(f"{CASE}/spam")
def mark_spam(visit: PageContext) -> Response:
    _check_nothing_typed(visit)
    visit.db.transact(lambda tx: spam.mark(tx, visit.ids["case"], visit.person, seen=visit.seen))
    notice = "Moved to Spam, where you can undo this or block the sender."
    return visit.done(notice, f"/queue?{queue.came_from(visit).query}")


@pages.post(f"{CASE}/hand-back")
def hand_back(visit: PageContext) -> Response:
    _check_nothing_typed(visit)
    case = visit.db.transact(lambda tx: desk.hand_back(tx, visit.ids["case"], visit.person, seen=visit.seen))
    owed = " They still await an answer, so the case stays in the queue." if case.state == "waiting" else ""
    return visit.done(f"The assistant answers the customer's next message.{owed}")


@pages.post(f"{CASE}/promise")
@pages.post(f"{CUSTOMER}/promise")
def promise(visit: PageContext) -> Response:
    kind, text = visit.choice("kind", get_args(promises.Kind)), visit.text("text")
    due = now() + timedelta(days=visit.whole_number("days", "The number of days", 1, 365))
    order, amount = visit.text("order") or None, visit.amount("amount")
    visit.db.transact(
        lambda tx: desk.record_promise(tx, _case_id(tx, visit), visit.person, kind, text, due, order, amount)
    )
    return visit.done("Promise recorded.")


@pages.post(f"{CASE}/refund/{{order}}")
@pages.post(f"{CUSTOMER}/refund/{{order}}")
def refund(visit: PageContext) -> Response:
    order, amount, left = visit.ids["order"], visit.amount("amount"), visit.amount("left")
    lines, reason = staff_refunds.picked(visit.form), visit.text("reason")
    action = visit.db.transact(
        lambda tx: approvals.start_refund(
            tx, _case_id(tx, visit), visit.person, order, amount, lines, reason, left or money.ZERO
        )
    )
    return visit.done(
        f"{kinds.label(action)} {'is waiting for an approver' if action.state == 'proposed' else 'approved'}."
    )


@pages.post("/messages/{message:uuid}/send")
def send_draft(visit: PageContext) -> Response:
    draft, text, keep = visit.ids["message"], visit.text("text"), {"keep": True, "end": False}.get(visit.text("offer"))
    visit.db.transact(lambda tx: desk.send_draft(tx, draft, visit.person, text, seen=visit.seen, keep_offer=keep))
    return visit.done("The reply is on its way.")


@pages.post("/messages/{message:uuid}/discard")
def discard_draft(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: desk.discard_draft(tx, visit.ids["message"], visit.person))
    return visit.done("Draft discarded. The customer still has no answer.")


def _case_id(tx: Tx, visit: PageContext) -> UUID:
    """Work on a customer who has no case opens one."""
    return visit.ids.get("case") or desk.live_case(tx, visit.ids["customer"], visit.person).id


def _moved_to(visit: PageContext, case_id: UUID | None) -> str | None:
    return None if case_id == visit.ids.get("case") else f"/cases/{case_id}"


def _check_nothing_typed(visit: PageContext) -> None:
    """These buttons belong to the reply's form, so that they can tell."""
    if visit.text("text") or visit.uploads:
        raise Refused("You have a reply that is not sent. Send it or clear it first.")
