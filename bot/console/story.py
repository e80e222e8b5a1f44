"""A customer's story on one page: the timeline across channels, and all that stands beside it."""

from functools import partial
from typing import Any

from starlette.responses import Response

from bot.console import lists
from bot.console.approvals import briefings
from bot.console.context import PageContext
from core import identities
from core.actions import details, ledger, staff_refunds
from core.agent import briefing
from core.conversations import attachments, cases, promises
from core.conversations.cases import Case
from core.identities import Customer
from core.learning import scores
from core.learning.signals import SIGNALS
from core.shops import amounts, orders


def page(visit: PageContext, customer: Customer, case: Case | None) -> Response:
    db = visit.db
    bought = orders.of_customer(db, customer.id, customer.email or "")
    actions = ledger.of_customer(db, customer.id)
    pending = [action for action in actions if action.state == "proposed" or action.is_task][:5]
    with_team = case is not None and case.state not in ("open", "resolved")
    on_orders = {order.number: ledger.on_order(db, order.number) for order in bought}
    return visit.show(
        "case",
        customer=customer,
        case=case,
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
    sheet = visit.sheet(partial(lists.timeline, db, customer.id), 30)
    said = list(sheet.rows)[::-1]
    turns = lists.turns_of(db, said)
    message_ids, turn_ids = [message.id for message in said], [turn.id for turn in turns]
    return {
        "sheet": sheet,
        "said": said,
        "files": attachments.of_messages(db, message_ids),
        "originals": lists.with_originals(db, message_ids),
        "turns": {turn.reply_id or turn.message_id: turn for turn in turns},
        "scores": scores.of_turns(db, turn_ids),
        "SIGNALS": SIGNALS,
        "flags": lists.flags_on(db, turn_ids),
        "saved": lists.saved_among(db, turn_ids),
    }
