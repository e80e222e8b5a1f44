"""Keeping the promises that are on record. What a customer says was promised is not on record."""

from datetime import timedelta

from core import money
from core.actions import ledger, promised
from core.actions.autonomy import Verdict
from core.agent import handover, subject
from core.agent.assess import Situation
from core.agent.checkpoint import Talk
from core.agent.draft import Draft
from core.conversations.promises import Promise
from core.memory import commitments
from core.nlu import mentions
from core.nlu.procedures import Procedure
from core.shops import amounts
from core.shops.actions import AGENT, Line, Proposal
from core.shops.orders import Order

SAME_TALK = timedelta(days=3)


def promise(situation: Situation, procedure: Procedure) -> Draft | None:
    """What is owed on the matter that the customer writes about, if anything is."""
    text = situation.plan.text
    if not situation.context.promises or subject.unknown_number(situation, text):
        return None
    named = subject.named(situation, text)
    for owed in reversed(situation.context.promises):  # a later promise stands in for an earlier one
        order = _order(situation, owed)
        if owed.made_by == AGENT or (named and order not in named):
            continue
        if owed.kind == "refund" and order and (owed.amount or commitments.share(owed.text)):
            if draft := _refund(situation, procedure, owed, order):
                return draft
        elif owed.due_at < situation.at and not situation.checkpoint.offers and not _is_paid(situation, owed, order):
            lead_in = _apology(situation, owed)
            return handover.to_person(situation, "overdue_promise", procedure, lead_in).but(
                order=order, memory=(_memory(owed),)
            )
    return None


def _is_paid(situation: Situation, owed: Promise, order: Order | None) -> bool:
    return owed.kind == "refund" and order is not None and promised.is_met(owed, order, situation.context.actions)


def _order(situation: Situation, owed: Promise) -> Order | None:
    known = situation.context.orders
    if owed.order_number:
        return subject.own(situation, owed.order_number)
    older = [order for order in known if order.placed_at < owed.made_at]
    texts = [owed.text, *(said.text for said in situation.context.window if said.at <= owed.made_at)]
    found = next((found for text in texts if (found := mentions.orders_in(text, older))), older)
    return found[0] if len(found) == 1 else None


def _refund(situation: Situation, procedure: Procedure, owed: Promise, order: Order) -> Draft | None:
    """A promised refund goes straight to approval. It needs no second yes, and no proof of who is asking."""
    actions = situation.context.actions
    lines = _lines(situation, owed, order)
    due = owed.amount or amounts.worth(order, lines) * (commitments.share(owed.text) or 0)
    amount = money.rounded(min(due, amounts.left(order, actions)), order.currency)
    dealt_with = any(
        action.promise_id == owed.id or (action.amount and action.stands and action.created_at > owed.made_at)
        for action in actions
        if action.order_number == order.number
    )
    if dealt_with or not amount or promised.is_met(owed, order, actions):
        return None
    proposal = Proposal(
        kind="refund",
        order_number=order.number,
        amount=amount,
        currency=order.currency,
        lines=lines,
        cause="promised",
        promise_id=owed.id,
    )
    action = ledger.entry(
        proposal, Verdict("propose_only", "promised"), situation.customer.id, None, situation.message.proven
    )
    zone = situation.context.policy.time_zone
    late = owed.due_at < situation.at
    text = situation.say("promise.refund", order=order, action=action, promise=owed, late=late, zone=zone)
    if procedure.intent in ("other", "chat", "question"):
        procedure = situation.procedures["refund"]
    talk = Talk(order_number=order.number)
    draft = Draft(procedure, "proposed", "promised", text, order, action=action, talk=talk, apologises=late)
    return draft.but(memory=(_memory(owed),))


def _lines(situation: Situation, owed: Promise, order: Order) -> tuple[Line, ...]:
    """ "I'll refund it" is for the goods that the customer had just complained of."""
    if commitments.is_in_full(owed.text) and not mentions.orders_in(owed.text, [order]):
        return amounts.whole(order)
    before = [said.text for said in situation.context.window if timedelta(0) <= owed.made_at - said.at < SAME_TALK]
    named = (subject.lines(order, text, Talk()) for text in (owed.text, *before) if mentions.items(text, [order]))
    return next(named, ()) or amounts.whole(order)


def _apology(situation: Situation, owed: Promise) -> str:
    return situation.say("promise.overdue", promise=owed, zone=situation.context.policy.time_zone)


def _memory(owed: Promise) -> str:
    return f"{owed.made_by} promised on {owed.made_at:%Y-%m-%d}: {owed.text}"
