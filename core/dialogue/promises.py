"""Keeping the promises that are on record. What a customer says was promised is not on record."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from core import money
from core.actions import ledger, promised
from core.actions.autonomy import Verdict
from core.conversations.promises import Promise
from core.dialogue import handover, selection
from core.dialogue.draft import Draft
from core.dialogue.flows import Flow
from core.dialogue.situation import Situation
from core.memory import commitments
from core.nlu import goods
from core.shops import amounts
from core.shops.actions import AGENT, Line, Proposal
from core.shops.orders import Order

SAME_TALK = timedelta(days=3)
SOONEST = timedelta(hours=12)
"""An earlier "Got it, thanks" only acknowledges the promise."""


def kept(situation: Situation) -> list[Promise]:
    """Those after which the customer wrote that the money or the goods had come."""
    said = [each for each in situation.context.window if each.role == "customer" and each.proven]
    return [
        promise
        for promise in situation.context.promises
        if promise.kind != "follow_up"
        and any(
            situation.facilities.reader.says_it_came(each.text) for each in said if each.at > promise.made_at + SOONEST
        )
    ]


def owed(situation: Situation, flow: Flow, promises: Sequence[Promise], named: Sequence[Order]) -> Draft | None:
    """What is owed on the orders that the customer writes about, or on any if they name none."""
    for promise in reversed(promises):  # a later promise stands in for an earlier one
        order = _order(situation, promise)
        if promise.made_by == AGENT or (named and order not in named):
            continue
        if promise.kind == "refund" and order and (promise.amount or commitments.share(promise.text)):
            if draft := _refund(situation, flow, promise, order):
                return draft
        elif promise.due_at < situation.at and not situation.offer and not _is_paid(situation, promise, order):
            apology = situation.say("promise.overdue", promise=promise, zone=situation.policy.time_zone)
            handed = handover.to_person(situation, flow, "overdue_promise", apology)
            return replace(handed, order=order, memory=(_memory(promise),))
    return None


def _is_paid(situation: Situation, promise: Promise, order: Order | None) -> bool:
    return promise.kind == "refund" and order is not None and promised.is_met(promise, order, situation.context.actions)


def _order(situation: Situation, promise: Promise) -> Order | None:
    if promise.order_number:
        return situation.own(promise.order_number)
    older = [order for order in situation.context.orders if order.placed_at < promise.made_at]
    texts = [promise.text, *(said.text for said in situation.context.window if said.at <= promise.made_at)]
    found = next((found for text in texts if (found := goods.orders_in(text, older))), older)
    return found[0] if len(found) == 1 else None


def _refund(situation: Situation, flow: Flow, promise: Promise, order: Order) -> Draft | None:
    """A promised refund goes straight to approval. It needs no second yes, and no proof of who is asking."""
    actions = situation.context.actions
    lines = _lines(situation, promise, order)
    due = promise.amount or amounts.worth(order, lines) * (commitments.share(promise.text) or 0)
    amount = money.rounded(min(due, amounts.left(order, actions)), order.currency)
    dealt_with = any(
        action.promise_id == promise.id or (action.amount and action.stands and action.created_at > promise.made_at)
        for action in actions
        if action.order_number == order.number
    )
    if dealt_with or not amount or promised.is_met(promise, order, actions):
        return None
    proposal = Proposal(
        kind="refund",
        order_number=order.number,
        amount=amount,
        currency=order.currency,
        lines=lines,
        cause="promised",
        promise_id=promise.id,
    )
    verdict = Verdict("propose_only", "promised")
    action = ledger.entry(proposal, verdict, situation.customer.id, None, situation.message.proven)
    late, zone = promise.due_at < situation.at, situation.policy.time_zone
    text = situation.say("promise.refund", order=order, action=action, promise=promise, late=late, zone=zone)
    flow = situation.flows["refund_status"] if flow.intent in ("other", "chat", "question") else flow
    return Draft(flow, "promised", text, order=order, action=action, memory=(_memory(promise),))


def _lines(situation: Situation, promise: Promise, order: Order) -> tuple[Line, ...]:
    """A promise that names no goods is for those that the customer had just complained of."""
    if commitments.is_in_full(promise.text) and not goods.orders_in(promise.text, [order]):
        return amounts.whole(order)
    window = situation.context.window
    before = [said.text for said in window if timedelta(0) <= promise.made_at - said.at < SAME_TALK]
    for text in (promise.text, *before):
        slots = situation.facilities.reader.slots_in(text, [order]).but(reason="damaged")
        if named := {item for each in slots.goods for _, item in each.lines}:
            meant = selection.units_meant(situation, order, slots, amounts.whole(order))
            return meant if isinstance(meant, tuple) else tuple(n for n in amounts.whole(order) if n.item in named)
    return amounts.whole(order)


def _memory(promise: Promise) -> str:
    return f"{promise.made_by} promised on {promise.made_at:%Y-%m-%d}: {promise.text}"
