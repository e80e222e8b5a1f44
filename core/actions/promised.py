"""Whether a promise of a refund has been met."""

from collections.abc import Sequence
from datetime import timedelta

from core.conversations.promises import Promise
from core.shops import amounts
from core.shops.actions import Action
from core.shops.orders import Order

TOLD_WITHIN = timedelta(days=30)


def is_met(promise: Promise, order: Order, actions: Sequence[Action]) -> bool:
    """Given these actions, which count as paid unless they were rejected or failed.

    "I have refunded you" reads like a promise, so a refund from shortly before the words meets them too, unless they
    name another amount.
    """
    ours = amounts.on_order(order, actions)
    if any(action.promise_id == promise.id for action in ours) or not amounts.left(order, actions):
        return True
    since = [action for action in ours if action.created_at > promise.made_at]
    before = [action for action in ours if promise.made_at - TOLD_WITHIN < action.created_at <= promise.made_at]
    told_of = [action for action in before if promise.amount in (None, action.amount, amounts.total(before))]
    paid = amounts.total([*since, *told_of]) + amounts.unattributed(order, actions)
    return paid >= promise.amount if promise.amount else paid > 0
