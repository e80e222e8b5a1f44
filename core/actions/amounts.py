"""What an order's lines are worth, and what is left of it. Amounts come from here, never from a message."""

from collections.abc import Sequence
from decimal import Decimal

from core import money
from core.actions.records import Action, Line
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


def left(order: Order, actions: Sequence[Action]) -> Decimal:
    """The most that can still be paid back."""
    under_way = total([action for action in on_order(order, actions) if action.under_way])
    return max(money.ZERO, order.total - paid_back(order, actions) - under_way)


def worth(order: Order, lines: Sequence[Line]) -> Decimal:
    """What the customer paid for these lines. All of an order includes its shipping."""
    if set(lines) == set(whole(order)):
        return order.total
    listed = sum((item.price * item.quantity for item in order.items), money.ZERO)
    share = min(Decimal(1), order.total / listed) if listed else money.ZERO  # spreads a discount on the whole order
    amount = money.ZERO
    for line in lines:
        item = order.items[line.item]
        amount += item.price * line.quantity * share if item.paid is None else item.paid * line.quantity / item.quantity
    return money.rounded(amount, order.currency)


def claims(order: Order, lines: Sequence[Line], actions: Sequence[Action]) -> list[Action]:
    """The standing actions that hold any of these lines."""
    items = {line.item for line in lines}
    return [action for action in on_order(order, actions) if any(line.item in items for line in action.lines)]
