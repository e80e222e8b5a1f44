"""Which order and which of its units a request is about. What is not plain is asked, with options."""

from collections.abc import Callable, Sequence

from core.dialogue.draft import Prompt
from core.dialogue.situation import RECENT, Situation
from core.nlu import goods
from core.nlu.commands import Choice, Goods, SetSlots, Slots, StartFlow
from core.shops.actions import Line
from core.shops.orders import Order

MOST_ORDERS, MOST_ITEMS, MOST_COUNTS = 5, 8, 6
_COUNTED = ("damaged", "item_missing")
"""Reasons that often hold for only some units, where the others hold for all."""


def choice(label: str, **slots: object) -> Choice:
    return Choice(label=label, commands=(SetSlots(slots=Slots.model_validate(slots)),))


def start(situation: Situation, name: str) -> Choice:
    return Choice(label=situation.flows[name].called(situation.language), commands=(StartFlow(flow=name),))


def about(slots: Slots, order: Order) -> Slots:
    """The part of a request that bears on one of its orders."""
    own = tuple(each for each in slots.goods if order.number in dict(each.lines))
    return slots.but(orders=(order.number,), which=None, goods=own)


def with_last(situation: Situation, slots: Slots) -> Slots:
    """A request that names no goods, on the order that was just spoken of, is about the same goods."""
    last = situation.dialogue.last
    if last is None or last.slots.orders != slots.orders or slots.goods or situation.is_new_contact:
        return slots
    return slots.but(goods=last.slots.goods, reason=slots.reason or last.slots.reason)


def orders_meant(situation: Situation, slots: Slots, suits: Callable[[Order], bool]) -> list[Order] | Prompt:
    """Several, if the request is about each of them."""
    known = list(situation.context.orders)
    if slots.orders:
        own = {order.number: order for order in map(situation.own, slots.orders[:MOST_ORDERS]) if order}
        return list(own.values()) or _which_order(situation, known, unknown=slots.orders[0])
    by_goods = [[o for o in known if o.number in dict(each.lines)] for each in slots.goods if each.lines]
    if by_goods:
        with_all = [order for order in known if all(order in found for found in by_goods)]
        likely = [_narrowed(situation, found, suits) for found in ([with_all] if with_all else by_goods)]
        if all(len(found) == 1 for found in likely):
            return list({found[0].number: found[0] for found in likely}.values())
        known = next(found for found in likely if len(found) > 1)
    suitable = [order for order in known if suits(order)]
    last = _last_order(situation)
    if slots.which == "latest" and known:
        return known[:1]
    if slots.which == "other" and last and len(known) > 1:
        suitable, known = ([order for order in each if order != last] for each in (suitable, known))
    elif slots.which is None and not by_goods and (order := last or remembered(situation)):
        is_new = any(isinstance(each, StartFlow) for each in situation.reading.commands)
        is_in_hand = order == last and is_new and not situation.is_new_contact
        if suits(order) or not suitable or is_in_hand:
            return [order]
    found = suitable or [order for order in known if situation.at - order.placed_at < RECENT] or known
    if slots.which == "earliest" and found:
        return found[-1:]
    return (
        found[:MOST_ORDERS] if len(found) == 1 or (found and slots.which == "each") else _which_order(situation, found)
    )


def remembered(situation: Situation) -> Order | None:
    """The order that the customer last wrote about, on any channel."""
    context = situation.context
    if context.case and (order := situation.own(context.case.order_number)):
        return order
    for earlier in context.earlier:
        if situation.at - earlier.opened_at < RECENT and (order := situation.own(earlier.order_number)):
            return order
    for said in context.window:
        if situation.at - said.at < RECENT and len(found := goods.orders_in(said.text, context.orders)) == 1:
            return found[0]
    return None


def _last_order(situation: Situation) -> Order | None:
    last = situation.dialogue.last
    return situation.own(last.slots.orders[0]) if last and last.slots.orders else None


def _narrowed(situation: Situation, found: list[Order], suits: Callable[[Order], bool]) -> list[Order]:
    found = [order for order in found if suits(order)] or found
    return [order for order in found if order == _last_order(situation)] or found


def _which_order(situation: Situation, found: Sequence[Order], unknown: str | None = None) -> Prompt:
    """The question is the same whether an unknown number is someone else's or nobody's."""
    found, zone = found[:MOST_ORDERS], situation.policy.time_zone
    choices = (choice(situation.say("order.option", order=order, zone=zone), orders=[order.number]) for order in found)
    return Prompt("order", situation.say("order.which", orders=found, unknown=unknown), tuple(choices))


def units_meant(situation: Situation, order: Order, slots: Slots, pool: Sequence[Line]) -> tuple[Line, ...] | Prompt:
    """Some of the units in `pool`."""
    held = {line.item: line.quantity for line in pool}
    rest = [item for item in held if (order.number, item) not in slots.spared] or list(held)
    named = [(each, items) for each in slots.goods if (items := [n for n in held if (order.number, n) in each.lines])]
    if not named:
        count = next((each.count for each in slots.goods if not each.words), None)
        is_unknown = any(each.words for each in slots.goods)
        if is_unknown or (len(rest) > 1 and count != "all"):
            return _which_items(situation, order, {item: held[item] for item in rest}, None, is_unknown)
        named = [(Goods(count=count or "some"), rest)]
    units = {}
    for each, items in named:
        items = [item for item in items if item in rest] or items
        if len(items) > 1 and not _means_each(each, slots, sum(held[item] for item in items)):
            return _which_items(situation, order, {item: held[item] for item in items}, each, False)
        for item in items:
            count = held[item] if len(items) > 1 else _count(each, order.items[item].name, held[item], slots)
            if count is None:
                return _how_many(situation, order, item, held[item])
            units[item] = count
    return tuple(Line(item=item, quantity=units[item]) for item in sorted(units))


def as_goods(order: Order, lines: Sequence[Line]) -> tuple[Goods, ...]:
    return tuple(_goods(order, line.item).but(count=line.quantity) for line in lines)


def _goods(order: Order, item: int) -> Goods:
    return Goods(words=order.items[item].name, lines=((order.number, item),))


def _means_each(each: Goods, slots: Slots, units: int) -> bool:
    return each.count in ("all", units) or (each.count == "plural" and units == 2 and slots.reason not in _COUNTED)


def _count(each: Goods, name: str, bought: int, slots: Slots) -> int | None:
    """None if the words do not settle it."""
    if bought == 1 or each.count == "all":
        return bought
    if isinstance(each.count, int):
        return min(each.count, bought)
    if each.count == "half":
        return None if bought % 2 else bought // 2
    if each.count == "plural" and not goods.is_plural(name):
        return bought if bought == 2 or slots.reason not in _COUNTED else None
    return 1 if each.count is None and slots.reason == "damaged" else None


def _which_items(
    situation: Situation, order: Order, held: dict[int, int], asked: Goods | None, unknown: bool
) -> Prompt:
    count = asked.count if asked and isinstance(asked.count, int) else "some"
    each = [choice(order.items[item].name, goods=[_goods(order, item).but(count=count)]) for item in held]
    if len(held) > 1:
        lines = [Line(item=item, quantity=quantity) for item, quantity in held.items()]
        each = [*each[:MOST_ITEMS], choice(situation.say("items.all"), goods=as_goods(order, lines))]
    only = order.items[next(iter(held))].name if len(held) == 1 else None
    return Prompt("items", situation.say("items.which", order=order, unknown=unknown, only=only), tuple(each))


def _how_many(situation: Situation, order: Order, item: int, bought: int) -> Prompt:
    name, counts = order.items[item].name, range(1, min(bought, MOST_COUNTS) + 1)
    choices = (choice(f"{count} × {name}", goods=[_goods(order, item).but(count=count)]) for count in counts)
    return Prompt("count", situation.say("items.how_many", order=order, name=name, bought=bought), tuple(choices))


def merged(old: Slots, new: Slots, awaiting: str | None, asked: Sequence[Choice], adds: bool) -> Slots:
    """What was said before, with an answer or a correction."""
    named = [each for each in new.goods if each.words]
    count = next((each.count for each in new.goods if not each.words), None)
    found = old.goods
    if named and (any(each.lines for each in named) or not any(each.lines for each in found)):
        lines = {line for each in named for line in each.lines}
        is_answer = awaiting in ("items", "count", "order", "reason", "variant")
        kept = [each for each in found if each.lines and lines.isdisjoint(each.lines) and (adds or is_answer)]
        kept = [each for each in kept if awaiting != "items" or len(each.lines) == 1]  # the answer overrules the doubt
        found = (*kept, *(_with_known_count(each, found) for each in named))
    elif count and awaiting == "order":
        new = new.but(which="each" if count == "all" else new.which)
    elif count:
        offered = {
            line
            for each in asked
            for c in each.commands
            if isinstance(c, SetSlots)
            for g in c.slots.goods
            for line in g.lines
        }
        meant = [each for each in found if offered.intersection(each.lines)] or (found if len(found) == 1 else ())
        meant = [
            each for each in meant if each.lines and (count != "all" or awaiting != "consent" or each.count != "all")
        ]
        found = (
            tuple(each.but(count=count) if each in meant else each for each in found)
            if meant
            else (Goods(count=count),)
        )
    elsewhere = {number for each in named for number, _ in each.lines}
    is_moved = (new.which and not named) or (elsewhere and elsewhere.isdisjoint(old.orders) and awaiting != "items")
    return Slots(
        orders=new.orders or (() if is_moved else old.orders),
        which=new.which,
        goods=found,
        spared=new.spared or (() if named else old.spared),
        reason=old.reason if awaiting == "variant" else new.reason or old.reason,
        address=new.address or old.address,
        text=new.text if awaiting in ("variant", "consent") and new.text else f"{old.text} {new.text}".strip()[:1000],
        amounts=new.amounts or old.amounts,
        asked_for=new.asked_for or (None if named else old.asked_for),
        percent=new.percent or old.percent,
        is_whole=new.is_whole or (old.is_whole and not named),
        is_postage=new.is_postage or old.is_postage,
        promised=new.promised or old.promised,
        values=old.values | new.values,
    )


def _with_known_count(each: Goods, before: Sequence[Goods]) -> Goods:
    """Naming the goods again, less exactly or with no count, takes nothing back."""
    same = next((old for old in before if old.lines and set(old.lines) & set(each.lines)), None)
    if same is None:
        return each
    lines = same.lines if set(same.lines) < set(each.lines) and each.count != "all" else each.lines
    keeps_count = each.count in (None, "plural", "some") and isinstance(same.count, int)
    return each.but(lines=lines, count=same.count if keeps_count else each.count)
