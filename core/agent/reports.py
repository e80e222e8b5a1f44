"""Telling a customer where an order or a refund stands."""

from datetime import timedelta

from core.agent import handover
from core.agent.assess import Situation
from core.agent.checkpoint import Talk
from core.agent.draft import Draft
from core.nlu.procedures import Procedure
from core.shops import amounts
from core.shops.actions import Action
from core.shops.orders import Order

SAME_ANSWER_LIMIT = 2
USUAL_TRANSIT = timedelta(days=7)


def status(situation: Situation, order: Order) -> str:
    return situation.say(f"order.{order.status}", order=order, zone=situation.context.policy.time_zone)


def progress(situation: Situation, order: Order, action: Action) -> str:
    state = "approved" if action.under_way else action.state
    return situation.say(f"progress.{state}", order=order, action=action, zone=situation.context.policy.time_zone)


def news(situation: Situation, order: Order) -> str:
    """What has been done about an order, by us or in the shop's own admin. Empty if nothing has."""
    actions = [action for action in situation.context.actions if action.order_number == order.number]
    standing = [action for action in actions if action.stands]
    sentences = [progress(situation, order, action) for action in reversed(standing[:3] or actions[:1])]
    if elsewhere := amounts.unattributed(order, actions):
        sentences.append(situation.say("progress.refunded_elsewhere", order=order, amount=elsewhere))
    return " ".join(sentences)


def may_have_arrived(situation: Situation, order: Order) -> bool:
    """Some shops never mark a delivery. The rules send whatever rests on this guess to a person."""
    if order.status != "shipped":
        return order.status == "delivered"
    in_their_hands = situation.plan.cause in ("damaged", "wrong") or situation.talk.cause in ("damaged", "wrong")
    return in_their_hands or not order.tracking or situation.at - (order.shipped_at or order.placed_at) > USUAL_TRANSIT


def is_lost(situation: Situation, order: Order) -> bool:
    days = (situation.at - (order.shipped_at or order.placed_at)).days
    return order.status == "shipped" and days >= situation.context.policy.lost_after_days


def of_order(situation: Situation, procedure: Procedure, order: Order, talk: Talk, remark: str = "") -> Draft:
    text = " ".join(filter(None, (status(situation, order), news(situation, order) or remark)))
    return told(situation, procedure, order, talk, text)


def of_refund(situation: Situation, procedure: Procedure, order: Order, talk: Talk) -> Draft:
    if text := news(situation, order):
        return told(situation, procedure, order, talk, text)
    text = situation.say("progress.nothing", order=order)
    if situation.plan.claims_promise:
        return handover.to_person(situation, "claimed_promise", procedure, text)
    return told(situation, procedure, order, talk, f"{text} {situation.say('progress.what_next')}")


def told(situation: Situation, procedure: Procedure, order: Order, talk: Talk, text: str) -> Draft:
    """The facts, and a person too when the customer keeps coming back and nothing is being done."""
    repeats = sum(said.role == "agent" and text[:300] in said.text for said in situation.context.window[:6])
    settled = amounts.on_order(order, situation.context.actions) or not amounts.left(order, situation.context.actions)
    contacts = contacts_about(situation, order)
    memory = (f"Contact number {contacts} about order {order.number}",) if contacts > 1 else ()
    if repeats >= SAME_ANSWER_LIMIT or (contacts >= situation.context.policy.contacts_before_hand_over and not settled):
        lead_in = f"{text}\n\n{situation.say('handover.why', reason='repeat_contact')}"
        return handover.to_person(situation, "repeat_contact", procedure, lead_in).but(order=order, memory=memory)
    talk = Talk(procedure=procedure.name, order_number=order.number, cause=talk.cause, lines=talk.lines)
    return Draft(procedure, "answered", "order_facts", text, order=order, talk=talk, memory=memory)


def contacts_about(situation: Situation, order: Order) -> int:
    """Counting this one, and leaving out those that the customer said had helped."""
    case = situation.case
    earlier = [e for e in situation.context.earlier if not e.confirmed and (case is None or e.id != case.id)]
    so_far = situation.checkpoint.contacts if case and case.order_number == order.number and not case.confirmed else 0
    return sum(e.order_number == order.number for e in earlier) + max(1, so_far + situation.is_new_contact)
