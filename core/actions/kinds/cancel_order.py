"""A whole order is stopped before any of it ships, and what is left of its payment goes back."""

from collections.abc import Sequence

from core import money
from core.actions.kinds.base import ActionKind, Obstacle, bare, while_unshipped
from core.shops import amounts
from core.shops.actions import Action, Proposal
from core.shops.orders import Order


class CancelOrderKind(ActionKind):
    title = "Cancellation"

    def complete(self, wish: Proposal, order: Order, actions: Sequence[Action]) -> Proposal:
        return bare(wish).but(lines=amounts.whole(order), amount=amounts.left(order, actions) or None)

    def obstacle(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Obstacle | None:
        return while_unshipped(order)

    def applied(self, action: Action, order: Order) -> Order:
        """An order that was never paid has nothing to pay back, which its status no longer shows."""
        return order.but(status="cancelled", total=money.ZERO if order.status == "unpaid" else order.total)
