"""Records in a few words, as the team reads them on several cards. These are plain text, not markup."""

from collections.abc import Sequence

from core import money
from core.actions import kinds
from core.conversations.messages import Message
from core.conversations.promises import Promise
from core.records import now
from core.shops.actions import Action
from core.shops.orders import Order

_WAYS = {"email": "mail", "slack": "Slack", "api": "the shop's app", "import": "earlier history"}
ACTION_STATES = {"proposed": "waiting for approval", "approved": "under way", "unknown": "being checked"}


def way(channel: str) -> str:
    return _WAYS.get(channel, channel)


def action(action: Action) -> str:
    return f"{action.created_at:%d %b}: {kinds.describe(action)}, {ACTION_STATES.get(action.state, action.state)}"


def order(order: Order) -> str:
    since = {"delivered": order.delivered_at, "shipped": order.shipped_at}.get(order.status) or order.placed_at
    facts = [f"{order.number}: {money.spoken(order.total, order.currency)}", f"{order.status} {since:%d %b %Y}"]
    if order.refunded:
        facts.append(f"{money.spoken(order.refunded, order.currency)} refunded")
    if order.tracking:
        facts.append(f"{order.tracking.carrier} {order.tracking.number}")
    return " · ".join([*facts, ", ".join(f"{item.quantity} × {item.name}" for item in order.items)])


def promise(promise: Promise) -> str:
    due = f"{'OVERDUE since' if promise.due_at < now() else 'due'} {promise.due_at:%d %b}"
    return f"{promise.made_by} on {promise.made_at:%d %b}, {due}: “{brief(promise.text, 200)}”"


def speaker(message: Message) -> str:
    if message.role == "customer":
        return "Customer" if message.proven else "Customer (sender not proven)"
    return "Assistant" if message.role == "agent" else message.author or "Staff"


def story(said: Sequence[Message]) -> list[str]:
    """One line each. The customer's last words get more room, since they are what needs an answer."""
    last = next((message for message in reversed(said) if message.role == "customer"), None)
    return [f"{m.at:%d %b} · {way(m.channel)} · {speaker(m)}: {brief(m.text, 700 if m is last else 140)}" for m in said]


def brief(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def spaced(name: str) -> str:
    return name.replace("_", " ")
