"""Step 4: what to say and do, by the procedures and with no language model."""

from core.agent import answers, assess, consent, errands, handover, honour, offers, reports, subject
from core.agent.assess import LIKELY, Situation, is_substantial
from core.agent.checkpoint import Queued, Talk
from core.agent.draft import Draft, together
from core.conversations import inbox
from core.memory import patterns
from core.nlu import concerns
from core.nlu.plan import Plan, Request
from core.nlu.procedures import Procedure

ABOUT_ORDERS = ("report_order", "trace_order", "report_refund", "act")
CHASING = ("order_status", "missing_order", "refund", "refund_status", "unclear", "greeting")
SHORT_ANSWER_WORDS = 8
"""A longer reply to a question may well be a new request."""


def needs_orders(situation: Situation) -> bool:
    plan = situation.plan
    in_hand = situation.talk.awaiting or situation.offer or situation.context.promises
    return bool(in_hand or plan.order_numbers or any(r.procedure.does in ABOUT_ORDERS for r in plan.requests))


def resolve(situation: Situation) -> Draft:
    plan, offer = situation.plan, situation.offer
    if len(plan.text) > inbox.MAX_TEXT:
        return handover.to_person(situation, "too_long")
    if reason := assess.reason_to_stop(situation):
        return _escalation(situation, reason)
    if not any(message.text.strip() or message.subject for message in situation.batch):
        return _file_only(situation)
    if offer and (draft := consent.to_offer(situation, offer)):
        return draft
    return (
        _second_thoughts(situation)
        or _promised(situation)
        or _continuation(situation, situation.talk)
        or _requests(situation)
    )


def _escalation(situation: Situation, reason: str, procedure: Procedure | None = None) -> Draft:
    """An escalation carries its proposal: a promised refund as a ledger row, any other as advice to the team."""
    main = situation.plan.requests[0]
    procedure = procedure or main.procedure
    lead_in = answers.own_words(situation, procedure) if procedure.does == "hand_over" else ""
    draft = handover.to_person(situation, reason, procedure, lead_in)
    if reason in ("injection", "language", "off_topic", "privacy"):
        return draft
    owed = honour.promise(situation, procedure)
    if owed and owed.action:
        text = f"{owed.text}\n\n{draft.text}"
        outcome = "proposed" if reason == "fury" else "escalated"
        return draft.but(outcome=outcome, text=text, action=owed.action, order=owed.order, memory=owed.memory)
    request = next((r for r in situation.plan.requests if r.sure and r.procedure.does in ABOUT_ORDERS), None)
    if request and situation.customer.email:
        unsaid = errands.run(situation, request.procedure, situation.plan.text, Talk())
        return draft.but(order=unsaid.order, suggestion=unsaid.offer)
    return draft


def _file_only(situation: Situation) -> Draft:
    """A photo in the middle of a request leaves the agent's question open. Any other file is for a person."""
    talk = offers.recall(situation.offer) if situation.offer else situation.talk
    procedure = situation.procedures.get(talk.procedure or "")
    if procedure is None or procedure.does not in ABOUT_ORDERS or not (situation.offer or talk.awaiting):
        return handover.to_person(situation, "attachment", situation.procedures["unclear"])
    again = errands.run(situation, procedure, "", talk)
    return again.but(text=f"{situation.say('chat.got_file')} {again.text}")


def _second_thoughts(situation: Situation) -> Draft | None:
    """Only a person can stop what is already in the ledger."""
    plan = situation.plan
    for action in situation.context.actions:
        if action.state != "proposed" and not action.under_way:
            continue
        is_regretted = action.kind in plan.ruled_out and action.order_number == situation.talk.order_number
        if is_regretted or (action.cause == "missing" and plan.says("turned_up")):
            handed = handover.to_person(situation, "withdrawn", situation.procedures[action.kind])
            return handed.but(order=subject.own(situation, action.order_number))
    return None


def _promised(situation: Situation) -> Draft | None:
    """What is owed comes first, and the message's other questions are answered with it."""
    main = situation.plan.requests[0]
    owed = (
        honour.promise(situation, main.procedure) if situation.context.promises and _may_be_chasing(situation) else None
    )
    if owed is None:
        return None
    questions = (r for r in situation.plan.requests[1:] if r.sure and r.procedure.does == "answer")
    drafts = [answer for request in questions if (answer := answers.from_articles(situation, request))]
    if main.sure and main.procedure.does == "report_order" and not subject.named(situation, main.text):
        coming = [o for o in situation.context.orders if o.status in ("paid", "shipped") and o != owed.order]
        drafts += [Draft(main.procedure, "answered", "order_facts", reports.status(situation, o)) for o in coming[:2]]
    return owed.but(
        text="\n\n".join([owed.text, *(draft.text for draft in drafts)]),
        passages=tuple(passage for draft in drafts for passage in draft.passages),
        procedure=owed.procedure if main.sure else situation.procedures["refund_status"],
    )


def _may_be_chasing(situation: Situation) -> bool:
    plan, main = situation.plan, situation.plan.requests[0]
    if "refund" in plan.ruled_out or (plan.says("turned_up") and not plan.says("chasing")):
        return False
    if main.procedure.name == "cancel_order":
        return not any(order.status == "paid" for order in situation.context.orders)
    if main.procedure.does == "answer" and plan.says("chasing"):
        return True
    return not main.sure or main.procedure.name in CHASING


def _continuation(situation: Situation, talk: Talk) -> Draft | None:
    """The message as an answer to the agent's last question, or as a follow-up to its last report."""
    plan = situation.plan
    procedure = situation.procedures.get(talk.procedure or "")
    if procedure is None or procedure.does not in ABOUT_ORDERS or situation.is_stale:
        return None
    if not _continues(plan, talk, errands.supplies(situation, talk)):
        return None
    if plan.answer == "yes" and len(talk.choices) == 1:
        talk = talk.but(order_number=talk.choices[0])
    return errands.run(situation, procedure, plan.text, talk)


def _continues(plan: Plan, talk: Talk, supplied: bool) -> bool:
    main = plan.requests[0]
    if is_substantial(main) and main.procedure.name != talk.procedure:
        return bool(talk.awaiting) and supplied and _only_looks_new(plan, talk)
    if supplied:
        return bool(talk.awaiting) or not is_substantial(main)  # else a request of its own, though of the same kind
    is_aside = main.procedure.intent == "chat" and plan.answer != "yes"
    return bool(talk.awaiting) and not is_aside and plan.answer != "no"


def _only_looks_new(plan: Plan, talk: Talk) -> bool:
    """A bare "order 1042" looks like a status request, and an email address like a question about an account."""
    is_short = len(plan.text.split()) <= SHORT_ANSWER_WORDS and "?" not in plan.text
    looks_alike = plan.requests[0].procedure.does in ("report_order", "answer")
    was_asked_for = plan.email and talk.awaiting == "email"
    return bool(was_asked_for or (looks_alike and (is_short or plan.email or plan.address)))


def _requests(situation: Situation) -> Draft:
    plan = situation.plan
    main, *others = plan.requests
    requests = [main]
    for request in filter(is_substantial, others):
        # Two questions get two answers. Two damaged items are one refund.
        if request.procedure.does == "answer" or all(request.procedure != r.procedure for r in requests):
            requests.append(request)
    if stop := next((r for r in requests if r.sure and _is_for_people(situation, r.procedure)), None):
        reason = stop.procedure.name if stop.procedure.name in assess.REASONS else "always_human"
        return _escalation(situation, reason, stop.procedure)
    if len(requests) == 1:
        return _request(situation, main, plan.text)
    handled = [(request, _request(situation, request, request.text)) for request in requests]
    if replaced := next((draft.order for _, draft in handled if draft.reason == "replacement"), None):
        handled = [(r, draft) for r, draft in handled if not (draft.offer and draft.order == replaced)]
    # "It arrived cracked. Could I have a refund?" has no question left over once the refund is offered.
    offered = {draft.procedure.name for _, draft in handled if draft.offer}
    drafts = [d for r, d in handled if d.reason != "no_answer" or offered.isdisjoint(name for name, _ in r.rivals)]
    asking = [(request, draft) for request, draft in handled if draft.outcome == "asked"]
    if len(asking) > 1:  # one question at a time, or a yes would be ambiguous
        (_, first), (second, _) = asking[:2]
        queued = Queued(procedure=second.procedure.name, text=second.text, cause=plan.cause, address=plan.address)
        first = first.but(talk=first.talk.but(queued=queued if second.procedure.does == "act" else None))
        drafts = [draft for draft in drafts if draft.outcome != "asked"] + [first]
    return together(drafts, main.procedure)


def _is_for_people(situation: Situation, procedure: Procedure) -> bool:
    hands_over = procedure.does == "hand_over" and procedure.name != "off_topic"
    return hands_over or procedure.name in situation.context.policy.always_human


def _request(situation: Situation, request: Request, text: str) -> Draft:
    plan, procedure = situation.plan, request.procedure
    if not _is_errand(situation, procedure) and _wants_faulty_goods_replaced(situation, text):
        return errands.run(situation, situation.procedures["refund"], text, Talk())
    if procedure.name == "unclear" or (plan.answer in ("yes", "no") and not is_substantial(request)):
        return _unclear(situation, request)
    if _is_errand(situation, procedure) and (request.sure or _is_corroborated(situation, request, text)):
        return _errand(situation, request, text)
    if procedure.does == "reply" and (request.sure or _is_pleasantry(plan, request, text)):
        return answers.small_talk(situation, procedure)
    if answer := answers.from_articles(situation, request) or _about_own_goods(situation, text):
        return answer
    reason = "off_topic" if procedure.name == "off_topic" else "no_answer" if procedure.does == "answer" else None
    return handover.to_person(situation, reason or "not_understood", procedure)


def _is_errand(situation: Situation, procedure: Procedure) -> bool:
    return procedure.does in ABOUT_ORDERS and not _is_for_people(situation, procedure)


def _wants_faulty_goods_replaced(situation: Situation, text: str) -> bool:
    is_faulty = situation.plan.cause in ("damaged", "wrong", "missing") and concerns.wants_other_goods(text)
    return is_faulty and bool(situation.context.orders) and _is_errand(situation, situation.procedures["refund"])


def _is_pleasantry(plan: Plan, request: Request, text: str) -> bool:
    is_brief = len(text.split()) <= SHORT_ANSWER_WORDS // 2
    return request.procedure.intent == "chat" and request.confidence >= LIKELY and is_brief and not plan.angry


def _errand(situation: Situation, request: Request, text: str) -> Draft:
    procedure, talk = request.procedure, situation.talk
    if not subject.named(situation, text):
        text = situation.plan.text  # "Order 1042 is late. Can I cancel it?"
    carried = Talk(order_number=talk.order_number, lines=talk.lines, cause=talk.cause)
    is_fresh = situation.is_stale or subject.named(situation, text)
    draft = errands.run(situation, procedure, text, Talk() if is_fresh else carried)
    # "How do I return something?", from someone whose orders are out of sight, is also a question.
    is_general = not situation.context.orders and procedure.does == "act"
    if is_general and ("?" in text or situation.plan.says("enquiry")):
        answer = answers.from_articles(situation, request)
        return together([answer, draft], procedure) if answer else draft
    is_follow_up = not is_fresh and talk.order_number and draft.reason == "order_facts"
    return _with_next_steps(situation, request, draft) if is_follow_up and situation.plan.says("enquiry") else draft


def _with_next_steps(situation: Situation, request: Request, facts: Draft) -> Draft:
    """Someone who has just been told the facts and asks "How long will it take?" needs more than the facts again."""
    number = facts.order.number if facts.order else None
    kinds = (action.kind for action in situation.context.actions if action.order_number == number and action.stands)
    is_coming = facts.order and facts.order.status in ("paid", "shipped")
    topic = next(kinds, "delivery time" if is_coming else None)
    answer = answers.on_topic(situation, request, topic) if topic else None
    return facts.but(text=f"{facts.text}\n\n{answer.text}", passages=answer.passages) if answer else facts


def _about_own_goods(situation: Situation, text: str) -> Draft | None:
    """The planner knows nothing of this customer's goods: "Where is the pump?" is off topic unless they bought one."""
    general = subject.in_general_terms(situation, text)
    request = situation.planner.plan(general).requests[0] if general else None
    if request is None or not request.sure:
        return None
    if _is_errand(situation, request.procedure):
        return errands.run(situation, request.procedure, text, Talk())
    is_about_policy = request.procedure.does == "answer" and concerns.is_hypothetical(text)
    return answers.on_topic(situation, request, f"{request.rivals[0][0]} policy") if is_about_policy else None


def _is_corroborated(situation: Situation, request: Request, text: str) -> bool:
    """An unsure guess is followed if an order is named, or the cases most like this were settled by that procedure."""
    in_hand = subject.unknown_number(situation, text) or (situation.talk.order_number and not situation.is_stale)
    if subject.named(situation, text) or (in_hand and request.confidence >= LIKELY):
        return True
    similar = patterns.similar(situation.db, request.vector, situation.library.embedder.name)
    return patterns.usual(similar) == request.procedure.name


def _unclear(situation: Situation, request: Request) -> Draft:
    plan, talk, procedure = situation.plan, situation.talk, situation.procedures["unclear"]
    if plan.answer in ("yes", "no") and situation.case:
        text = situation.say("chat.offer_elsewhere" if situation.checkpoint.offers else "chat.noted")
        return Draft(situation.procedures["thanks"], "answered", "noted", text, talk=talk)
    if subject.named(situation, plan.text) or subject.unknown_number(situation, plan.text):
        name = "refund" if plan.cause in ("damaged", "wrong") else "order_status"
        return errands.run(situation, situation.procedures[name], plan.text, Talk())
    if talk.awaiting == "request":
        return handover.to_person(situation, "not_understood", procedure)
    text = answers.own_words(situation, procedure)
    return Draft(procedure, "asked", "needs_request", text, talk=Talk(awaiting="request"))
