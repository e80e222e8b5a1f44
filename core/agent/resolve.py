"""Step 4: what to say and do, by the procedures and with no language model."""

from core.agent import answers, assess, consent, errands, handover, honour, offers, subject
from core.agent.assess import LIKELY, Situation, is_substantial
from core.agent.checkpoint import Queued, Talk
from core.agent.draft import Draft, together
from core.agent.plan import Request
from core.customers import inbox, patterns
from core.knowledge.procedures import Procedure

ABOUT_ORDERS = ("report_order", "trace_order", "report_refund", "act")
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
    main = plan.requests[0]
    if _may_be_chasing(main) and (draft := honour.promise(situation, main.procedure)):
        return draft
    return _continuation(situation, situation.talk) or _requests(situation)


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


def _may_be_chasing(request: Request) -> bool:
    procedure = request.procedure
    chasing = procedure.intent in ("order_status", "missing_order", "refund", "refund_status", "cancel_order")
    return chasing or procedure.name in ("unclear", "greeting") or not request.sure


def _continuation(situation: Situation, talk: Talk) -> Draft | None:
    """The message as an answer to the agent's last question, or as a follow-up to its last report."""
    plan, main = situation.plan, situation.plan.requests[0]
    procedure = situation.procedures.get(talk.procedure or "")
    if procedure is None or procedure.does not in ABOUT_ORDERS or situation.is_stale:
        return None
    supplied, other = errands.supplies(situation, talk), main.procedure
    if is_substantial(main) and other.name != procedure.name:
        # A bare "order 1042" looks like a status request, "it is broken" like a refund, and an address like a move.
        short = len(plan.text.split()) <= SHORT_ANSWER_WORDS and "?" not in plan.text
        looks_alike = other.does in ("report_order", "answer") or (plan.email and talk.awaiting == "email")
        if not (talk.awaiting and supplied and (short or plan.email or plan.address) and looks_alike):
            return None
    elif not supplied:
        if not talk.awaiting or other.intent == "chat" or plan.answer == "no":
            return None
        if plan.answer == "yes" and len(talk.choices) == 1:
            talk = talk.but(order_number=talk.choices[0])
    elif not talk.awaiting and is_substantial(main):
        return None  # a request of its own, though of the same kind
    return errands.run(situation, procedure, plan.text, talk)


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
    procedure, talk = request.procedure, situation.talk
    if procedure.name == "unclear" or (situation.plan.answer in ("yes", "no") and not is_substantial(request)):
        return _unclear(situation, request)
    about_order = procedure.does in ABOUT_ORDERS and not _is_for_people(situation, procedure)
    if about_order and (request.sure or _is_corroborated(situation, request, text)):
        if text != situation.plan.text and not subject.named(situation, text):
            text = situation.plan.text  # "Order 1042 is late. Can I cancel it?"
        carried = (
            Talk() if situation.is_stale else Talk(order_number=talk.order_number, lines=talk.lines, cause=talk.cause)
        )
        draft = errands.run(situation, procedure, text, carried if not subject.named(situation, text) else Talk())
        # "How do I return something?", from someone whose orders are out of sight, is also a question.
        general = not situation.context.orders and "?" in text and procedure.does == "act"
        answer = answers.from_articles(situation, request) if general else None
        return together([answer, draft], procedure) if answer else draft
    harmless = (
        procedure.intent == "chat" and request.confidence >= LIKELY and len(text.split()) <= SHORT_ANSWER_WORDS // 2
    )
    if procedure.does == "reply" and (request.sure or (harmless and not situation.plan.angry)):
        return answers.small_talk(situation, procedure)
    if answer := answers.from_articles(situation, request):
        return answer
    # The planner knows nothing of this customer's goods: "Where is the pump?" is off topic unless they bought one.
    if general := subject.in_general_terms(situation, text):
        second = situation.planner.plan(general).requests[0]
        if second.sure and second.procedure.does in ABOUT_ORDERS and not _is_for_people(situation, second.procedure):
            return errands.run(situation, second.procedure, text, Talk())
    reason = "off_topic" if procedure.name == "off_topic" else "no_answer" if procedure.does == "answer" else None
    return handover.to_person(situation, reason or "not_understood", procedure)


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
