"""A customer's story on one page: the timeline across channels, and all that stands beside it."""

from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

from starlette.responses import Response

from bot.console import lists
from bot.console.approvals import briefings, on_show
from bot.console.context import PageContext, found
from core import identities, staff
from core.actions import details, ledger, staff_refunds
from core.agent import briefing
from core.agent.reasoning.outgoing import other_language
from core.conversations import attachments, cases, desk, messages, offer_edits, outgoing, promises, spam, viewers
from core.conversations.cases import Case
from core.customers import directory
from core.identities import Customer
from core.learning import scores
from core.learning.signals import SIGNALS
from core.shops import amounts, orders

PAGE = 30


def page(visit: PageContext, customer_id: UUID, case: Case | None) -> Response:
    db = visit.db
    customer = found(directory.named(db, [customer_id]).get(customer_id))
    bought = orders.of_customer(db, customer.id, customer.email or "")
    actions = ledger.of_customer(db, customer.id)
    pending = [action for action in actions if action.state == "proposed" or action.is_task][-5:]
    pending = [action for action in on_show(visit, pending) if action.customer_id == customer.id]
    with_team = case is not None and case.state not in ("open", "resolved")
    on_orders = {order.number: ledger.on_order(db, order.number) for order in bought}
    return visit.show(
        "case",
        customer=customer,
        case=case,
        path=f"/cases/{case.id}" if case else f"/customers/{customer.id}",
        selection=lists.Selection.of(visit.query),
        way=outgoing.addressed(db, customer.id, case.id if case else None),
        other_language=other_language(db, customer) if visit.service.models else None,
        awaits_answer=case is not None and desk.awaits_answer(db, case),
        offer_in=lambda draft: offer_edits.offer_in(draft, case) if case else None,
        viewers=[viewer for viewer in viewers.besides(db, visit.person) if case and viewer.case_id == case.id],
        members=staff.everyone(db),
        tags=cases.tags_in_use(db),
        briefing=briefing.of_case(db, visit.service.library, case) if case and with_team else None,
        handles=identities.of_customer(db, customer.id),
        orders=bought,
        order_choices={"": "The case's order, if any"} | {order.number: order.number for order in bought},
        left={order.number: amounts.left(order, on_orders[order.number]) for order in bought},
        refund_choices={order.number: staff_refunds.choices(order, on_orders[order.number]) for order in bought},
        refunded_elsewhere=details.refunded_elsewhere(bought, [each for rows in on_orders.values() for each in rows]),
        actions=actions,
        pending=pending,
        briefings=briefings(visit, pending),
        promises=promises.of_customer(db, customer.id),
        cases=cases.of_customer(db, customer.id),
        **_timeline(visit, customer),
    )


def _timeline(visit: PageContext, customer: Customer) -> dict[str, Any]:
    db = visit.db
    seen = messages.count_said(db, customer.id)  # before the timeline is read, so it counts nothing that is not shown
    sheet = visit.sheet(partial(lists.timeline, db, customer.id), PAGE, _page_of(visit, customer))
    said = list(sheet.rows)[::-1]
    turns = lists.turns_of(db, said)
    message_ids, turn_ids = [message.id for message in said], [turn.id for turn in turns]
    return {
        "sheet": sheet,
        "seen": seen,
        "said": said,
        "is_spam": spam.is_listed,
        "files": attachments.of_messages(db, message_ids),
        "originals": lists.with_originals(db, message_ids),
        "turns": {turn.reply_id or turn.message_id: turn for turn in turns},
        "scores": scores.of_turns(db, turn_ids),
        "SIGNALS": SIGNALS,
        "flags": lists.flags_on(db, turn_ids),
        "saved": lists.saved_among(db, turn_ids),
    }


def _page_of(visit: PageContext, customer: Customer) -> int:
    """The page of the timeline that has the message which a search led to."""
    with suppress(ValueError):
        return lists.newer_than(visit.db, customer.id, UUID(visit.query.get("message", ""))) // PAGE + 1
    return 1
