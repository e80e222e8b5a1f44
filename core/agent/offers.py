"""Actions need consent: the agent says what it will do, and enters it in the ledger only on a clear yes."""

from collections.abc import Callable
from decimal import Decimal

from core.actions import autonomy, ledger
from core.actions.autonomy import Standing
from core.agent import reports
from core.agent.assess import Situation
from core.agent.checkpoint import Offer, Talk
from core.agent.draft import Draft
from core.nlu.procedures import Procedure
from core.shops import amounts
from core.shops.actions import Action, Line, Proposal
from core.shops.orders import Order

_HOLDS: dict[str, Callable[[Situation, Order], bool]] = {
    "not_cancelled": lambda situation, order: order.status != "cancelled",
    "not_shipped": lambda situation, order: order.status not in ("shipped", "delivered"),
    "delivered": lambda situation, order: reports.may_have_arrived(situation, order),
    "money_left": lambda situation, order: amounts.left(order, situation.context.actions) > 0,
    "in_return_window": lambda situation, order: (
        not autonomy.is_outside_window(order, situation.context.policy.return_days, situation.at)
    ),
}


def unmet(situation: Situation, procedure: Procedure, order: Order) -> str | None:
    """The first of the procedure's preconditions that does not hold."""
    return next((name for name in procedure.requires if not _HOLDS[name](situation, order)), None)


def make(situation: Situation, procedure: Procedure, order: Order, talk: Talk, lead_in: str = "") -> Draft:
    """Offer the procedure's action on what `talk` has settled, or say why there is nothing to offer."""
    proposal = _proposal(situation, procedure, order, talk)
    if isinstance(proposal, str):
        return reports.told(situation, procedure, order, talk, proposal)
    if unmet(situation, procedure, order) == "in_return_window":
        policy = situation.context.policy
        lead_in = situation.say("return.late", order=order, days=policy.return_days, zone=policy.time_zone)
    verdict = autonomy.verdict(proposal, _standing(situation, procedure, order))
    template = procedure.template or f"{proposal.kind}.offer"
    text = situation.say(template, order=order, proposal=proposal, direct=verdict.ceiling == "act")
    if verdict.rule == "not_damaged" and talk.cause is None and order.status == "delivered":
        text = f"{situation.say('refund.tell_cause')} {text}"
    talk = talk.but(procedure=procedure.name, awaiting=None, order_number=order.number, lines=proposal.lines, misses=0)
    return Draft(procedure, "asked", "needs_consent", f"{lead_in} {text}".strip(), order, offer=proposal, talk=talk)


def accept(situation: Situation, offer: Offer, procedure: Procedure, order: Order) -> Draft:
    """Take or propose exactly what was offered. If the facts have moved since, the customer is asked again."""
    offered = offer.proposal
    talk = recall(offer)
    if _proposal(situation, procedure, order, talk) != offered:
        return make(situation, procedure, order, talk, situation.say("chat.changed"))
    supervised = situation.is_supervised(procedure)
    standing = ledger.standing(
        situation.db, situation.customer, order, suspect=situation.suspect, supervised=supervised
    )
    verdict = autonomy.verdict(offered, standing)
    action = ledger.entry(offered, verdict, situation.customer.id, None)
    acts = verdict.ceiling == "act"
    text = situation.say("progress.started" if acts else "progress.asked", order=order, action=action)
    talk = Talk(order_number=order.number)
    return Draft(procedure, "acted" if acts else "proposed", verdict.rule, text, order, action=action, talk=talk)


def recall(offer: Offer) -> Talk:
    proposal = offer.proposal
    return Talk(
        procedure=offer.procedure,
        order_number=proposal.order_number,
        lines=proposal.lines,
        cause=None if proposal.cause == "other" else proposal.cause,
        address=proposal.address,
    )


def obstacle(situation: Situation, procedure: Procedure, order: Order) -> str | None:
    """Why the action cannot be done to this order at all, in the customer's words."""
    failed = unmet(situation, procedure, order)
    if failed == "money_left" or (procedure.action == "return" and not _HOLDS["money_left"](situation, order)):
        return f"{reports.news(situation, order)} {situation.say('refund.nothing_left')}".strip()
    if failed in (None, "in_return_window"):  # a person may still allow a late return
        return None
    if order.status == "delivered" and procedure.action == "cancel_order":
        return f"{reports.status(situation, order)} {situation.say('cancel.delivered')}"
    advice = "" if order.status == "cancelled" else situation.say("order.too_soon_or_late", kind=procedure.action)
    return f"{reports.status(situation, order)} {advice}".strip()


def _proposal(situation: Situation, procedure: Procedure, order: Order, talk: Talk) -> Proposal | str:
    """The proposal, or the sentence that stands in its place."""
    assert procedure.action
    kind, actions = procedure.action, situation.context.actions
    if words := obstacle(situation, procedure, order):
        return words
    lines = () if kind == "change_address" else amounts.whole(order)
    lines = (talk.lines or lines) if "items" in procedure.ask_for else lines
    if duplicate := _duplicate(kind, order, lines, talk, actions):
        return reports.progress(situation, order, duplicate)
    pays = kind in ("refund", "cancel_order")
    amount = min(amounts.worth(order, lines), amounts.left(order, actions)) if pays else None
    if kind == "refund" and not amount:
        return situation.say("refund.nothing_left")
    return Proposal(
        kind=kind,
        order_number=order.number,
        amount=amount or None,
        currency=order.currency,
        lines=lines,
        cause=talk.cause or "other",
        address=talk.address if kind == "change_address" else None,
    )


def _duplicate(
    kind: str, order: Order, lines: tuple[Line, ...], talk: Talk, known: tuple[Action, ...]
) -> Action | None:
    """An action that already is what the customer asks for. A claim on further units is new, and goes to a person."""
    same = [action for action in amounts.on_order(order, known) if action.kind == kind]
    if kind == "change_address":
        return next((action for action in same if action.address == talk.address), None)
    if kind == "refund":
        same += [action for action in amounts.on_order(order, known) if action.kind == "cancel_order"]
    claims = amounts.claims(order, lines, same)
    if waiting := next((action for action in claims if action.state == "proposed"), None):
        return waiting
    held = [line for action in claims for line in action.lines]
    spent = all(
        sum(h.quantity for h in held if h.item == line.item) >= order.items[line.item].quantity for line in lines
    )
    paid_in_full = kind != "refund" or amounts.total(claims) >= amounts.worth(order, lines)
    return claims[0] if claims and spent and paid_in_full else None


def _standing(situation: Situation, procedure: Procedure, order: Order) -> Standing:
    """Near enough to word an offer, with no further read. The yes is judged on `ledger.standing`."""
    context = situation.context
    return Standing(
        policy=context.policy,
        order=order,
        orders=context.orders,
        actions=context.actions,
        refunded_today=Decimal(0),
        at=situation.at,
        suspect=situation.suspect,
        risky=situation.customer.crm.risk == "high",
        supervised=situation.is_supervised(procedure),
    )
