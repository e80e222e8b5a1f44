"""What a kind of action must say about itself. The defaults suit one that is about some of an order's items."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from core import money
from core.actions.rules import Standing
from core.shops import amounts
from core.shops.actions import Action, Kind, Line, Proposal
from core.shops.orders import Order

Obstacle = Literal["cancelled", "shipped", "nothing_left", "unpaid", "out_of_stock"]


class ActionKind:
    title: ClassVar[str]
    """What staff call it."""
    rules: ClassVar[Mapping[str, str]] = {}
    """The objections that only this kind makes, each with how it is explained to staff."""
    met_by: ClassVar[tuple[Kind, ...]] = ()
    """Other kinds that leave nothing for this one to do on the same items."""

    def complete(self, wish: Proposal, order: Order, actions: Sequence[Action]) -> Proposal:
        """The wish with this kind's parameters filled in, and no others."""
        return bare(wish).but(lines=within(order, wish.lines or amounts.whole(order)))

    def existing(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Action | None:
        """The action that already is what is asked. A claim on further units is new, and goes to a person."""
        claims = self.rivals(proposal, order, actions)
        if waiting := next((action for action in claims if action.state == "proposed"), None):
            return waiting
        held = amounts.units(claims)
        spent = all(held[line.item] >= order.items[line.item].quantity for line in proposal.lines)
        return claims[0] if claims and spent else None

    def rivals(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> list[Action]:
        same = [action for action in actions if action.kind in (proposal.kind, *self.met_by)]
        return amounts.claims(order, proposal.lines, same)

    def obstacle(self, proposal: Proposal, order: Order, actions: Sequence[Action]) -> Obstacle | None:
        """Why it cannot be done at all. This is asked again on approval, and just before the shop is called."""
        if order.status in ("cancelled", "unpaid"):
            return order.status
        if order.items and not proposal.lines:
            return "nothing_left"
        refunded = order.total > 0 and not amounts.left(order, actions)
        return "nothing_left" if refunded or amounts.unpaid(order, proposal.lines, actions) == 0 else None

    def objections(self, proposal: Proposal, standing: Standing) -> Iterator[str]:
        """The rules that keep the agent from doing it by itself, most telling first."""
        yield "needs_approval"

    def label(self, proposal: Proposal) -> str:
        if proposal.amount is None:
            return self.title
        return f"{self.title} with {money.spoken(proposal.amount, proposal.currency)} back"

    def applied(self, action: Action, order: Order) -> Order:
        """The order once this is done, apart from its refunded sum."""
        return order


def bare(wish: Proposal) -> Proposal:
    return Proposal(
        kind=wish.kind,
        order_number=wish.order_number,
        currency=wish.currency,
        cause=wish.cause,
        promise_id=wish.promise_id,
        follows=wish.follows,
    )


def within(order: Order, lines: Sequence[Line]) -> tuple[Line, ...]:
    """Each item once, and with no more units than the order has."""
    return amounts.at_most(lines, amounts.whole(order))


def while_unshipped(order: Order) -> Obstacle | None:
    if order.status == "cancelled":
        return "cancelled"
    return "shipped" if order.status in ("shipped", "delivered") or order.parcels else None
