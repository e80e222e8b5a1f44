"""What an order's lines are worth, and what is left of it. Amounts come from here, never from a message."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from core import money
from core.shops.actions import Action, Line
from core.shops.orders import Order


def whole(order: Order) -> tuple[Line, ...]:
    return tuple(Line(item=n, quantity=item.quantity) for n, item in enumerate(order.items) if item.quantity)


def on_order(order: Order, actions: Sequence[Action]) -> list[Action]:
    return [action for action in actions if action.order_number == order.number and action.stands]


def total(actions: Sequence[Action]) -> Decimal:
    return sum((action.amount for action in actions if action.amount), money.ZERO)


def paid_back(order: Order, actions: Sequence[Action]) -> Decimal:
    """By us or in the shop's admin. The shop's figure includes ours, unless it is older than they are."""
    return max(order.refunded, total([action for action in on_order(order, actions) if action.state == "done"]))


def unattributed(order: Order, actions: Sequence[Action]) -> Decimal:
    """What was paid back without us, so that we cannot tell for which lines."""
    return paid_back(order, actions) - total([action for action in on_order(order, actions) if action.state == "done"])


def elsewhere(order: Order, actions: Sequence[Action]) -> Decimal:
    """The part of the shop's figure that none of our actions explains, not even one that is still being settled."""
    begun = [a for a in on_order(order, actions) if a.state == "done" or a.attempted_at or a.manual]
    return max(money.ZERO, order.refunded - total(begun))


def left(order: Order, actions: Sequence[Action]) -> Decimal:
    """The most that can still be paid back."""
    if order.status == "unpaid":
        return money.ZERO
    under_way = total([action for action in on_order(order, actions) if action.under_way])
    return money.rounded(max(money.ZERO, order.total - paid_back(order, actions) - under_way), order.currency)


def worth(order: Order, lines: Sequence[Line]) -> Decimal:
    """What the customer paid for these lines. All of an order includes its shipping."""
    asked = [sum(line.quantity for line in lines if line.item == n) for n in range(len(order.items))]
    units = [max(0, min(count, item.quantity)) for count, item in zip(asked, order.items, strict=True)]
    if units == [item.quantity for item in order.items]:
        return money.rounded(order.total, order.currency)
    # Fractions, because a third of 30.00 in decimals is 9.999..., which rounds down to a cent too little.
    costs = [Fraction(item.price * item.quantity if item.paid is None else item.paid) for item in order.items]
    share = min(Fraction(1), Fraction(order.total) / sum(costs)) if any(costs) else 0  # spreads an order's discount
    parts = zip(costs, units, order.items, strict=True)
    amount = share * sum((cost * count / item.quantity for cost, count, item in parts if count), Fraction(0))
    return money.rounded(Decimal(amount.numerator) / amount.denominator, order.currency)


def claims(order: Order, lines: Sequence[Line], actions: Sequence[Action]) -> list[Action]:
    """The standing actions that hold any of these lines."""
    items = {line.item for line in lines}
    holding = [action for action in on_order(order, actions) if action.kind != "change_address"]
    return [action for action in holding if any(line.item in items for line in action.lines)]


def unpaid(order: Order, lines: Sequence[Line], actions: Sequence[Action]) -> Decimal | None:
    """What these lines' items cost beyond what was already granted for them. None if nothing was."""
    granted = [claim for claim in claims(order, lines, actions) if claim.amount and claim.state != "proposed"]
    items = {line.item for line in (*lines, *(line for claim in granted for line in claim.lines))}
    cost = worth(order, [line for line in whole(order) if line.item in items])
    return max(money.ZERO, cost - total(granted)) if granted else None


def lines_for(order: Order, amount: Decimal, actions: Sequence[Action]) -> tuple[Line, ...]:
    """What a bare amount is most likely for: a return on its way, the items that cost just that, or the order."""
    coming = [a.lines for a in on_order(order, actions) if a.kind == "return" and a.arrived_at is None]
    returned = next((lines for lines in coming if amount <= worth(order, lines)), ())
    one_or_all = [each for line in whole(order) for each in {line.but(quantity=1), line}]
    return returned or tuple(line for line in one_or_all if worth(order, [line]) == amount) or whole(order)
