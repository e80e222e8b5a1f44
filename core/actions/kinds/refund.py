"""Money back for items, or a part refund, which leaves the customer with their claim to them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal

from core import money
from core.actions import rules
from core.actions.kinds.base import ActionKind, Obstacle, bare, within
from core.actions.rules import Standing
from core.shops import amounts
from core.shops.actions import Action, Proposal
from core.shops.orders import Order

FREQUENT, HABIT = 3, timedelta(days=180)
"""After this many refunds in this long, a person looks at the next."""


class RefundKind(ActionKind):
    title = "Refund"
    met_by = ("cancel_order", "cancel_items")
    rules = {  # noqa: RUF012
        "part_refund": "A part refund always needs a person.",
        "refunds_paused": "Refunds are paused.",
        "lost_parcel": "The parcel is late or was not received.",
        "not_damaged": "The assistant refunds only damaged or wrong items by itself.",
        "frequent_refunds": "The customer has had several refunds in the last half year.",
        "no_limit": "No limit is set for this currency.",
        "order_limit": "It takes the order's refunds over the limit.",
        "customer_limit": "It takes the customer's recent refunds over the limit.",
        "daily_limit": "It takes today's refunds over the shop's cap.",
    }

    def complete(self, wish: Proposal, order: Order, actions: Sequence[Action]) -> Proposal:
        """A part refund with no sum named, other than of postage, gets its amount from the approver."""
        lines = wish.lines if wish.is_part_refund else wish.lines or amounts.whole(order)
        proposal = bare(wish).but(lines=within(order, lines))
        if lines and not proposal.lines:  # they have left the order
            return proposal.but(amount=money.ZERO)
        if wish.is_part_refund and wish.amount is None and wish.cause != "postage":
            return proposal
        ceiling = (still_owed if wish.is_part_refund else most)(proposal, order, actions)
        asked = ceiling if wish.amount is None else min(ceiling, max(money.ZERO, wish.amount))
        return proposal.but(amount=money.rounded(asked, order.currency))

    def existing(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Action | None:
        if proposal.is_part_refund:
            same = (action for action in amounts.on_order(order, actions) if action.cause == proposal.cause)
            return next((action for action in same if _overlap(action, proposal)), None)
        found = super().existing(proposal, order, actions)
        paid = amounts.total(self.rivals(proposal, order, actions))
        owed = amounts.worth(order, proposal.lines) - amounts.rebate(order, proposal.lines, actions, spent_too=True)
        return found if found and (found.state == "proposed" or paid >= owed) else None

    def obstacle(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Obstacle | None:
        if order.status == "unpaid":
            return "unpaid"
        amount = still_owed(proposal, order, actions) if proposal.amount is None else proposal.amount
        return None if amount else "nothing_left"

    def objections(self, proposal: Proposal, standing: Standing) -> Iterator[str]:
        order, policy, actions = standing.order, standing.policy, standing.actions
        assert order
        if proposal.is_part_refund:
            yield "part_refund"
        returned = proposal.cause == "returned"
        if any(claim.kind != "return" or not returned for claim in amounts.claims(order, proposal.lines, actions)):
            yield "second_claim"
        if not returned:
            yield from rules.overruling(proposal, standing)
        if proposal.cause == "missing":
            yield "lost_parcel"
        if proposal.cause not in ("damaged", "wrong", "returned"):
            yield "not_damaged"
        if not returned:  # the return itself was held to its window
            yield from rules.window(order, proposal.lines, policy.refund_days, standing.at)
        if amounts.unattributed(order, actions):
            yield "unattributed_refund"
        yield from _limits(proposal.amount or money.ZERO, order, standing)
        if sum(a.kind == "refund" and a.stands and standing.at - a.created_at < HABIT for a in actions) >= FREQUENT:
            yield "frequent_refunds"
        if policy.refunds_paused:
            yield "refunds_paused"

    def label(self, proposal: Proposal) -> str:
        title = "Part refund" if proposal.is_part_refund and proposal.cause != "goodwill" else self.title
        return f"{title} of {money.spoken(proposal.amount, proposal.currency)}" if proposal.amount else title


def most(refund: Proposal, order: Order, actions: Sequence[Action]) -> Decimal:
    """What its lines, or the postage, cost the customer after earlier part refunds, within what is left."""
    if refund.cause == "postage":
        paid = [a for a in amounts.on_order(order, actions) if a.cause == "postage" and a.state != "proposed"]
        cost = amounts.postage(order) - amounts.total(paid)
    else:
        lines = refund.lines or amounts.whole(order)
        cost = amounts.worth(order, lines) - amounts.rebate(order, lines, actions)
    return max(money.ZERO, min(cost, amounts.left(order, actions)))


def still_owed(refund: Proposal, order: Order, actions: Sequence[Action]) -> Decimal:
    """The most, less what was granted for the same items."""
    ceiling, unpaid = most(refund, order, actions), amounts.unpaid(order, refund.lines, actions)
    return ceiling if unpaid is None or refund.cause == "postage" else min(ceiling, unpaid)


def _overlap(one: Proposal, other: Proposal) -> bool:
    if one.cause == "postage" or not one.lines or not other.lines:
        return True
    return bool({line.item for line in one.lines} & {line.item for line in other.lines})


def _limits(amount: Decimal, order: Order, standing: Standing) -> Iterator[str]:
    actions = standing.actions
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
