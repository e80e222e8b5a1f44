"""When a model may be asked, and whether it needs to know who is asking."""

from core.agent import assess, subject
from core.agent.assess import Situation
from core.agent.draft import Draft
from core.agent.guard import reading
from core.customers import impersonal

SHORTFALLS = ("no_answer", "not_understood", "language", "needs_request", "off_topic")
SHORTEST_REQUEST = 4
"""Words. In "I need help" there is nothing for a model to find either."""


def is_allowed(situation: Situation, local: Draft) -> bool:
    """Never where the case is a person's by right, where a yes is awaited, or where something is being done."""
    case, policy = situation.case, situation.context.policy
    if situation.suspect or situation.plan.alarms or situation.offer:
        return False
    if case and (case.with_person or (case.state == "waiting" and case.reason not in assess.PASSING)):
        return False
    if {"question", *(request.procedure.name for request in situation.plan.requests)} & set(policy.always_human):
        return False
    hard = local.hand_over and local.reason not in SHORTFALLS
    return not (hard or local.action or local.code_to or local.holding)


def falls_short(situation: Situation, local: Draft) -> bool:
    """The procedures got nowhere. If they answered a part, that stands, and a person gets the rest."""
    plan = situation.plan
    if local.reason not in SHORTFALLS or local.offer or local.passages or local.order:
        return False
    if local.reason == "needs_request":
        return len(plan.text.split()) >= SHORTEST_REQUEST
    return local.reason != "off_topic" or not plan.requests[0].sure


def is_impersonal(situation: Situation) -> bool:
    """Anyone might have asked this, in these words, and be given the same answer."""
    plan, case, text = situation.plan, situation.case, reading.plain(situation.plan.text)
    if plan.readable and any(request.procedure.does != "answer" for request in plan.requests):
        return False
    if plan.order_numbers or plan.address or plan.cause or plan.angry or situation.talk.awaiting:
        return False
    if situation.message.subject or reading.says("personal", text) or subject.named(situation, plan.text):
        return False
    under_way = case is not None and any(said.case_id == case.id for said in situation.context.window)
    if under_way and reading.says("leaning", text):
        return False
    return impersonal.scrub(plan.text, impersonal.names([situation.customer.name])) == plan.text.strip()
