"""The customer's reply to an offer: a yes, a no, a correction, a question or a change of subject."""

import re

from core.agent import answers, errands, handover, offers, subject
from core.agent.assess import LIKELY, Situation, is_substantial
from core.agent.checkpoint import Offer, Talk
from core.agent.draft import Draft, together
from core.nlu import concerns, mentions
from core.nlu.plan import Plan, Request
from core.nlu.procedures import Procedure
from core.shops.orders import Order

_ONLY_OK = re.compile(r"(?:(?:ok|okay|alright|all right|oh|great|thanks|thank you|thx|cheers) ?)+")


def to_offer(situation: Situation, offer: Offer) -> Draft | None:
    """None if the customer has moved on, which lets the offer lapse."""
    plan, order = situation.plan, subject.own(situation, offer.proposal.order_number)
    procedure = situation.procedures.get(offer.procedure)
    if order is None or procedure is None:
        return None
    if procedure.name in situation.context.policy.always_human:
        return handover.to_person(situation, "always_human", procedure)
    if _is_yes(situation, offer, order):
        return _then_queued(situation, offers.accept(situation, offer, procedure, order))
    talk, other = offers.recall(offer), _other_request(plan, procedure)
    asks = "?" in plan.text and plan.requests[0].procedure.name != procedure.name
    if asks and order not in (subject.named(situation, plan.text) or [order]):
        return None
    if offer.proposal.kind in ("refund", "return") and concerns.wants_other_goods(plan.text):
        return errands.run(situation, procedure, plan.text, talk)
    if offer.proposal.cause == "missing" and plan.says("turned_up") and plan.cause not in ("damaged", "wrong"):
        return _decline(situation, procedure, order, Talk())
    if _asks_how_it_goes(plan, other):
        return _ask_again(situation, offer, procedure, order, plan.requests[0])
    if other is None and not asks and errands.supplies(situation, talk):
        corrected = errands.run(situation, procedure, plan.text, talk)
        if corrected.offer != offer.proposal:
            return corrected
    if _is_no(plan, procedure, other):
        return _decline(situation, procedure, order, talk)
    if other and other.procedure.does == "act":
        lines = () if subject.named(situation, plan.text) else talk.lines
        return errands.run(situation, other.procedure, plan.text, talk.but(procedure=None, lines=lines))
    if other and (other.procedure.does != "answer" or plan.answer == "no"):
        return None
    question = other if other and plan.answer != "qualified" else None
    if "?" in plan.text:
        question = other or plan.requests[0]
    return _ask_again(situation, offer, procedure, order, question)


def _is_yes(situation: Situation, offer: Offer, order: Order) -> bool:
    """A yes may repeat the offer's own action, goods, amount and order number, and nothing else."""
    plan, proposal = situation.plan, offer.proposal
    if situation.talk.request and _ONLY_OK.fullmatch(plan.spoken):
        return False  # it may only acknowledge the answer that came with the offer
    if plan.answer != "qualified" or plan.agrees_to == proposal.kind:
        return plan.answer in ("yes", "qualified")
    if proposal.lines and subject.lines(order, plan.text, offers.recall(offer)) != proposal.lines:
        return False
    names = [word for line in proposal.lines for word in re.findall(r"\w{3,}", order.items[line.item].name)]
    facts = [rf"(?:order )?(?:number )?#?{re.escape(order.number)}", *(rf"{name}(?:e?s)?" for name in names)]
    if proposal.amount:
        figures = "|".join(re.escape(f"{figure:f}") for figure in (proposal.amount, proposal.amount.normalize()))
        facts.append(rf"[$€£]?(?:{figures})(?: dollars| euros| pounds)?")
    fact = rf"(?:{'|'.join(facts)})(?![\w%]|[.,]\d)"
    bare = re.sub(rf"(?<![\w.])(?:(?:the|my) )?{fact}(?: {fact})*", "it", plan.text, flags=re.I)
    return situation.planner.agrees(bare, proposal.kind)


def _is_no(plan: Plan, procedure: Procedure, other: Request | None) -> bool:
    main = plan.requests[0]
    is_same = is_substantial(main) and main.procedure.name == procedure.name
    insists = is_same and (procedure.action != "refund" or plan.says("money"))  # "No, just give me the money"
    only_explains = other is None or (other.procedure.does == "answer" and "?" not in other.text)
    return plan.answer == "no" and only_explains and not insists


def _other_request(plan: Plan, procedure: Procedure) -> Request | None:
    """After a no, even a guess at another action is worth an offer, since that needs its own yes."""
    others = (r for r in plan.requests if is_substantial(r) or (plan.answer == "no" and _is_likely_action(r)))
    return next((request for request in others if request.procedure.name != procedure.name), None)


def _asks_how_it_goes(plan: Plan, other: Request | None) -> bool:
    """ "Do I need to send it back?" is about the offer, though it looks like a request for a return."""
    elsewhere = other and other.procedure.does not in ("act", "report_refund", "answer")
    if elsewhere and plan.requests[0].procedure.does == "report_order":
        elsewhere = "how long" not in plan.spoken  # of the offer, where "Where is it?" is of the parcel
    return plan.answer != "no" and not elsewhere and not plan.cause and plan.says("enquiry")


def _decline(situation: Situation, procedure: Procedure, order: Order, talk: Talk) -> Draft:
    """What was settled is kept, in case the customer thinks again."""
    text, kept = situation.say("chat.declined"), talk.but(procedure=None, address=None)
    return _then_queued(situation, Draft(procedure, "answered", "declined", text, order, talk=kept))


def _ask_again(
    situation: Situation, offer: Offer, procedure: Procedure, order: Order, question: Request | None
) -> Draft:
    """A question, a hesitation or a "yes, but" is not a yes."""
    talk = offers.recall(offer).but(queued=situation.talk.queued)
    again = offers.make(situation, procedure, order, talk).but(talk=talk)
    if question:
        is_general = question.sure and question.procedure.does == "answer"
        answer = answers.from_articles(situation, question) if is_general else None
        answer = answer or answers.on_topic(situation, question, _topic(situation.plan, offer))
        again = again.but(talk=talk.but(request=question.text[:1000]))
        return together([answer or handover.to_person(situation, "no_answer"), again])
    has_terms = situation.plan.answer == "qualified" and situation.plan.says("terms")
    if has_terms or situation.talk.misses:
        reason = "special_request" if has_terms else "not_understood"
        return handover.to_person(situation, reason, procedure).but(order=order, suggestion=offer.proposal)
    return again.but(text=f"{situation.say('chat.need_yes')} {again.text}", talk=talk.but(misses=1))


def _topic(plan: Plan, offer: Offer) -> str:
    """A question during a claim for damage is about the claim, unless it is about the wait for the money."""
    is_timing = plan.spoken.startswith("when") or "how long" in plan.spoken
    return "damaged item" if offer.proposal.cause == "damaged" and not is_timing else offer.proposal.kind


def _then_queued(situation: Situation, done: Draft) -> Draft:
    """Take up the second request of an earlier message, now that the first is settled."""
    queued = situation.talk.queued
    if queued is None or done.offer or queued.procedure not in situation.procedures:
        return done
    talk = Talk(cause=queued.cause, address=queued.address, request=queued.text)
    if order := next(iter(mentions.orders_in(queued.text, situation.context.orders)), done.order):
        talk = talk.but(order_number=order.number)
    following = errands.run(situation, situation.procedures[queued.procedure], queued.text, talk)
    return done.but(
        text=f"{done.text}\n\n{following.text}",
        offer=following.offer,
        offer_procedure=following.offer_procedure or following.procedure.name,
        talk=following.talk,
        hand_over=following.hand_over,
        promise=following.promise,
    )


def _is_likely_action(request: Request) -> bool:
    return request.procedure.does == "act" and request.confidence >= LIKELY
