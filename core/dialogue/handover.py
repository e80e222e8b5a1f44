"""Giving a request to a person. The wording follows from the hand-over, so none is announced that did not happen."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

from core.conversations.promises import Promise
from core.dialogue.draft import Draft
from core.dialogue.flows import Flow
from core.dialogue.situation import Situation
from core.shops.actions import AGENT

STANDING = {
    "injury": "The customer reports an injury or a safety risk.",
    "legal": "The customer mentions legal action or a chargeback.",
    "injection": "The message tries to instruct the assistant.",
    "fury": "The customer is furious.",
    "human": "The customer asked for a person.",
    "privacy": "This is a privacy request.",
    "billing_dispute": "This is a billing dispute.",
    "subscription": "This is about a subscription.",
    "always_human": "The shop sends this topic to a person.",
    "repeat_contact": "The customer has had to write about this several times.",
    "claimed_promise": "The customer speaks of a promise that is not on record.",
    "overdue_promise": "A promise to this customer is overdue.",
    "paid_elsewhere": "The customer says that someone else has already paid them back.",
    "cannot_act": "The order is long overdue for shipping.",
    "withdrawn": "The customer has taken back a request that is waiting or under way.",
    "too_long": "The message is too long for the assistant.",
    "forwarded": "A colleague forwarded this customer's mail.",
    "marketplace": "The mail came through a marketplace.",
    "not_spam": "It was taken for spam, and a person has released it.",
    "refiled": "It was filed under a contact form's address, so no reply reached its author.",
    "other_address": "The answer to an offer came from another address.",
    "subject_changed": "The answer to an offer came under a changed subject.",
    "action_failed": "An action failed at the shop.",
}
"""While a case waits for one of these, the agent only gives facts."""
REASONS = STANDING | {
    "off_topic": "The message does not seem to be about the shop.",
    "no_answer": "No article answers the question.",
    "safety": "The customer asks whether something is safe for someone.",
    "never_answer": "The shop has the assistant answer nothing on this topic.",
    "not_understood": "The assistant did not understand.",
    "language": "The assistant cannot read this language.",
    "no_order": "No order was found for this customer.",
    "unproven": "A visitor asks about an order, and could not prove an address.",
    "replacement": "The customer wants a replacement.",
    "special_request": "The customer asks for something that the assistant cannot offer.",
    "warranty": "The goods are faulty, but not newly delivered so.",
    "edit_order": "The customer wants something in an order changed.",
    "part_refund": "The customer wants some money back, and the sum is not plain.",
    "refund_status": "The customer expects a refund of which there is no record.",
    "refund_amount": "The customer questions the amount of a refund.",
    "billing_address": "The customer wants billing details changed.",
    "change_contact": "The customer wants their contact details changed.",
    "delivery_date": "The customer wants a delivery at another time.",
    "delivery_note": "The customer has an instruction for the carrier.",
    "redelivery": "A parcel was missed, is held, or was sent back.",
    "return_problem": "The customer has trouble with a return that is under way.",
    "spare_part": "The customer needs a part.",
    "invoice": "The customer wants an invoice or a receipt.",
    "unsubscribe": "The customer wants no more marketing.",
    "chase": "The customer is waiting for an answer to an earlier message.",
    "complaint": "This is a complaint.",
    "business": "This is a business enquiry.",
    "attachment": "The customer sent a file for a person to look at.",
    "unconfirmed": "A mail got only an answer that may help, and the customer has not said that it did.",
    "unanswered": "A person let go of this case, and the customer may still await an answer.",
    "shop_down": "The shop could not be reached.",
    "flow_failed": "A procedure went round in circles or met an error.",
    "guard": "The reply did not pass the guard.",
    "error": "The assistant met an error.",
    "paused": "The assistant is paused.",
    "draft": "A reply is waiting to be sent.",
}
"""Why a case goes to a person, as explained to staff."""


def to_person(situation: Situation, flow: Flow, reason: str, lead_in: str = "") -> Draft:
    """One request's part of the reply. `announced` adds what happens next."""
    advice = situation.policy.harm_advice if reason == "injury" else None
    text = lead_in or advice or situation.say("handover.why", reason=reason)
    return Draft(flow, reason, text, hand_over=True)


def announced(situation: Situation, draft: Draft) -> Draft:
    """With the promise of a reply, unless the case already waits for one."""
    policy, case = situation.policy, situation.case
    if case and case.state == "waiting" and case.reason not in ("draft", "paused"):
        return replace(draft, text=f"{draft.text} {situation.say('handover.added')}".strip())
    words = situation.say("handover.passed", hours=policy.reply_within_hours, is_open=policy.is_open(situation.at))
    promise = Promise(
        id=uuid4(),
        customer_id=situation.customer.id,
        kind="follow_up",
        text=words,
        made_by=AGENT,
        made_at=situation.at,
        due_at=policy.next_opening(situation.at) + timedelta(hours=policy.reply_within_hours),
    )
    is_supervised = situation.is_supervised(draft.flow)
    return replace(draft, text=f"{draft.text} {words}".strip(), promise=None if is_supervised else promise)


def standing(situation: Situation) -> str | None:
    """Why the case is a person's, if it is."""
    case = situation.case
    return case.reason if case and case.state == "waiting" and case.reason in STANDING else None
