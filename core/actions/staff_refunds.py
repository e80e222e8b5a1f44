"""What a member of staff can refund of an order, and what their choice comes to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from core import money
from core.actions import ledger
from core.actions.kinds import refund
from core.errors import Refused
from core.shops import amounts
from core.shops.actions import Action, Line, Proposal
from core.shops.orders import Order

MOST_COUNTS = 50
HINT = "With no item picked, it is goodwill and pays for none. With items, it can only be less than they cost."


@dataclass(frozen=True)
class RefundChoice:
    """One item in the form."""

    field: str
    label: str
    counts: Mapping[str, str]
    """Each count that can be picked, with what was paid for that many."""


def choices(order: Order, actions: Sequence[Action]) -> list[RefundChoice]:
    resent = amounts.units([a for a in amounts.on_order(order, actions) if a.kind in ("replace", "exchange")])
    found = []
    for position, prices in _prices(order, actions).items():
        labels = {str(count): f"{count} for {money.spoken(price, order.currency)}" for count, price in prices.items()}
        name = order.items[position].name + (" (has a replacement or an exchange)" if resent[position] else "")
        found.append(RefundChoice(f"item{position}", name, {"0": "None"} | labels))
    return found


def postage_note(order: Order) -> str:
    postage = amounts.postage(order)
    return f"All of the order together includes {money.spoken(postage, order.currency)} of postage." if postage else ""


def picked(form: Mapping[str, str]) -> list[Line]:
    """The lines that a form's fields name."""
    counts = {name.removeprefix("item"): count for name, count in form.items() if name.startswith("item")}
    if not all(text.isdecimal() and len(text) < 9 for pair in counts.items() for text in pair):
        raise Refused("Choose each count from its list.")
    return [Line(item=int(position), quantity=int(count)) for position, count in counts.items() if int(count)]


def proposal(order: Order, actions: Sequence[Action], lines: Sequence[Line], amount: Decimal | None) -> Proposal:
    if any(action.state == "proposed" and action.amount for action in actions):
        raise Refused(f"Order {order.number} has a refund waiting for approval. Decide that one first.")
    if not amounts.left(order, actions):
        raise Refused(
            f"Order {order.number} is {'not paid' if order.status == 'unpaid' else 'already refunded in full'}."
        )
    ledger.check_amount(amount, order, actions)
    goodwill = Proposal(
        kind="refund", order_number=order.number, amount=amount, currency=order.currency, cause="goodwill"
    )
    if not lines:
        if amount is None:
            raise Refused("Pick the items to refund, or write an amount.")
        return goodwill
    refundable = [Line(item=position, quantity=max(prices)) for position, prices in _prices(order, actions).items()]
    if amounts.at_most(lines, refundable) != tuple(lines):
        raise Refused("Some of these items have been refunded already.")
    owed = _owed(order, actions, lines)
    if amount and amount > owed:
        raise Refused(f"These items come to {money.spoken(owed, order.currency)}. Pay more as goodwill, with no item.")
    return goodwill.but(cause="other", lines=tuple(sorted(lines, key=lambda line: line.item)), amount=amount or owed)


def _prices(order: Order, actions: Sequence[Action]) -> dict[int, dict[int, Decimal]]:
    """By an item's position, what each count of its units that are not paid back comes to.

    Of an item that was paid back for less than it cost, one unit stays.
    """
    left, lines, costs = amounts.left(order, actions), amounts.whole(order), amounts.unit_costs(order)
    paying = [action for action in amounts.on_order(order, actions) if action.amount]
    paid = amounts.units([action for action in paying if action.claims_lines])
    plain = len(lines) > 1 and not any(action.is_part_refund and action.cause != "goodwill" for action in paying)

    def price(line: Line) -> Decimal:
        if plain and not paid[line.item]:  # `_owed` reads the whole order, which a long one cannot bear for each count
            return min(left, amounts.rounded(costs[line.item] * line.quantity, order))
        return _owed(order, actions, [line])

    prices = {}
    for line in lines if left else ():
        rest = max(1, line.quantity - paid[line.item])
        if price(line.but(quantity=rest)):
            counts = sorted({*range(1, min(rest, MOST_COUNTS)), rest})
            prices[line.item] = {count: price(line.but(quantity=count)) for count in counts}
    return prices


def _owed(order: Order, actions: Sequence[Action], lines: Sequence[Line]) -> Decimal:
    wish = Proposal(kind="refund", order_number=order.number, currency=order.currency, lines=tuple(lines))
    return refund.still_owed(wish, order, actions)
