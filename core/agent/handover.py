"""Giving a case to a person. The wording follows from the hand-over, so none is announced that did not happen."""

from datetime import timedelta
from uuid import uuid4

from core.agent.assess import Situation
from core.agent.draft import Draft
from core.conversations.promises import Promise
from core.nlu.procedures import Procedure
from core.shops.actions import AGENT


def silence(situation: Situation) -> Draft | None:
    """The agent says nothing while a person has the case, or while it is paused."""
    procedure = situation.plan.requests[0].procedure
    if situation.case and situation.case.with_person:
        return Draft(procedure, "ignored", "with_person")
    if situation.context.policy.paused:
        return Draft(procedure, "escalated", "paused", hand_over=True)
    return None


def to_person(situation: Situation, reason: str, procedure: Procedure | None = None, lead_in: str = "") -> Draft:
    procedure = procedure or situation.plan.requests[0].procedure
    draft = Draft(procedure, "escalated", reason, hand_over=True)
    policy, case = situation.context.policy, situation.case
    if case and case.state == "waiting" and case.reason not in ("draft", "paused"):
        lead_in = lead_in or ("" if case.reason == reason else situation.say("handover.why", reason=reason))
        return draft.but(text=f"{lead_in} {situation.say('handover.added')}".strip())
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
    text = f"{lead_in or situation.say('handover.why', reason=reason)} {words}".strip()
    return draft.but(text=text, promise=None if situation.is_supervised(procedure) else promise)


def holding(situation: Situation) -> Draft:
    procedure = situation.plan.requests[0].procedure
    return Draft(procedure, "answered", "shop_down", situation.say("handover.holding"), holding=True)
