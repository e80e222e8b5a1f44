"""Requests about an order: find out what is missing by asking, then report or offer."""

from collections.abc import Callable

from core.agent import handover, identify, offers, reports, subject
from core.agent.assess import Situation
from core.agent.checkpoint import Queued, Talk
from core.agent.draft import Draft, together
from core.nlu import concerns, mentions
from core.nlu.procedures import Procedure
from core.shops import amounts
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
    if not unknown and subject.means_each(situation, text, talk, found):
        return _each(situation, procedure, found, text, talk)
    stranger = None if talk.order_number or talk.choices else subject.never_bought(situation, text)
    if unknown or stranger or len(found) != 1:
        question = _ask_order(situation, procedure, text, talk, found, unknown)
        if stranger and not unknown:
            return question.but(text=f"{situation.say('order.not_bought')} {question.text}")
        return question
    return _on_order(situation, procedure, found[0], text, talk)


def _each(situation: Situation, procedure: Procedure, orders: list[Order], text: str, talk: Talk) -> Draft:
    """Reports come together. Actions take turns, since a yes must be to one thing."""
    if procedure.does != "act":
        return together([reports.of_order(situation, procedure, order, Talk()) for order in orders])
    first, second = orders[:2]
    draft = _on_order(situation, procedure, first, text, talk)
    if draft.outcome != "asked":
        return together([draft, _on_order(situation, procedure, second, text, talk)])
    words = f"#{second.number.lstrip('#')}: {talk.request or text[:1000]}".replace(first.number, "")
    queued = Queued(procedure=procedure.name, text=words, cause=talk.cause, address=talk.address)
    return draft.but(talk=draft.talk.but(queued=queued))


def _on_order(situation: Situation, procedure: Procedure, order: Order, text: str, talk: Talk) -> Draft:
    # The items and the remedy may have been named before the order was.
    request = talk.request
    lines = subject.lines(order, text, talk) or (subject.lines(order, request, talk.but(lines=())) if request else ())
    talk = talk.but(order_number=order.number, lines=lines, choices=(), request="")
    if procedure.does == "report_refund":
        if not _is_new_claim(situation, order):
            return reports.of_refund(situation, procedure, order, talk)
        procedure = situation.procedures["refund"]
    if procedure.action == "cancel_order" and order.status == "paid" and _is_part(order, talk, f"{request} {text}"):
        lead_in = situation.say("cancel.part", order=order)
        return handover.to_person(situation, "special_request", procedure, lead_in).but(order=order)
    if (
        procedure.action == "cancel_order"
        and order.status == "delivered"
        and "cancel" not in f"{request} {text}".lower()
    ):
        procedure = situation.procedures["return"]  # "I ordered it by mistake", once it has come
    if procedure.name in situation.context.policy.always_human or procedure.does == "hand_over":
        return handover.to_person(situation, "always_human", procedure).but(order=order)
    if procedure.does == "act":
        draft = _act(situation, procedure, order, talk)
    else:
        draft = _trace(situation, procedure, order, talk, missing=procedure.does == "trace_order")
    if draft.outcome == "asked" and concerns.wants_other_goods(f"{request} {text}"):
        return _other_goods(situation, order, draft)
    return draft


def _is_new_claim(situation: Situation, order: Order) -> bool:
    """What sounds like chasing a refund asks for one, if there is none to chase."""
    plan = situation.plan
    is_owed = plan.says("money_back") or reports.is_lost(situation, order)
    return is_owed and not plan.claims_promise and not reports.news(situation, order)


def _is_part(order: Order, talk: Talk, text: str) -> bool:
    """Only a whole order can be cancelled. "The kettle order" names a whole one by an item."""
    fewer = 0 < len(talk.lines) < len(order.items) or any(
        mention.quantity and mention.quantity < order.items[mention.item].quantity
        for mention in mentions.items(text, [order])
    )
    return fewer and (mentions.says("part", text) or "order" not in text.lower())


def _other_goods(situation: Situation, order: Order, draft: Draft) -> Draft:
    """The agent sends no goods. A person replaces what is faulty or lost, and an exchange is a return."""
    if draft.talk.cause in ("damaged", "wrong", "missing"):
        handed = handover.to_person(situation, "replacement", draft.procedure)
        talk = Talk(order_number=order.number, lines=draft.talk.lines, cause=draft.talk.cause)
        return handed.but(order=order, suggestion=draft.offer, talk=talk)
    if draft.offer and draft.offer.kind in ("refund", "return"):
        returning = situation.procedures["return"]
        if returning.does == "act":
            return offers.make(situation, returning, order, draft.talk, situation.say("return.exchange"))
    return handover.to_person(situation, "special_request", draft.procedure).but(order=order)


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
    lost = lost and (missing or not situation.plan.says("turned_up")) and "refund" not in situation.plan.ruled_out
    refunding = any(action.amount for action in amounts.on_order(order, actions)) or not amounts.left(order, actions)
    if lost and not (refunding and not (missing and talk.lines and amounts.left(order, actions))):
        lead_in = f"{reports.status(situation, order)} {situation.say('order.lost', order=order)}"
        talk = talk.but(cause="missing", lines=talk.lines if order.status == "delivered" else ())
        if talk.lines and talk.lines != amounts.whole(order):
            lead_in = situation.say("order.incomplete")
        draft = offers.make(situation, situation.procedures["refund"], order, talk, lead_in)
        return draft.but(procedure=procedure, offer_procedure="refund", apologises=True)
    if order.status == "paid" and (situation.at - order.placed_at).days >= policy.lost_after_days:
        return handover.to_person(situation, "cannot_act", procedure, reports.status(situation, order)).but(order=order)
    patience = situation.say("order.not_yet_lost", days=policy.lost_after_days)
    return reports.of_order(
        situation, procedure, order, talk, patience if missing and order.status == "shipped" else ""
    )


def _act(situation: Situation, procedure: Procedure, order: Order, talk: Talk) -> Draft:
    if procedure.action == "refund" and talk.cause is None:
        talk = subject.earlier_fault(situation, order, talk)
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
    if (
        "items" in procedure.ask_for
        and procedure.action == "refund"
        and faulty
        and _needs_count(situation, order, talk)
    ):
        question = situation.say("refund.which_items", order=order)
        return _ask(situation, procedure, talk, "items", question).but(apologises=True)
    lead_in = situation.say("refund.sorry", cause=talk.cause) if faulty and situation.plan.cause else ""
    if situation.plan.claims_promise and procedure.action == "refund":
        lead_in = situation.say("promise.not_on_record")
    return offers.make(situation, procedure, order, talk, lead_in).but(apologises=faulty)


def _needs_count(situation: Situation, order: Order, talk: Talk) -> bool:
    """ "Some of the plates" is not all of them."""
    if not talk.lines:
        return sum(item.quantity for item in order.items) > 1
    text = situation.plan.text
    is_uncounted = any(not m.quantity and order.items[m.item].quantity > 1 for m in mentions.items(text, [order]))
    return is_uncounted and mentions.says("vague", text)


def supplies(situation: Situation, talk: Talk) -> bool:
    """The message gives something that the request in hand can use."""
    plan, text = situation.plan, situation.plan.text
    if talk.awaiting in ("email", "code"):
        return bool(plan.email or plan.code)
    if talk.awaiting == "address" and plan.address:
        return True
    pointed = mentions.position(text) is not None or mentions.latest(text) or mentions.says("earliest", text)
    counted = mentions.quantity(text) is not None or mentions.everything(text)
    return bool(
        plan.order_numbers
        or plan.cause
        or (plan.address and talk.address)
        or (pointed and talk.awaiting)
        or (counted and talk.order_number)
        or (talk.choices and mentions.everything(text))
        or (talk.order_number and mentions.says("other_one", text))
        or subject.named(situation, text)
    )
