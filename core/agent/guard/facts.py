"""Figures, an order's status and what has been done about it must agree with the records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from core.agent.guard import figures, reading, statements
from core.agent.guard.evidence import Evidence, Objection
from core.agent.guard.figures import NUMBER, WEEKDAY, Figure
from core.agent.guard.statements import Part, Statement, known
from core.shops.orders import Order
from core.text import words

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
    for claim in map(Part.of, statement.claims()):
        about = statements.numbered(claim, statement.orders) or statement.orders
        general = _is_policy(claim, statement, evidence)
        if not general:
            yield from _wrong_action(claim, statement, about or evidence.orders, evidence)
        if statement.is_personal or about or claim.text.startswith("it "):
            yield from _wrong_status(claim, about)
            if not general and (claim.says("forecast") or (claim.says("unrecorded") and not claim.says("echo"))):
                yield Objection("it says where an order is or when it will come, which is not on record")


def _is_policy(claim: Part, statement: Statement, evidence: Evidence) -> bool:
    """It repeats what a cited passage says of all orders."""
    if statement.is_personal or claim.says("past") or not evidence.passages:
        return False
    shared = (len(claim.terms & sentence.terms) for sentence in statements.cited(evidence).sentences)
    return evidence.language != "en" or max(shared) >= 2


def _wrong_status(claim: Part, orders: Sequence[Order]) -> Iterator[Objection]:
    for stage, statuses in STAGES.items():
        if not (found := words.pattern(f"guard.{stage}").search(claim.text)):
            continue
        before = claim.text[: found.start()]
        if reading.says("possibility", before) or (stage == "shipped" and reading.says("refund", before)):
            continue  # "it can be cancelled", "the refund is on its way"
        denied = reading.denies(before)
        if denied and claim.says("echo"):
            continue  # "I'm sorry it hasn't arrived"
        true_in = statuses[:1] if reading.says("moving", found[0]) else statuses
        if not orders or any((order.status in true_in) == denied for order in orders):
            yield Objection(f"the records do not show the order as {'not ' * denied}{stage}")


def _wrong_action(
    claim: Part, statement: Statement, orders: Sequence[Order], evidence: Evidence
) -> Iterator[Objection]:
    """Of a customer's own order, a remedy may be reported as the ledger has it, or denied, and nothing else."""
    kind = next((kind for kind in ("refund", "return", "change_address") if claim.says(kind)), None)
    state = next((state for state in STATES if claim.says(state)), None)
    if kind and state and (statement.is_personal or claim.says("happened")):
        kinds, numbers = (kind, "cancel_order") if kind == "refund" else (kind,), {order.number for order in orders}
        states = {a.state for a in evidence.actions if a.kind in kinds and a.order_number in numbers}
        states |= {"done" for order in orders if kind == "refund" and order.refunded}
        denied = reading.denies(words.pattern(f"guard.{state}").split(claim.text)[0])
        if states.isdisjoint(STATES[state]) != denied:
            yield Objection(f"the records do not show a {kind.replace('_', ' ')} as {'not ' * denied}{state}")
    elif statement.is_personal and not statement.says("promised"):
        for found in words.pattern("guard.remedy").finditer(claim.text):
            before = claim.text[: found.start()]
            is_status = reading.says("cancelled", found[0]) and not reading.says("possibility", before)
            if not (is_status or reading.denies(before) or reading.says("asked_for", before)):
                yield Objection("it holds out a remedy that is not on record")


def _wrong_figures(statement: Statement, evidence: Evidence) -> Iterator[Objection]:
    today = evidence.at.astimezone(ZoneInfo(evidence.zone)).date()
    for phrase in statements.phrases(statement, evidence.language):
        stated = phrase.figures
        if (statement.orders or phrase.says("remedy")) and not statement.asks and not phrase.says("echo"):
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
    periodic = figure.unit in words.signals("guard")["units"]
    holding = [p for p in source.phrases if _among(figure, p.figures)]
    holding = [p for p in holding if not periodic or p.says("beyond") == phrase.says("beyond")]
    beside = phrase.figures - {figure}
    fit = max((source.weight(topic & p.terms) + len(beside & p.figures) for p in holding), default=-1)
    rivals = (p for p in source.phrases if p not in holding and any(_competes(figure, f) for f in p.figures - beside))
    return all(source.weight(topic & rival.terms) + len(beside & rival.figures) <= fit for rival in rivals)


def _competes(one: Figure, other: Figure) -> bool:
    if {one.unit, other.unit} == {"days", "business days"}:
        return True
    return one.unit == other.unit != NUMBER or (figures.is_money(one) and figures.is_money(other))


def _on_record(phrase: Part, statement: Statement, evidence: Evidence) -> set[Figure]:
    orders = statements.numbered(phrase, statement.orders) or statement.orders
    if not orders and (statement.says("refund") or "tracking" in statement.text) and "your " in statement.text:
        orders = evidence.orders
    allowed = {figure for name in evidence.names for figure in known(name).figures}
    allowed |= {Figure(NUMBER, str(len(evidence.orders)))} if " orders" in phrase.text and orders else set()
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
        amounts += [order.total] if not items or "paid" in phrase.text else []
    return {figures.amount(amount, order.currency) for amount in amounts if amount}


def _moments(phrase: Part, order: Order, evidence: Evidence) -> list[datetime | None]:
    """The dates that the phrase may give for this order: those of the events that it names, or else any."""
    actions = [action for action in evidence.actions if action.order_number == order.number]
    acted = [at for action in actions for at in (action.created_at, action.decided_at, action.settled_at)]
    events: dict[str, list[datetime | None]]
    events = {"placed": [order.placed_at], "shipped": [order.shipped_at], "delivered": [order.delivered_at]}
    events |= {"refund": acted, "return": acted, "cancelled": acted}
    named = [event for event in events if phrase.says(event) and not phrase.says("negation")]
    return [at for event in named or events for at in events[event]]


def _days(moments: Iterable[datetime | None], evidence: Evidence) -> set[Figure]:
    zone = ZoneInfo(evidence.zone)
    return {figure for at in moments if at for figure in figures.of_day(at.astimezone(zone).date())}
