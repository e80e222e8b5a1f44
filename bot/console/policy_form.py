"""The policy as a form: its fields' labels, and the way from a policy to what is typed and back."""

import re
from typing import Any

from babel.numbers import is_currency
from starlette.datastructures import QueryParams

from bot.console import lists
from bot.console.context import PageContext, found
from core.errors import Refused
from core.policy import Hours, Invalid, Limits, Policy, revised

LABELS = {
    "shop_name": "Shop name",
    "tone": "Tone",
    "time_zone": "Time zone",
    "locale": "Dates and money are written as in",
    "hours": "Business hours",
    "limits": "Refund limits",
    "customer_days": "A customer's limit spans, in days",
    "return_days": "Return window, in days",
    "refund_days": "Refund window, in days",
    "no_returns": "Products that cannot be returned",
    "return_instructions": "How to send goods back",
    "lost_after_days": "A parcel is lost after, in days",
    "contacts_before_hand_over": "Hand over at contact number",
    "trusted_systems": "Shops on which the assistant may act",
    "always_human": "Always for a person",
    "never_answer": "Questions that the assistant never answers",
    "guidance": "Guidance for a language model",
    "harm_advice": "Advice after an injury",
    "paused": "Pause the assistant",
    "refunds_paused": "Pause automatic refunds",
    "draft_only": "Draft-only",
    "draft_procedures": "Drafted for a person to send",
    "reply_within_hours": "Promise a reply within, in hours",
    "chase_after_minutes": "Remind approvers after, in minutes",
    "lead_after_minutes": "Tell a lead after, in minutes",
    "idle_hours": "Assume resolved after, in hours",
    "memory_characters": "History given to a model, in characters",
    "retention_days": "Keep conversations for, in days",
}
LISTS = ("trusted_systems", "always_human", "draft_procedures")
SWITCHES = ("paused", "refunds_paused", "draft_only")
TYPED_LISTS = ("no_returns", "never_answer")
OPTIONAL = ("locale", "return_instructions", "guidance", "harm_advice", "retention_days")
LINES = tuple(name for name in LABELS if name not in (*LISTS, *TYPED_LISTS, *SWITCHES, "hours", "limits"))
WEEK = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def filled(policy: Policy) -> QueryParams:
    hours = policy.hours or Hours()
    fields: list[tuple[str, Any]] = [(name, value) for name in LINES if (value := getattr(policy, name)) is not None]
    fields += [(name, value) for name in LISTS for value in getattr(policy, name)]
    fields += [(name, "\n".join(getattr(policy, name))) for name in TYPED_LISTS]
    fields += [(name, "on") for name in (*SWITCHES, "hours") if getattr(policy, name)]
    fields += [("opens", f"{hours.opens:%H:%M}"), ("closes", f"{hours.closes:%H:%M}")]
    fields += [("days", day) for day in hours.days]
    for row, (currency, limits) in enumerate(policy.limits.items()):
        fields += [(f"currency{row}", currency), *((f"{name}{row}", amount) for name, amount in limits)]
    return QueryParams(fields)


def base(visit: PageContext) -> Policy:
    """The version that the form was filled from. Version 0 is the defaults."""
    number = visit.whole_number("version", "The version", 0, 10**9)
    return found(lists.policy_version(visit.db, number)) if number else Policy()


def read(visit: PageContext, base: Policy) -> Policy:
    form = visit.form
    typed: dict[str, Any] = {name: visit.text(name) for name in LINES}
    typed |= {name: name in form for name in SWITCHES} | {name: visit.text(name) or None for name in OPTIONAL}
    typed |= {name: [line for line in visit.text(name).splitlines() if line.strip()] for name in TYPED_LISTS}
    for name in LISTS:  # the order of ticks is no change
        typed[name] = getattr(base, name) if set(form.getlist(name)) == set(getattr(base, name)) else form.getlist(name)
    hours = {"days": form.getlist("days"), "opens": visit.text("opens"), "closes": visit.text("closes")}
    # Whoever types hours into a form that had none means to keep them, ticked or not.
    blank = filled(Policy())
    untouched = {"days": blank.getlist("days"), "opens": blank["opens"], "closes": blank["closes"]}
    keeps_hours = "hours" in form or (base.hours is None and all(hours.values()) and hours != untouched)
    return changed(base, typed | {"hours": hours if keeps_hours else None, "limits": _limits(visit)})


def changed(base: Policy, changes: dict[str, Any]) -> Policy:
    try:
        return revised(base, changes)
    except Invalid as invalid:
        raise Refused(f"“{LABELS.get(str(invalid.field[0]), invalid.field[0])}” {invalid.cause}.") from None


def in_words(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case Hours():
            return f"{', '.join(WEEK[day] for day in value.days)}, {value.opens:%H:%M} to {value.closes:%H:%M}"
        case Limits():
            return f"{value.order} an order, {value.customer} a customer, {value.day} a day"
        case dict():
            return "; ".join(f"{currency} {in_words(limits)}" for currency, limits in value.items()) or "none"
        case tuple():
            return ", ".join(value).replace("_", " ") or "none"
    return "not set" if value is None else str(value)


def _limits(visit: PageContext) -> dict[str, dict[str, object]]:
    """A row that is left without a currency and amounts is no row."""
    limits: dict[str, dict[str, object]] = {}
    for row in (field.removeprefix("currency") for field in visit.form if re.fullmatch(r"currency\d+", field)):
        currency = visit.text(f"currency{row}").upper()
        amounts: dict[str, object] = {name: visit.amount(f"{name}{row}") for name in Limits.model_fields}
        if not currency and set(amounts.values()) == {None}:
            continue
        if not is_currency(currency) or currency in limits or None in amounts.values():
            raise Refused("Each row of refund limits needs a currency code of its own, such as EUR, and three amounts.")
        limits[currency] = amounts
    return limits
