"""Units that have not shipped are dropped from an order, and what was paid for them goes back."""

from collections.abc import Sequence

from core.actions.kinds import refund
from core.actions.kinds.base import ActionKind, Obstacle, bare, within
from core.shops import amounts
from core.shops.actions import Action, Proposal
from core.shops.orders import Order


class CancelItemsKind(ActionKind):
    title = "Part cancellation"
    met_by = ("cancel_order",)

    def complete(self, wish: Proposal, order: Order, actions: Sequence[Action]) -> Proposal:
        """With no lines named, it is about all that is still to ship."""
        to_ship = amounts.to_ship(order, actions)
        lines = within(order, wish.lines or to_ship or amounts.whole(order))
        if all(line.quantity <= order.unshipped(line.item) for line in lines):
            lines = amounts.at_most(lines, to_ship) or lines
        proposal = bare(wish).but(lines=lines)
        return proposal.but(amount=refund.still_owed(proposal, order, actions) or None)

    def existing(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Action | None:
        rivals = self.rivals(proposal, order, actions)
        nothing_to_drop = not amounts.at_most(proposal.lines, amounts.to_ship(order, actions))
        return super().existing(proposal, order, actions) or (rivals[0] if rivals and nothing_to_drop else None)

    def obstacle(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Obstacle | None:
        if order.status == "cancelled":
            return "cancelled"
        if any(line.quantity > order.unshipped(line.item) for line in proposal.lines):
            return "shipped"
        can_drop = amounts.at_most(proposal.lines, amounts.to_ship(order, actions))
        return None if can_drop and can_drop == proposal.lines else "nothing_left"
