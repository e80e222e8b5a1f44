"""Figures, an order's status and what has been done about it must agree with the records."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from core.agent.guard import figures, reading, statements
from core.agent.guard.evidence import Evidence, Objection
from core.agent.guard.figures import NUMBER, WEEKDAY, Figure
from core.agent.guard.statements import Part, Statement, known
from core.agent.understanding import words
from core.shops.orders import Order

STAGES = {
    "paid": ("paid",),
    "shipped": ("shipped", "delivered"),
    "delivered": ("delivered",),
    "cancelled": ("cancelled",),
}
"""For each thing that can be said of an order, the statuses in which it is true."""
STATES = {
    "rejected": ("rejected",),
    "proposed": ("proposed",),
    "done": ("done",),
    "approved": ("approved", "unknown", "done"),
}


def objections(statement: Statement, evidence: Evidence) -> list[Objection]:
    """ "Your parcel" may be any of several orders, but all that is said of it must be true of one."""
    if len(statement.orders) < 2 or statements.numbered(statement, statement.orders):
        return list(_objections(statement, evidence))
    return min(
        (list(_objections(replace(statement, orders=(order,)), evidence)) for order in statement.orders), key=len
    )


def _objections(statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    yield from _wrong_figures(statement, evidence)
    numbered = statements.numbered(statement, evidence.orders)
    goods = statements.with_goods(statement, evidence.orders)
    if numbered and goods and not any(order in numbered for order in goods):
        yield Objection("it names goods that are not in that order")
    for carrier in words.pattern("guard.carriers").findall(statement.text):
        theirs = " ".join(order.tracking.carrier for order in statement.orders if order.tracking)
        general = not statement.is_personal and known(carrier).terms <= statements.cited(evidence).terms
        if carrier not in reading.plain(theirs) and not general:
            yield Objection(f"the carrier {carrier.upper()} is not on record")
    for clause in map(Part.of, reading.clauses(statement.text)):
        if not _is_supposed(clause, statement):
            yield from _wrong_progress(clause, statement, evidence)


def _is_supposed(clause: Part, statement: Statement) -> bool:
    """Only what follows an "if" is supposed: "it was refunded when you wrote" still says that it was."""
    last = statement.text.endswith(clause.text)
    return (statement.asks and last) or not reading.before_condition(clause.text).strip()


def _wrong_progress(clause: Part, statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    text = reading.before_condition(clause.text)
    about = statements.numbered(clause, statement.orders) or statement.orders
    kind = next((kind for kind in ("refund", "return", "change_address") if reading.says(kind, text)), None)
    if kind and not _is_policy(clause, statement, evidence):
        yield from _wrong_action(text, kind, about or evidence.orders, evidence)
    if not (statement.is_personal or about or text.startswith("it ")):
        return
    if reading.says("forecast", text) and not _is_policy(clause, statement, evidence):
        yield Objection("it says when an order will ship or arrive, which is not on record")
    if reading.says("unrecorded", text) and not clause.says("echo") and not _is_policy(clause, statement, evidence):
        yield Objection("it gives an order a status that is not on record")
    for stage, statuses in STAGES.items():
        found = words.pattern(f"guard.{stage}").search(text)
        if not found or reading.says(
            "possibility", text[: found.start()].replace("can see", "").replace("can conf", "")
        ):
            continue
        if (kind == "refund" and stage == "shipped") or (clause.says("echo") and stage == "delivered"):
            continue  # "the refund is on its way", "I'm sorry it hasn't arrived"
        denied = reading.says("negation", text[: found.start()].rpartition(" and ")[2])
        moving = stage == "shipped" and found[0].startswith(("on ", "in ", "en ", "out ", "unterwegs"))
        true_of = [(order.status in (statuses[:1] if moving else statuses)) != denied for order in about]
        if not true_of or not (all if statements.numbered(clause, about) else any)(true_of):
            yield Objection(f"the records do not show the order as {'not ' * denied}{stage}")


def _is_policy(clause: Part, statement: Statement, evidence: Evidence) -> bool:
    """It repeats what a cited passage says of all orders."""
    particular = statement.is_personal or "your " in clause.text.partition(" to ")[0] or " been " in clause.text
    return not particular and any(len(clause.terms & s.terms) >= 2 for s in statements.cited(evidence).sentences)


def _wrong_action(text: str, kind: str, orders: Iterable[Order], evidence: Evidence) -> Iterator[Objection]:
    state = next((state for state in STATES if reading.says(state, text)), None)
    if state is None or not reading.says("happened", text):
        return
    kinds = (kind, "cancel_order") if kind == "refund" else (kind,)
    numbers = {order.number for order in orders}
    states = {a.state for a in evidence.actions if a.kind in kinds and a.order_number in numbers}
    states |= {"done" for order in orders if kind == "refund" and order.refunded}
    denied = reading.says("negation", text)
    if states.isdisjoint(STATES[state]) != denied:
        yield Objection(f"the records do not show a {kind.replace('_', ' ')} as {'not ' * denied}{state}")


def _wrong_figures(statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    today = evidence.at.astimezone(ZoneInfo(evidence.zone)).date()
    for phrase in statements.phrases(statement, evidence.language):
        stated = phrase.figures
        if statement.orders and not statement.asks and not phrase.says("echo"):
            stated |= figures.days_meant(phrase.text, today)
        if not stated:
            continue
        on_record = _on_record(phrase, statement, evidence)
        for figure in sorted(stated):
            if not (_among(figure, on_record) or _is_cited(figure, phrase, statement, evidence)):
                yield from _unless_repeated(figure, statement, evidence)


def _unless_repeated(figure: Figure, statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    """The customer's own figure may be asked about or denied. It does not become true by their saying it."""
    theirs = figure in statements.source((evidence.question, *evidence.said)).figures and figure.unit != figures.LINK
    if not (theirs and (statement.asks or statement.says("echo") or statement.says("negation"))):
        yield Objection(f"{figure} is not borne out by the records or the cited articles")
    elif figure.unit != NUMBER:
        yield Objection(f"{figure} is only the customer's word", firm=False)


def _among(figure: Figure, allowed: Iterable[Figure]) -> bool:
    """A bare number may be an amount or a period whose unit went unsaid."""
    bare = figure.unit == NUMBER
    return any(figure == other or (bare and figure.value == other.value and other.unit != WEEKDAY) for other in allowed)


def _is_cited(figure: Figure, phrase: Part, statement: Statement, evidence: Evidence) -> bool:
    """A passage has the figure, and has no other for the very thing that the phrase speaks of."""
    source = statements.cited(evidence)
    if not _among(figure, source.figures):
        return False
    if statement.is_personal and figure.unit != figures.LINK and evidence.language == "en":
        fitting = (
            len(statement.terms & s.terms) for s in source.sentences if any(f.value == figure.value for f in s.figures)
        )
        if max(fitting, default=0) < (2 if figures.is_money(figure) else 1):
            return False
    topic = phrase.terms - {reading.term("cost")}
    fit = max(source.weight(topic & p.terms) for p in source.phrases if _among(figure, p.figures))
    rivals = (p for p in source.phrases if figure not in p.figures and any(_competes(figure, f) for f in p.figures))
    return all(source.weight(topic & rival.terms) <= fit for rival in rivals)


def _competes(one: Figure, other: Figure) -> bool:
    return one.unit == other.unit != NUMBER or (figures.is_money(one) and figures.is_money(other))


def _on_record(phrase: Part, statement: Statement, evidence: Evidence) -> set[Figure]:
    orders = statements.numbered(phrase, statement.orders) or statement.orders
    if not orders and (statement.says("refund") or "tracking" in statement.text) and "your " in statement.text:
        orders = evidence.orders
    allowed = {figure for name in evidence.names for figure in known(name).figures}
    for order in orders:
        tracking = (order.tracking.number, order.tracking.url) if order.tracking else ()
        texts = (order.number, order.address, *tracking, *(item.name for item in order.items))
        allowed.update(*(known(text).figures for text in texts if text))
        allowed |= {Figure(NUMBER, str(item.quantity)) for item in order.items}
        allowed |= _amounts(phrase, statement, order, evidence) | _days(_moments(phrase, order, evidence), evidence)
    if statement.says("promised"):
        allowed.update(*(known(promise.text).figures for promise in evidence.promises))
        allowed |= _days([at for promise in evidence.promises for at in (promise.made_at, promise.due_at)], evidence)
    if phrase.says("echo"):
        allowed |= _days(evidence.said_at, evidence)
    return allowed


def _amounts(phrase: Part, statement: Statement, order: Order, evidence: Evidence) -> set[Figure]:
    items = [item for item in order.items if statements.names(phrase, item.name)]
    if phrase.says("refund") or (statement.says("refund") and not phrase.says("total")):
        amounts = [order.refunded, *(a.amount for a in evidence.actions if a.order_number == order.number)]
    elif phrase.says("total"):
        amounts = [order.total]
    else:
        amounts = [
            each for item in items or order.items for each in (item.price, item.price * item.quantity, item.paid)
        ]
        amounts += [order.total] if len(items) in (0, len(order.items)) else []
    return {figures.amount(amount, order.currency) for amount in amounts if amount}


def _moments(phrase: Part, order: Order, evidence: Evidence) -> list[datetime | None]:
    """The dates that the phrase may give for this order: those of the events that it names, or else any."""
    actions = [action for action in evidence.actions if action.order_number == order.number]
    acted = [at for action in actions for at in (action.created_at, action.decided_at, action.settled_at)]
    events = {"placed": [order.placed_at], "shipped": [order.shipped_at], "delivered": [order.delivered_at]}
    events |= {"refund": acted, "return": acted, "cancelled": acted}
    named = [event for event in events if phrase.says(event) and not phrase.says("negation")]
    return [at for event in named or events for at in events[event]]


def _days(moments: Iterable[datetime | None], evidence: Evidence) -> set[Figure]:
    zone = ZoneInfo(evidence.zone)
    return {figure for at in moments if at for figure in figures.of_day(at.astimezone(zone).date())}
