"""An order goes to another address, while none of it has shipped."""

from collections.abc import Sequence

from core.actions.kinds.base import ActionKind, Obstacle, bare, while_unshipped
from core.shops import amounts
from core.shops.actions import Action, Proposal
from core.shops.orders import Order


class ChangeAddressKind(ActionKind):
    title = "Address change"

    def complete(self, wish: Proposal, order: Order, actions: Sequence[Action]) -> Proposal:
        return bare(wish).but(address=wish.address)

    def existing(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Action | None:
        """Only the latest change counts, as the customer may want an earlier address back."""
        changes = [action for action in amounts.on_order(order, actions) if action.kind == proposal.kind]
        latest = max(changes, key=lambda action: action.created_at, default=None)
        same = (a for a in changes if a.address == proposal.address and (a is latest or a.state != "done"))
        return next(same, None)

    def obstacle(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Obstacle | None:
        return while_unshipped(order)

    def applied(self, action: Action, order: Order) -> Order:
        return order.but(address=action.address)
