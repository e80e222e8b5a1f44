"""What a flow can know of the goods that a request is about, as `goods`. Each fact is worked out when it is used."""

import re
from datetime import timedelta
from decimal import Decimal
from functools import cached_property

from core import money
from core.actions import autonomy
from core.dialogue.flows import Requirement
from core.dialogue.situation import Situation
from core.knowledge import products
from core.knowledge.products import Product, Variant
from core.nlu import goods, requests
from core.nlu.commands import Slots
from core.shops import amounts
from core.shops.actions import Action, Line
from core.shops.orders import Order, Parcel
from core.text import words

USUAL_TRANSIT = timedelta(days=7)
NEWS_FOR = timedelta(days=14)
SAME_ANSWER_LIMIT = 2
GRACE_DAYS = 14
_SOLD_AHEAD = re.compile(r"pre-? ?order|back-? ?order|made[- ]to[- ]order", re.I)
FAULTS = ("damaged", "wrong_item")
LOSSES = ("not_arrived", "not_received", "item_missing")
IN_HAND = (*FAULTS, "own_damage", "wore_out", "item_missing")
"""Reasons that only someone who has the parcel can give."""


class GoodsFacts:
    def __init__(self, situation: Situation, order: Order, slots: Slots, lines: tuple[Line, ...] = ()) -> None:
        """`lines` are those that were settled. Before that, the facts are of the goods named, or else of them all."""
        self._situation, self._order, self._slots, self._lines = situation, order, slots, lines
        named = {item for each in slots.goods for number, item in each.lines if number == order.number}
        self._items = [line.item for line in lines] or sorted(named) or [line.item for line in amounts.whole(order)]
        self._actions = [action for action in situation.context.actions if action.order_number == order.number]
        self.to_ship = amounts.to_ship(order, self._actions)
        self.named = bool(lines or named)
        self.unknown = not named and any(each.words for each in slots.goods)
        self.faulty, self.lost = slots.reason in FAULTS, slots.reason in LOSSES

    def meets(self, requirement: Requirement) -> bool:
        checks = {
            "not_cancelled": lambda: self._order.status != "cancelled",
            "not_shipped": lambda: not self._order.parcels,
            "delivered": lambda: self.may_have_arrived,
            "money_left": lambda: self.money_left,
            "in_return_window": lambda: self.in_return_window,
        }
        return bool(checks[requirement]())

    @cached_property
    def _parcels(self) -> list[Parcel]:
        return list(filter(None, map(self._order.parcel_of, self._items)))

    @property
    def are_part(self) -> bool:
        """They are less than the whole order."""
        whole = amounts.whole(self._order)
        if self._lines:
            return self._lines != whole
        counts = [each.count for each in self._slots.goods if isinstance(each.count, int)]
        return len(self._items) < len(whole) or (bool(counts) and sum(counts) < sum(line.quantity for line in whole))

    @property
    def unshipped(self) -> bool:
        return self._order.status != "cancelled" and not self._parcels

    @property
    def partly_unshipped(self) -> bool:
        return bool(self._parcels) and any(line.item in self._items for line in self.to_ship)

    @property
    def in_transit(self) -> bool:
        return any(not parcel.delivered for parcel in self._parcels)

    @property
    def tracked(self) -> bool:
        return any(parcel.tracking for parcel in self._parcels)

    @property
    def delivered(self) -> bool:
        return bool(self._parcels) and not self.in_transit

    @property
    def on_the_way(self) -> bool:
        return self.unshipped or self.partly_unshipped or self.in_transit

    @property
    def _days_in_transit(self) -> timedelta:
        left = (parcel.shipped_at or self._order.placed_at for parcel in self._parcels if not parcel.delivered)
        return self._situation.at - min(left, default=self._situation.at)

    @property
    def may_have_arrived(self) -> bool:
        """Some shops never mark a delivery. The rules send whatever rests on this guess to a person."""
        if not self.in_transit or any(parcel.delivered for parcel in self._parcels):
            return bool(self._parcels)
        return self._slots.reason in IN_HAND or not self.tracked or self._days_in_transit > USUAL_TRANSIT

    @property
    def overdue(self) -> bool:
        return self.in_transit and self._days_in_transit.days >= self._situation.policy.lost_after_days

    @property
    def stalled(self) -> bool:
        """The order should have shipped long ago, and nothing says that its goods were sold ahead of stock."""
        waited = self._situation.at - self._order.placed_at
        if self._order.status != "paid" or waited.days < self._situation.policy.lost_after_days:
            return False
        return not self.sold_ahead

    @property
    def sold_ahead(self) -> bool:
        tags = (tag for product in self._products if product for tag in product.tags)
        names = (self._order.items[line.item].name for line in self.to_ship)
        return bool(self.to_ship and _SOLD_AHEAD.search(" ".join([*names, *tags])))

    @property
    def awaited(self) -> bool:
        """The customer misses goods that the record says are still to come."""
        if not self.lost:
            return False
        spoken_of = {*self._slots.spared, *goods.lines_in(self._slots.text, [self._order])}
        mentioned = any((self._order.number, line.item) in spoken_of for line in self.to_ship)
        if self.unshipped or ((self.partly_unshipped or mentioned) and not self.overdue):
            return True
        has_parcel = self._slots.reason == "item_missing" and len(self._order.parcels) == 1
        says_delivered = self._slots.reason == "not_received" and not self.tracked
        return self.in_transit and not (self.overdue or has_parcel or says_delivered)

    @property
    def in_missing_parcels(self) -> tuple[Line, ...]:
        """All that was sent with these goods, leaving out a parcel that is known to have come while another has not."""
        order, missing = self._order, [parcel for parcel in self._parcels if not parcel.delivered] or self._parcels
        sent = (line for line in amounts.whole(order) if order.parcel_of(line.item) in missing)
        return tuple(line.but(quantity=line.quantity - order.unshipped(line.item)) for line in sent)

    @property
    def days_since_delivery(self) -> int:
        order = self._order
        return (self._situation.at - (order.delivered_at or order.shipped_at or order.placed_at)).days

    @property
    def in_return_window(self) -> bool:
        return not autonomy.is_outside_window(
            self._order, self._situation.policy.return_days, self._situation.at, self._lines
        )

    @property
    def long_past_return(self) -> bool:
        days = self._situation.policy.return_days + GRACE_DAYS
        return autonomy.is_outside_window(self._order, days, self._situation.at, self._lines)

    @property
    def in_refund_window(self) -> bool:
        return not autonomy.is_outside_window(self._order, self._situation.policy.refund_days, self._situation.at)

    @property
    def money_left(self) -> bool:
        return self._order.status == "unpaid" or amounts.left(self._order, self._situation.context.actions) > 0

    @property
    def has_claim(self) -> bool:
        """A refund, return or the like stands or waits for these goods."""
        lines = [Line(item=item, quantity=1) for item in self._items]
        return bool(amounts.claims(self._order, lines, self._actions)) or not self.money_left

    @cached_property
    def _products(self) -> list[Product | None]:
        items = (self._order.items[position] for position in self._items)
        return [products.product_of(self._situation.db, item.name, item.sku) for item in items]

    @cached_property
    def _barred(self) -> dict[int, str]:
        barred = {words.plain(name) for name in self._situation.policy.no_returns}
        found = zip(self._items, self._products, strict=True) if barred else ()
        return {n: tag for n, each in found if each for tag in (each.type, *each.tags) if words.plain(tag) in barred}

    @property
    def unreturnable(self) -> tuple[Line, ...]:
        """Those that the policy does not take back."""
        meant = [line for line in amounts.whole(self._order) if line.item in self._items]
        lines = self._lines or (meant if all(line.item in self._barred for line in meant) else [])
        return tuple(line for line in lines if line.item in self._barred and not self.faulty)

    @property
    def unreturnable_as(self) -> list[str]:
        return list(dict.fromkeys(words.plain(tag) for tag in self._barred.values()))

    @cached_property
    def variant(self) -> Variant | None:
        """The one that was bought, if the goods are one line of a product in the catalogue."""
        product, item = self._products[0] if len(self._items) == 1 else None, self._order.items[self._items[0]]
        return product.variant_of(item.name, item.sku) if product else None

    @property
    def other_variants(self) -> list[Variant]:
        product = self._products[0] if self.variant else None
        return [variant for variant in product.variants if variant != self.variant] if product else []

    @cached_property
    def wanted_variants(self) -> list[Variant]:
        picked = [each for each in self.other_variants if each.label == self._slots.values.get("variant")]
        return picked or (goods.variants(self._slots.text, self.variant, self.other_variants) if self.variant else [])

    @property
    def sold_out(self) -> str | None:
        """The one variant that is wanted, if it cannot be had."""
        wanted = self.wanted_variants
        return wanted[0].label if len(wanted) == 1 and wanted[0].in_stock is False else None

    @property
    def return_will_do(self) -> bool:
        return requests.falls_back(self._slots.text)

    @property
    def paid(self) -> Decimal:
        lines = self._lines or [line for line in amounts.whole(self._order) if line.item in self._items]
        is_whole = len(lines) == len(amounts.whole(self._order))
        return amounts.worth(self._order, lines) - ((self._order.shipping or 0) if is_whole else 0)

    @property
    def discounted(self) -> bool:
        listed = sum(item.price * item.quantity for item in self._order.items)
        return self._order.total - (self._order.shipping or 0) < listed

    @property
    def price_drop(self) -> Decimal | None:
        """By the catalogue's price today, or else by the new price or the difference that the customer names."""
        if len(self._lines) != 1:
            return None
        item, units, named = self._order.items[self._lines[0].item], self._lines[0].quantity, self._slots.amounts
        lower = [amount for amount in named if amount < item.price]
        today = self.variant.price if self.variant and self.variant.price and self.variant.price < item.price else None
        if today is None and len(lower) == 1:
            today = max(lower[0], item.price - lower[0])
        if today is None and len(lower) == 2 and sum(lower) == item.price:
            today = max(lower)
        drop = self.paid - today * units if today else money.ZERO
        return money.rounded(drop, self._order.currency) if drop > 0 else None

    @property
    def status(self) -> str:
        """Where the order stands, in words."""
        order, zone = self._order, self._situation.policy.time_zone
        waiting = self.to_ship
        if not order.parcels or (len(order.parcels) == 1 and not any(map(order.unshipped, range(len(order.items))))):
            return self._situation.say(f"order.{order.status}", order=order, zone=zone)
        shipped = [line.but(quantity=line.quantity - order.unshipped(line.item)) for line in amounts.whole(order)]
        parcels = [(p, [line for line in shipped if order.parcel_of(line.item) == p]) for p in order.parcels]
        return self._situation.say("order.in_parts", order=order, parcels=parcels, waiting=waiting, zone=zone)

    @cached_property
    def news(self) -> str:
        """What has been done about the order, by us or in the shop's own admin. Empty if nothing has."""
        known = [each for each in self._actions if not (each.by_staff and each.state in ("proposed", "rejected"))]
        shown = [action for action in known if action.stands][:3] or known[:1]
        told = [progress(self._situation, self._order, action) for action in reversed(shown)]
        if elsewhere := amounts.unattributed(self._order, self._actions):
            told.append(self._situation.say("progress.refunded_elsewhere", order=self._order, amount=elsewhere))
        return " ".join(told)

    @cached_property
    def contacts(self) -> int:
        """About this order, counting this one, and leaving out those that the customer said had helped."""
        situation, case, number = self._situation, self._situation.case, self._order.number
        earlier = [e for e in situation.context.earlier if not e.confirmed and (case is None or e.id != case.id)]
        so_far = situation.checkpoint.contacts if case and case.order_number == number and not case.confirmed else 0
        return sum(each.order_number == number for each in earlier) + max(1, so_far + situation.is_new_contact)

    @property
    def asked_often(self) -> bool:
        """The customer keeps coming back, and nothing is being done."""
        status, situation = self.status[:300], self._situation
        repeats = sum(said.role == "agent" and status in said.text for said in situation.context.window[:6])
        is_settled = any(action.stands for action in self._actions) or not self.money_left
        return repeats >= SAME_ANSWER_LIMIT or (
            self.contacts >= situation.policy.contacts_before_hand_over and not is_settled
        )


def recent_news(situation: Situation) -> str:
    """What has been done about the customer's order that was last acted on, if that was lately."""
    latest = max(situation.context.actions, key=lambda action: action.created_at, default=None)
    order = latest and situation.at - latest.created_at < NEWS_FOR and situation.own(latest.order_number)
    return GoodsFacts(situation, order, Slots()).news if order else ""


def progress(situation: Situation, order: Order | None, action: Action) -> str:
    state = "approved" if action.under_way else action.state
    return situation.say(f"progress.{state}", order=order, action=action, zone=situation.policy.time_zone)
