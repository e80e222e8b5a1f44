"""Requests about an order: find out what is missing by asking, then report or offer."""

from collections.abc import Callable

from core.actions import amounts
from core.agent import handover, identify, offers, reports, subject
from core.agent.assess import Situation
from core.agent.checkpoint import Talk
from core.agent.draft import Draft, together
from core.agent.understanding import mentions
from core.knowledge.procedures import Procedure
from core.shops.orders import Order

MOST_MISSES = 2


def run(situation: Situation, procedure: Procedure, text: str, talk: Talk) -> Draft:
    """`talk` holds what earlier messages settled, and `text` adds to it or corrects it."""
    if situation.customer.email is None:
        return identify.ask(situation, procedure, talk)
    plan = situation.plan
    talk = talk.but(cause=plan.cause or talk.cause, address=plan.address or talk.address)
    found = subject.candidates(situation, text, talk, _suits(situation, procedure, talk))
    unknown = None if talk.awaiting == "address" else subject.unknown_number(situation, text)
    if procedure.does == "report_order" and len(listed := subject.numbered(situation, text)) > 1:
        return together([reports.of_order(situation, procedure, order, Talk()) for order in listed])
    if unknown or len(found) != 1:
        return _ask_order(situation, procedure, text, talk, found, unknown)
    order = found[0]
    # The items may have been named before the order was.
    lines = subject.lines(order, text, talk) or (subject.lines(order, talk.request, Talk()) if talk.request else ())
    talk = talk.but(order_number=order.number, lines=lines, choices=(), request="")
    if procedure.does == "report_refund":
        return reports.of_refund(situation, procedure, order, talk)
    if procedure.does == "act":
        return _act(situation, procedure, order, talk)
    return _trace(situation, procedure, order, talk, missing=procedure.does == "trace_order")


def _suits(situation: Situation, procedure: Procedure, talk: Talk) -> Callable[[Order], bool]:
    actions = situation.context.actions
    if procedure.does == "report_refund":
        return lambda order: bool(order.refunded or any(action.order_number == order.number for action in actions))
    if procedure.does != "act" or talk.cause == "missing":
        return lambda order: order.status in ("paid", "shipped")
    if procedure.action == "refund" and talk.cause in ("damaged", "wrong"):
        procedure = procedure.but(requires=(*procedure.requires, "delivered", "in_return_window"))
    elif procedure.action == "refund":
        procedure = procedure.but(requires=(*procedure.requires, "not_cancelled", "in_return_window"))
    # An order that is known to have arrived is likelier meant than one that only may have.
    sure = "delivered" in procedure.requires and any(
        order.status == "delivered" and not offers.unmet(situation, procedure, order)
        for order in situation.context.orders
    )
    return lambda order: not offers.unmet(situation, procedure, order) and (not sure or order.status == "delivered")


def _ask_order(
    situation: Situation, procedure: Procedure, text: str, talk: Talk, found: list[Order], unknown: str | None
) -> Draft:
    """The question is the same whether an unknown number is someone else's or nobody's."""
    choices = (list(situation.context.orders) if unknown else found)[: subject.MOST_CHOICES]
    if not choices and talk.awaiting == "order":
        return handover.to_person(situation, "no_order", procedure)
    question = situation.say("order.which", orders=choices, unknown=unknown, zone=situation.context.policy.time_zone)
    numbers = tuple(order.number for order in choices)
    talk = talk.but(order_number=None, choices=numbers, request=talk.request or text[:1000])
    return _ask(situation, procedure, talk, "order", question)


def _ask(situation: Situation, procedure: Procedure, talk: Talk, slot: str, question: str) -> Draft:
    misses = talk.misses + 1 if talk.awaiting == slot else 0
    if misses >= MOST_MISSES:
        return handover.to_person(situation, "not_understood", procedure)
    talk = talk.but(procedure=procedure.name, awaiting=slot, misses=misses)
    return Draft(procedure, "asked", f"needs_{slot}", question, subject.own(situation, talk.order_number), talk=talk)


def _trace(situation: Situation, procedure: Procedure, order: Order, talk: Talk, missing: bool) -> Draft:
    """Report, and offer a refund for a parcel that is overdue or that shows as delivered but is not there."""
    actions, policy = situation.context.actions, situation.context.policy
    lost = reports.is_lost(situation, order) or (missing and order.status == "delivered")
    refunding = any(action.amount for action in amounts.on_order(order, actions)) or not amounts.left(order, actions)
    if lost and not (refunding and not (missing and talk.lines and amounts.left(order, actions))):
        lead_in = f"{reports.status(situation, order)} {situation.say('order.lost', order=order)}"
        talk = talk.but(cause="missing", lines=talk.lines if order.status == "delivered" else ())
        draft = offers.make(situation, situation.procedures["refund"], order, talk, lead_in)
        return draft.but(procedure=procedure, offer_procedure="refund", apologises=True)
    if order.status == "paid" and (situation.at - order.placed_at).days >= policy.lost_after_days:
        return handover.to_person(situation, "cannot_act", procedure, reports.status(situation, order)).but(order=order)
    patience = situation.say("order.not_yet_lost", days=policy.lost_after_days)
    return reports.of_order(
        situation, procedure, order, talk, patience if missing and order.status == "shipped" else ""
    )


def _act(situation: Situation, procedure: Procedure, order: Order, talk: Talk) -> Draft:
    faulty = talk.cause in ("damaged", "wrong")
    if procedure.action in ("refund", "return") and order.status == "paid" and not faulty:
        # Paying back an order that still ships would give it away.
        draft = offers.make(
            situation, situation.procedures["cancel_order"], order, talk, reports.status(situation, order)
        )
        return draft.but(procedure=procedure, offer_procedure="cancel_order")
    has_it = faulty or (talk.cause == "unwanted" and reports.may_have_arrived(situation, order))
    if procedure.action == "refund" and not has_it and (order.status == "shipped" or talk.cause == "missing"):
        return _trace(situation, procedure, order, talk, missing=True)
    if words := offers.obstacle(situation, procedure, order):
        return reports.told(situation, procedure, order, talk, words)
    if "address" in procedure.ask_for and not talk.address:
        return _ask(situation, procedure, talk, "address", situation.say("address.which", order=order))
    several = sum(item.quantity for item in order.items) > 1
    if "items" in procedure.ask_for and procedure.action == "refund" and faulty and several and not talk.lines:
        return _ask(situation, procedure, talk, "items", situation.say("refund.which_items", order=order))
    lead_in = situation.say("refund.sorry", cause=talk.cause) if faulty and situation.plan.cause else ""
    if situation.plan.claims_promise and procedure.action == "refund":
        lead_in = situation.say("promise.not_on_record")
    return offers.make(situation, procedure, order, talk, lead_in).but(apologises=faulty)


def supplies(situation: Situation, talk: Talk) -> bool:
    """The message gives something that the request in hand can use."""
    plan, text = situation.plan, situation.plan.text
    if talk.awaiting in ("email", "code"):
        return bool(plan.email or plan.code)
    if talk.awaiting == "address" and plan.address:
        return True
    pointed = mentions.position(text) is not None or mentions.latest(text)
    counted = mentions.quantity(text) is not None or mentions.everything(text)
    return bool(
        plan.order_numbers
        or plan.cause
        or (plan.address and talk.address)
        or (pointed and talk.awaiting)
        or (counted and talk.order_number)
        or subject.named(situation, text)
    )
