"""The autonomy ceiling: whether the agent may take an action by itself. Pure rules over frozen records."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Literal

from core.policy import Policy
from core.shops import amounts
from core.shops.actions import Action, Proposal
from core.shops.orders import Order

Ceiling = Literal["act", "propose_only", "escalate"]

FREQUENT, HABIT = 3, timedelta(days=180)
"""After this many refunds in this long, a person looks at the next."""

RULES = {
    "within_policy": "It is within the shop's rules.",
    "started_by_staff": "A member of staff started it.",
    "promised": "Staff promised this refund, and it has not been paid.",
    "suspected_injection": "The conversation holds text that tries to instruct the agent.",
    "unproven_sender": "The sender is not proven.",
    "new_shop": "A lead has not yet turned on autonomy for this shop.",
    "risky_customer": "The CRM marks this customer as high risk.",
    "draft_only": "The agent is in draft-only mode.",
    "needs_approval": "Cancellations and address changes always need a person.",
    "second_claim": "These items are part of another refund or return, or of a refund that was rejected.",
    "not_delivered": "The order is not marked as delivered.",
    "outside_window": "It is past the time limit since delivery.",
    "refunds_paused": "Refunds are paused.",
    "lost_parcel": "The parcel is late or was not received.",
    "not_damaged": "The agent refunds only damaged or wrong items by itself.",
    "unattributed_refund": "The order has a refund that was made elsewhere.",
    "refunded_meanwhile": "The order was partly refunded in the shop after this was asked for. Check it is still owed.",
    "frequent_refunds": "The customer has had several refunds in the last half year.",
    "no_limit": "No limit is set for this currency.",
    "order_limit": "It takes the order's refunds over the limit.",
    "customer_limit": "It takes the customer's recent refunds over the limit.",
    "daily_limit": "It takes today's refunds over the shop's cap.",
}
"""Each rule's name, and how it is explained to staff."""


@dataclass(frozen=True)
class Standing:
    """All that the rules look at."""

    policy: Policy
    order: Order
    orders: tuple[Order, ...]
    """The customer's recent orders."""
    actions: tuple[Action, ...]
    """Those of the customer and of the order."""
    refunded_today: Decimal
    """Across the shop, by anyone, in the order's currency."""
    at: datetime
    proven: bool = True
    suspect: bool = False
    risky: bool = False
    supervised: bool = False
    """The shop is trying the agent out, and a person sends each of its replies."""


@dataclass(frozen=True)
class Verdict:
    ceiling: Ceiling
    rule: str


def verdict(proposal: Proposal, standing: Standing) -> Verdict:
    rule = next(_objections(proposal, standing), None)
    return Verdict("propose_only", rule) if rule else Verdict("act", "within_policy")


def _objections(proposal: Proposal, standing: Standing) -> Iterator[str]:
    order, policy = standing.order, standing.policy
    if proposal.promise_id:
        yield "promised"
    if standing.suspect:
        yield "suspected_injection"
    if not standing.proven:
        yield "unproven_sender"
    if proposal.kind == "refund":
        yield from _refund_objections(proposal, standing)
    elif proposal.kind == "return":
        if amounts.claims(order, proposal.lines, standing.actions):
            yield "second_claim"
        yield from _window_objections(standing, policy.return_days)
    else:
        yield "needs_approval"
    if order.system and order.system not in policy.trusted_systems:
        yield "new_shop"
    if standing.risky:
        yield "risky_customer"
    if standing.supervised:
        yield "draft_only"


def _refund_objections(proposal: Proposal, standing: Standing) -> Iterator[str]:
    order, policy, actions = standing.order, standing.policy, standing.actions
    claims = amounts.claims(order, proposal.lines, actions)
    if any(claim.amount or proposal.cause != "returned" for claim in claims):
        yield "second_claim"
    items = {line.item for line in proposal.lines}
    declined = [a for a in actions if (a.order_number, a.kind, a.state) == (order.number, "refund", "rejected")]
    if proposal.cause != "returned" and any(line.item in items for action in declined for line in action.lines):
        yield "second_claim"  # or another story about the same item would overrule the person
    if proposal.cause == "missing":
        yield "lost_parcel"
    if proposal.cause not in ("damaged", "wrong", "returned"):
        yield "not_damaged"
    if proposal.cause != "returned":  # the return itself was held to its window
        yield from _window_objections(standing, policy.refund_days)
    if amounts.unattributed(order, actions):
        yield "unattributed_refund"
    yield from _limit_objections(proposal.amount or Decimal(0), standing)
    if sum(a.kind == "refund" and a.stands and standing.at - a.created_at < HABIT for a in actions) >= FREQUENT:
        yield "frequent_refunds"
    if policy.refunds_paused:
        yield "refunds_paused"


def _window_objections(standing: Standing, days: int) -> Iterator[str]:
    order = standing.order
    if order.status != "delivered":
        yield "not_delivered"
    elif is_outside_window(order, days, standing.at):
        yield "outside_window"


def is_outside_window(order: Order, days: int, at: datetime) -> bool:
    """Without a delivery date, the earlier date that is known counts, which errs towards asking a person."""
    return (at - (order.delivered_at or order.shipped_at or order.placed_at)).days > days


def _limit_objections(amount: Decimal, standing: Standing) -> Iterator[str]:
    order, actions = standing.order, standing.actions
    limits = standing.policy.limits.get(order.currency)
    if limits is None:
        yield "no_limit"
        return
    if amount + amounts.total(amounts.on_order(order, actions)) > limits.order:
        yield "order_limit"
    since = standing.at - timedelta(days=standing.policy.customer_days)
    held = [action for action in actions if action.stands and action.currency == order.currency]
    recent = amounts.total([a for a in held if (a.settled_at or standing.at) > since])
    # The shop does not say when its own refunds were made, so those on any order that is recent enough count.
    reach = since - timedelta(days=standing.policy.refund_days)
    elsewhere = sum(
        amounts.unattributed(other, actions)
        for other in standing.orders
        if other.currency == order.currency and (other.delivered_at or other.placed_at) > reach
    )
    if amount + recent + elsewhere > limits.customer:
        yield "customer_limit"
    if amount + standing.refunded_today > limits.day:
        yield "daily_limit"
