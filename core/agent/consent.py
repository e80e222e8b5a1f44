"""The customer's reply to an offer: a yes, a no, a correction, a question or a change of subject."""

from core.agent import answers, errands, handover, offers, subject
from core.agent.assess import LIKELY, Situation, is_substantial
from core.agent.checkpoint import Offer, Talk
from core.agent.draft import Draft, together
from core.agent.plan import Request


def to_offer(situation: Situation, offer: Offer) -> Draft | None:
    """None if the customer has moved on, which lets the offer lapse."""
    plan, order = situation.plan, subject.own(situation, offer.proposal.order_number)
    procedure = situation.procedures.get(offer.procedure)
    if order is None or procedure is None:
        return None
    if procedure.name in situation.context.policy.always_human:
        return handover.to_person(situation, "always_human", procedure)
    talk, main = offers.recall(offer), plan.requests[0]
    if plan.answer == "yes" or plan.agrees_to == offer.proposal.kind:
        return _then_queued(situation, offers.accept(situation, offer, procedure, order))
    # After a no, even a guess at another action is worth an offer, since that needs its own yes.
    others = (r for r in plan.requests if is_substantial(r) or (plan.answer == "no" and _is_likely_action(r)))
    other = next((request for request in others if request.procedure.name != procedure.name), None)
    asks = "?" in plan.text and main.procedure.name != procedure.name
    if asks and order not in (subject.named(situation, plan.text) or [order]):
        return None
    if other is None and not asks and errands.supplies(situation, talk):
        corrected = errands.run(situation, procedure, plan.text, talk)
        if plan.answer != "no" or corrected.offer != offer.proposal:
            return corrected
    insists = is_substantial(main) and main.procedure.name == procedure.name  # "No, just give me the money"
    if (
        plan.answer == "no"
        and not insists
        and (other is None or (other.procedure.does == "answer" and "?" not in other.text))
    ):
        declined = Draft(procedure, "answered", "declined", situation.say("chat.declined"), order)
        return _then_queued(situation, declined)
    if other and other.procedure.does == "act":
        return errands.run(situation, other.procedure, plan.text, talk.but(procedure=None))
    if other and (other.procedure.does != "answer" or plan.answer == "no"):
        return None
    # A question, a hesitation or a "yes, but" is not a yes. It is answered if it can be, and the offer is made again.
    asked = other or (main if "?" in plan.text else None)
    again = offers.make(situation, procedure, order, talk).but(talk=talk.but(queued=situation.talk.queued))
    if asked:
        return together([answers.from_articles(situation, asked) or handover.to_person(situation, "no_answer"), again])
    if plan.answer == "qualified" or situation.talk.misses:
        return handover.to_person(situation, "not_understood", procedure).but(order=order, suggestion=offer.proposal)
    return again.but(text=f"{situation.say('chat.need_yes')} {again.text}", talk=again.talk.but(misses=1))


def _then_queued(situation: Situation, done: Draft) -> Draft:
    """Take up the second request of an earlier message, now that the first is settled."""
    queued = situation.talk.queued
    if queued is None or done.offer or queued.procedure not in situation.procedures:
        return done
    talk = Talk(cause=queued.cause, address=queued.address, request=queued.text)
    if order := next(iter(subject.in_text(queued.text, situation.context.orders)), done.order):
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
