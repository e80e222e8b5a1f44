"""Which order, and which of its items, the customer means. Only their own orders are ever looked at."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta

from core.agent.assess import Situation
from core.agent.checkpoint import Talk
from core.nlu import clauses, concerns, mentions
from core.shops import amounts, orders
from core.shops.actions import Line
from core.shops.orders import Order

RECENT = timedelta(days=21)
MOST_CHOICES = 5
MOST_CLAUSES = 12
SAME_KIND = 0.45
"""The likeness from which two names may be of one thing, as "boots" and "hiking shoes" are."""
_ADDS = re.compile(r"^\W*and\b|\b(?:too|also|as well|plus|también|aussi|auch)\b(?! (?:big|small|l\w+))", re.I)


def own(situation: Situation, number: str | None) -> Order | None:
    if number is None:
        return None
    context = situation.context
    order = next((order for order in context.orders if _digits(order.number) == _digits(number)), None)
    order = next((order for order in context.orders if order.number == number), order)
    order = order or orders.get(situation.db, number)
    return order if order and order.email.lower() in context.addresses else None


def numbered(situation: Situation, text: str) -> list[Order]:
    return [order for number in _numbers(situation, text) if (order := own(situation, number))]


def named(situation: Situation, text: str) -> list[Order]:
    """The orders that this text names, by number or by an item."""
    if found := numbered(situation, text):
        return found
    known = situation.context.orders
    by_item = {mention.order_number for mention in mentions.items(text, known)}
    return [order for order in known if order.number in by_item]


def unknown_number(situation: Situation, text: str) -> str | None:
    """A number that was given for an order, when none of the customer's is named."""
    return None if numbered(situation, text) else next(iter(_numbers(situation, text)), None)


def candidates(situation: Situation, text: str, talk: Talk, suits: Callable[[Order], bool]) -> list[Order]:
    """The orders that may be meant, by the first kind of evidence there is. One order is an answer."""
    known = list(situation.context.orders)
    if found := named(situation, text):
        current = [order for order in found if order.number == talk.order_number]
        return current or [order for order in found if suits(order)] or found
    position = mentions.position(text) if talk.choices else None
    if position is not None and position < len(talk.choices) and (order := own(situation, talk.choices[position])):
        return [order]
    suitable = [order for order in known if suits(order)]
    listed = [order for order in known if order.number in talk.choices]
    if known and mentions.latest(text):
        return (listed or known)[:1]
    if known and mentions.says("earliest", text):
        return (listed or suitable or known)[-1:]
    if talk.order_number and mentions.says("other_one", text):
        others = [order for order in known if order.number != talk.order_number]
        return [order for order in others if suits(order)] or others or known
    if (order := own(situation, talk.order_number)) and (talk.procedure or suits(order) or not suitable):
        return [order]
    if (order := remembered(situation)) and (suits(order) or not suitable or _was_just_discussed(situation, order)):
        return [order]
    return suitable or [order for order in known if situation.at - order.placed_at < RECENT] or known


def means_each(situation: Situation, text: str, talk: Talk, found: Sequence[Order]) -> bool:
    """Several orders are all meant, as in "the pot and the lamp" or "both", and are not rival readings."""
    if not 1 < len(found) <= MOST_CHOICES:
        return False
    if len(numbered(situation, text)) > 1 or mentions.says("several", text):
        return True
    by_clause = [named(situation, clause) for clause in re.split(r",|\band\b", text)[:MOST_CLAUSES]]
    return all([order] in by_clause for order in found) or bool(talk.choices and mentions.everything(text))


def never_bought(situation: Situation, text: str) -> str | None:
    """A product that the text names, which is like nothing in the customer's orders."""
    product = mentions.product(text)
    bought = [item.name for order in situation.context.orders[:MOST_CHOICES] for item in order.items[:MOST_CLAUSES]]
    if product is None or not bought or named(situation, text):
        return None
    vectors = situation.library.embedder.embed([product, *bought])
    return product if max(vectors[1:] @ vectors[0]) < SAME_KIND else None


def earlier_fault(situation: Situation, order: Order, talk: Talk) -> Talk:
    """`talk`, with what the customer has lately said is wrong with these goods, so that they need not say it again."""
    for said in situation.context.window:
        if said.role != "customer" or not said.proven or situation.at - said.at > RECENT:
            continue
        cause = concerns.cause(said.text)
        if cause in ("damaged", "wrong") and mentions.orders_in(said.text, situation.context.orders) == [order]:
            faulty = lines(order, said.text, Talk())
            if {line.item for line in talk.lines} <= {line.item for line in faulty or amounts.whole(order)[:1]}:
                return talk.but(cause=cause, lines=faulty or talk.lines)
    return talk


def remembered(situation: Situation) -> Order | None:
    """The order that the customer last wrote about, on any channel."""
    context = situation.context
    if context.case and (order := own(situation, context.case.order_number)):
        return order
    for earlier in context.earlier:
        if situation.at - earlier.opened_at < RECENT and (order := own(situation, earlier.order_number)):
            return order
    for said in context.window:
        if situation.at - said.at < RECENT and len(found := mentions.orders_in(said.text, context.orders)) == 1:
            return found[0]
    return None


def in_general_terms(situation: Situation, text: str) -> str | None:
    """The text with the customer's own goods called "order", or None if it names none of them."""
    names = {
        word for order in named(situation, text) for item in order.items for word in re.findall(r"\w{3,}", item.name)
    }
    general = re.sub(rf"\b(?:(?:{'|'.join(names)})(?:e?s)?\b ?)+", "order ", text, flags=re.I) if names else text
    return general if general != text else None


def lines(order: Order, text: str, talk: Talk) -> tuple[Line, ...]:
    """The units that this text names, else those named before. Empty if none were."""
    if order.status == "delivered" and talk.cause == "missing" and mentions.says("only_came", text):
        return _not_received(order, text, talk)
    if talk.cause in ("damaged", "wrong"):
        text = _without_unwanted(order, text)
    if mentions.says("all_but", text) and (spared := _spared(order, text)):
        return tuple(line for line in amounts.whole(order) if line.item not in spared)
    count = mentions.quantity(text)
    found = mentions.items(text, [order])
    before = talk.lines if talk.order_number == order.number else ()
    if found:
        units = {line.item: line.quantity for line in before} if _ADDS.search(text) else {}
        units |= {mention.item: _units(order, mention.item, mention.quantity, text) for mention in found}
        return tuple(Line(item=item, quantity=quantity) for item, quantity in sorted(units.items()))
    if mentions.everything(text):
        return amounts.whole(order)
    only = before or amounts.whole(order)
    if count and len(only) == 1:
        return (Line(item=only[0].item, quantity=_units(order, only[0].item, count, text)),)
    position = mentions.position(text) if talk.awaiting == "items" else None
    if position is not None and position < len(order.items):
        return (amounts.whole(order)[position],)
    return before


def _not_received(order: Order, text: str, talk: Talk) -> tuple[Line, ...]:
    """ "I only got four" counts what came, so the claim is for the rest."""
    clause = next((part for part in re.split(r"[.,;!?]| but ", text) if mentions.says("only_came", part)), text)
    came = {line.item: line.quantity for line in lines(order, clause, talk.but(cause=None, lines=()))}
    rest = (line.but(quantity=line.quantity - came.get(line.item, 0)) for line in amounts.whole(order))
    return tuple(line for line in rest if line.quantity) if came else ()


def _without_unwanted(order: Order, text: str) -> str:
    """One item's fault is no ground to refund another that is merely being sent back."""
    sentences = clauses.split(text) if len(order.items) > 1 else []
    faulty = [part for part in sentences if concerns.cause(part) in ("damaged", "wrong")]
    if len(sentences) < 2 or not mentions.items(". ".join(faulty), [order]):
        return text
    return ". ".join(part for part in sentences if part in faulty or not mentions.says("sent_back", part))


def _spared(order: Order, text: str) -> set[int]:
    exception = re.split(r"\b(?:except|apart from|other than|but)\b(?: for)?|$", text, maxsplit=1, flags=re.I)[-1]
    return {mention.item for mention in mentions.items(re.split(r"[.,;]", exception)[0], [order])}


def _numbers(situation: Situation, text: str) -> list[str]:
    return [number for number in situation.plan.order_numbers[:MOST_CHOICES] if number.lower() in text.lower()]


def _units(order: Order, item: int, count: int | None, text: str) -> int:
    """Without a number, the singular means one and the plural all."""
    bought, noun = order.items[item].quantity, order.items[item].name.lower().split()[-1]
    if count is None and (further := re.search(r"(\w+) (?:more|other|further)\b", text, re.I)):
        count = mentions.quantity(further[1])
    if count is None and mentions.says("half", text):
        return max(1, bought // 2)
    singular = noun in re.findall(r"\w+", text.lower()) and not re.search(r"(?<!s)s$", noun)
    return max(1, min(bought, count or (1 if singular else bought)))


def _was_just_discussed(situation: Situation, order: Order) -> bool:
    return not situation.is_new_contact and situation.case is not None and situation.case.order_number == order.number


def _digits(number: str) -> str:
    return re.sub(r"^\D+", "", number) or number
