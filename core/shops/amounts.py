"""What an order's lines are worth, and what is left of it. Amounts come from here, never from a message."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from core import money
from core.shops.actions import Action, Line
from core.shops.orders import Order


def whole(order: Order) -> tuple[Line, ...]:
    return tuple(Line(item=n, quantity=item.quantity) for n, item in enumerate(order.items) if item.quantity)


def at_most(lines: Sequence[Line], limit: Sequence[Line]) -> tuple[Line, ...]:
    """These lines, each item once and cut to the units that `limit` has."""
    return tuple(Line(item=n, quantity=count) for n, count in (_counted(lines) & _counted(limit)).items())


def units(actions: Sequence[Action]) -> Counter[int]:
    """How many units of each item, by its position, these actions are about."""
    return _counted([line for action in actions for line in action.lines])


def to_ship(order: Order, actions: Sequence[Action]) -> tuple[Line, ...]:
    """What has neither shipped nor been cancelled. An order's own record counts cancelled units as unshipped."""
    dropped = units([action for action in _granted(order, actions) if action.kind == "cancel_items"])
    counts = ((n, order.unshipped(n) - max(dropped[n], item.removed)) for n, item in enumerate(order.items))
    return tuple(Line(item=n, quantity=count) for n, count in counts if count > 0)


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
    everything = _counted(whole(order))
    asked = _counted(lines) & everything
    return money.rounded(order.total, order.currency) if asked == everything else rounded(_cost(order, asked), order)


def line_costs(order: Order) -> list[Decimal]:
    """What all units of each item cost, after discounts and with tax."""
    return [rounded(cost * item.quantity, order) for cost, item in zip(unit_costs(order), order.items, strict=True)]


def unit_costs(order: Order) -> list[Fraction]:
    """Fractions, because a third of 30.00 in decimals is 9.999..., which rounds down to a cent too little."""
    costs = [Fraction(item.price * item.quantity if item.paid is None else item.paid) for item in order.items]
    share = min(Fraction(1), Fraction(order.total) / sum(costs)) if any(costs) else 0  # spreads an order's discount
    return [share * cost / (item.quantity or 1) for cost, item in zip(costs, order.items, strict=True)]


def rounded(amount: Fraction, order: Order) -> Decimal:
    return money.rounded(Decimal(amount.numerator) / amount.denominator, order.currency)


def postage(order: Order) -> Decimal:
    """Where the shop does not say, it is at most what was paid beyond the items."""
    if order.shipping is not None:
        return order.shipping
    return rounded(Fraction(order.total) - _cost(order, _counted(whole(order))), order)


def claims(order: Order, lines: Sequence[Line], actions: Sequence[Action]) -> list[Action]:
    """The standing actions that hold any of these lines."""
    items = {line.item for line in lines}
    holding = [action for action in on_order(order, actions) if action.claims_lines]
    return [action for action in holding if any(line.item in items for line in action.lines)]


def rebate(order: Order, lines: Sequence[Line], actions: Sequence[Action], *, spent_too: bool = False) -> Decimal:
    """The share of earlier part refunds that falls on these lines, and so is not paid again with them.

    The units that had a part refund count as the first to be paid back in full, and their share is then spent.
    """
    granted, asked = _granted(order, actions), _counted(lines)
    amount = Fraction(0)
    for part in granted:
        if part.is_part_refund and part.amount and part.cause not in ("postage", "goodwill"):
            about = _counted(at_most(part.lines or whole(order), whole(order)))
            since = [a for a in granted if a.claims_lines and a.amount and a.created_at > part.created_at]
            if cost := _cost(order, about):
                unspent = about if spent_too else about - units(since)
                amount += Fraction(part.amount) * _cost(order, unspent & asked) / cost
    return rounded(amount, order)


def unpaid(order: Order, lines: Sequence[Line], actions: Sequence[Action]) -> Decimal | None:
    """What these lines' items cost beyond what was already granted for them. None if nothing was."""
    granted = [claim for claim in claims(order, lines, _granted(order, actions)) if claim.amount]
    items = {line.item for line in (*lines, *(line for claim in granted for line in claim.lines))}
    all_units = [line for line in whole(order) if line.item in items]
    paid = total(granted) + rebate(order, all_units, actions, spent_too=True)
    return max(money.ZERO, worth(order, all_units) - paid) if paid else None


def _granted(order: Order, actions: Sequence[Action]) -> list[Action]:
    return [action for action in on_order(order, actions) if action.state != "proposed"]


def _counted(lines: Sequence[Line]) -> Counter[int]:
    counts: Counter[int] = Counter()
    for line in lines:
        counts[line.item] += line.quantity
    return counts


def _cost(order: Order, counts: Mapping[int, int]) -> Fraction:
    costs = unit_costs(order)
    return sum((costs[position] * count for position, count in counts.items()), Fraction(0))
