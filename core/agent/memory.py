"""Working memory: what matters most about a customer right now, within a fixed number of characters."""

from collections.abc import Iterator

from core import money
from core.agent import subject
from core.agent.assess import Situation
from core.memory import history, summaries
from core.shops.orders import Order

LIVE_MESSAGES = 4
SECTIONS = ("Customer", "Promises we made", "Orders", "Actions", "Closed conversations", "Said earlier", "Conversation")


def working_memory(situation: Situation) -> str:
    """Facts are admitted in order of importance until the room is used, and then shown by section."""
    room = situation.context.policy.memory_characters
    kept: dict[str, list[str]] = {}
    for section, fact in _by_importance(situation):
        cost = len(fact) + 3 + (0 if section in kept else len(section) + 2)
        if cost <= room:
            room -= cost
            kept.setdefault(section, []).append(fact)
    kept.get("Conversation", []).reverse()
    return "\n".join(f"{name}:" + "".join(f"\n- {fact}" for fact in kept[name]) for name in SECTIONS if name in kept)


def describe(order: Order) -> str:
    goods = summaries.gist(", ".join(f"{item.quantity} x {item.name}" for item in order.items), 120)
    facts = [
        f"{order.number}: {goods}",
        money.spoken(order.total, order.currency),
        f"placed {order.placed_at:%Y-%m-%d}",
    ]
    when = {"shipped": order.shipped_at, "delivered": order.delivered_at}.get(order.status)
    facts.append({"paid": "not shipped yet"}.get(order.status, order.status) + (f" {when:%Y-%m-%d}" if when else ""))
    if order.tracking:
        facts.append(f"{order.tracking.carrier} {order.tracking.number}")
    if order.refunded:
        facts.append(f"{money.spoken(order.refunded, order.currency)} refunded")
    return "; ".join(facts)


def _by_importance(situation: Situation) -> Iterator[tuple[str, str]]:
    context, customer, case = situation.context, situation.customer, situation.case
    named = subject.named(situation, situation.plan.text) or list(filter(None, [subject.remembered(situation)]))
    live = [said for said in context.window if case and said.case_id == case.id]
    talk = [f"{said.role}{'' if said.proven else ' (unproven)'}: {summaries.gist(said.text, 200)}" for said in live]
    yield "Customer", customer.name or ("identity proven" if customer.email else "an anonymous visitor")
    for promise in context.promises[::-1][:3]:
        late = ", OVERDUE" if promise.due_at < situation.at else ""
        yield "Promises we made", f"{promise.made_at:%Y-%m-%d}{late}: {summaries.gist(promise.text)}"
    yield from (("Orders", describe(order)) for order in named[:2])
    yield from (("Actions", summaries.describe(action)) for action in context.actions[:2])
    yield from (("Conversation", line) for line in talk[:LIVE_MESSAGES])
    if context.customer:
        plan, shown = situation.plan, {said.id for said in live[:LIVE_MESSAGES]} | {m.id for m in situation.batch}
        recalled = history.search(situation.db, situation.library.embedder, customer.id, plan.text, 8, plan.vector)
        for old in [old for old in recalled if old.message_id not in shown][:3]:
            who = old.role if old.proven else f"{old.role} (unproven)"
            yield "Said earlier", f"{old.at:%Y-%m-%d} {who}: {summaries.gist(old.text)}"
    yield from (("Orders", describe(order)) for order in context.orders[:3] if order not in named[:2])
    for earlier in context.earlier[:3]:
        if earlier.summary:
            yield "Closed conversations", f"{earlier.opened_at:%Y-%m-%d}: {summaries.gist(earlier.summary, 220)}"
    yield from (("Conversation", line) for line in talk[LIVE_MESSAGES:])
