"""Procedures: how the agent recognises a request, and what it does about it."""

from typing import Literal

from core.actions.records import Kind
from core.records import Record

Intent = Literal[
    "order_status",
    "missing_order",
    "refund",
    "refund_status",
    "return",
    "cancel_order",
    "change_address",
    "question",
    "human",
    "privacy",
    "chat",
    "other",
]


class Procedure(Record):
    name: str
    intent: Intent
    category: str
    """For the team: billing, account, technical, delivery, product or other."""
    does: Literal["report_order", "trace_order", "report_refund", "act", "answer", "reply", "hand_over"]
    ask_for: tuple[Literal["order", "items", "cause", "address"], ...] = ()
    requires: tuple[Literal["not_cancelled", "not_shipped", "delivered", "in_return_window", "money_left"], ...] = ()
    action: Kind | None = None
    template: str | None = None
    """A macro in `templates/replies`: what `reply` and `hand_over` say, or the offer that `act` makes."""
    reply: dict[str, str] = {}  # noqa: RUF012
    """A shop's own words by language, in place of the template."""
    examples: tuple[str, ...] = ()
