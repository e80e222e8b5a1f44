"""The customer sends an item back for another variant of it, which is sent as a replacement when the first arrives."""

from collections.abc import Iterator, Sequence

from core.actions import rules
from core.actions.kinds.base import ActionKind, Obstacle
from core.actions.rules import Standing
from core.shops import amounts
from core.shops.actions import Action, Proposal
from core.shops.orders import Order


class ExchangeKind(ActionKind):
    title = "Exchange"
    rules = {  # noqa: RUF012
        "stock_unknown": "It is not known whether the new variant is in stock.",
        "price_differs": "The new variant is not known to have the same price.",
    }

    def complete(self, wish: Proposal, order: Order, actions: Sequence[Action]) -> Proposal:
        return super().complete(wish, order, actions).but(variant=wish.variant)

    def obstacle(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Obstacle | None:
        sold_out = proposal.variant is not None and proposal.variant.in_stock is False
        return super().obstacle(proposal, order, actions) or ("out_of_stock" if sold_out else None)

    def objections(self, proposal: Proposal, standing: Standing) -> Iterator[str]:
        order, variant = standing.order, proposal.variant
        assert order
        yield from rules.second_claim(proposal, order, standing)
        yield from rules.overruling(proposal, standing)
        yield from rules.window(order, proposal.lines, standing.policy.return_days, standing.at)
        if variant is None or not variant.in_stock:
            yield "stock_unknown"
        if variant is None or any(order.items[line.item].price != variant.price for line in proposal.lines):
            yield "price_differs"
        if amounts.unattributed(order, standing.actions):
            yield "unattributed_refund"
