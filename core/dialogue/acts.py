"""Actions need consent: the agent says what it will do, and enters it in the ledger only on a clear yes."""

from decimal import Decimal

from core.actions import autonomy, kinds, ledger
from core.actions.autonomy import Standing
from core.dialogue import facts, selection
from core.dialogue.draft import Draft
from core.dialogue.flows import Flow
from core.dialogue.situation import Situation
from core.dialogue.state import Frame, Offer
from core.nlu.commands import Reason, Slots
from core.shops.actions import Action, Cause, Proposal
from core.shops.orders import Order

CAUSES: dict[Reason, Cause] = {
    "other": "other",
    "damaged": "damaged",
    "wrong_item": "wrong",
    "item_missing": "missing",
    "not_arrived": "missing",
    "not_received": "missing",
    "unwanted": "unwanted",
}


def proposed(situation: Situation, wish: Proposal, order: Order | None) -> Proposal | str:
    """The proposal, or the sentence that stands in its place."""
    outcome = kinds.propose(wish, order, situation.context.actions)
    if isinstance(outcome, Action):
        return facts.progress(situation, order, outcome)
    return situation.say("act.obstacle", obstacle=outcome, order=order) if isinstance(outcome, str) else outcome


def is_direct(situation: Situation, flow: Flow, proposal: Proposal, order: Order | None) -> bool:
    """Near enough to word an offer, with no further read. The yes is judged on `ledger.standing`."""
    standing = Standing(
        policy=situation.policy,
        order=order,
        orders=situation.context.orders,
        actions=situation.context.actions,
        refunded_today=Decimal(0),
        at=situation.at,
        suspect=situation.suspect,
        risky=situation.customer.crm.risk == "high",
        supervised=situation.is_supervised(flow),
    )
    return autonomy.verdict(proposal, standing).ceiling == "act"


def accept(situation: Situation, offer: Offer) -> Draft | None:
    """Take or propose exactly what was offered. None if the facts have moved since."""
    offered, flow = offer.proposal, situation.flows[offer.procedure]
    order = situation.own(offered.order_number)
    if (offered.order_number and order is None) or proposed(situation, offered, order) != offered:
        return None
    supervised = situation.is_supervised(flow)
    standing = ledger.standing(
        situation.db, situation.customer, order, suspect=situation.suspect, supervised=supervised
    )
    verdict = autonomy.verdict(offered, standing)
    action = ledger.entry(offered, verdict, situation.customer.id, None)
    text = situation.say(
        "progress.started" if verdict.ceiling == "act" else "progress.asked", order=order, action=action
    )
    return Draft(flow, verdict.rule, text, order=order, action=action)


def frame_of(situation: Situation, offer: Offer) -> Frame:
    """The request behind an offer that was made on another thread."""
    proposal, order = offer.proposal, situation.own(offer.proposal.order_number)
    slots = Slots(
        orders=(order.number,) if order else (),
        goods=selection.as_goods(order, proposal.lines) if order else (),
        reason=next((reason for reason, cause in CAUSES.items() if cause == proposal.cause), "other"),
        address=proposal.address,
        text=proposal.variant.label if proposal.variant else "",
        amounts=(proposal.amount,) if proposal.amount else (),
    )
    return Frame(flow=offer.procedure, slots=slots)
