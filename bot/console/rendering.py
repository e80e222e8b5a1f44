"""The console's templates, which escape everything, and how they write times, money and names."""

import hashlib
import re
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import Any, get_args
from urllib.parse import quote
from uuid import uuid4
from zoneinfo import ZoneInfo

from babel.dates import format_timedelta
from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markdown_it import MarkdownIt
from markupsafe import Markup

from core import money
from core.actions import details, kinds, staff_refunds
from core.actions.autonomy import RULES
from core.conversations.messages import Channel
from core.dialogue.handover import REASONS
from core.learning import signals
from core.records import now
from core.shops import amounts

STYLES, SCRIPTS = ("console.css", "insight.css"), ("typing.js", "live.js", "composer.js", "console.js", "setup.js")
STATIC = dict.fromkeys(STYLES, "text/css") | dict.fromkeys(SCRIPTS, "text/javascript") | {"icon.svg": "image/svg+xml"}


def render(template: str, /, **facts: Any) -> str:
    return _environment().get_template(template).render(facts)


def compile_all() -> None:
    """Ahead of need, since the case page's templates take longer to compile than any page takes to serve."""
    for name in _environment().list_templates(["html"]):
        _environment().get_template(name)


@cache
def static(name: str) -> bytes:
    return (files("templates") / "console" / "static" / name).read_bytes()


@cache
def static_url(name: str) -> str:
    return f"/console/static/{name}?v={hashlib.sha256(static(name)).hexdigest()[:10]}"


def words(name: object) -> str:
    """`order_status` as a person writes it."""
    return re.sub(r"[_.]", " ", str(name)).capitalize()


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    for unit, size, below in (("ms", 0.001, 1), ("s", 1, 90), ("min", 60, 5400), ("h", 3600, 172_800)):
        if seconds < below:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds / 86_400:.0f} days"


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def _markdown(text: str) -> Markup:
    """Without raw HTML and images."""
    return Markup(MarkdownIt("js-default").disable("image").render(text))


def _initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"[^\W\d_]+", name.partition("@")[0])[:2]).upper() or "?"


@pass_context
def _clock(context: Context, moment: datetime, pattern: str = "%-d %b %Y, %H:%M") -> str:
    return moment.astimezone(ZoneInfo(context["visit"].policy.time_zone)).strftime(pattern)


@pass_context
def _ago(context: Context, moment: datetime) -> Markup:
    gap = moment - now()
    near = abs(gap) < timedelta(minutes=1)
    said = "just now" if near else format_timedelta(gap, threshold=1, add_direction=True, locale="en")
    exact = _clock(context, moment, "%-d %b %Y, %H:%M %Z")
    return Markup('<time datetime="{}" title="{}">{}</time>').format(moment.isoformat(), exact, said)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("templates", "console"),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        static_url=static_url, new_key=uuid4, now=now, staff_refunds=staff_refunds, RULES=RULES, REASONS=REASONS
    )
    environment.globals["CHANNEL_NAMES"] = get_args(Channel)
    environment.filters.update(
        ago=_ago,
        checked=signals.checked,
        clock=_clock,
        commas="{:,}".format,
        counted=lambda number, noun: f"{number:,} {noun}{'' if number == 1 else 's'}",
        details=details.of,
        duration=duration,
        hue=lambda name: sum(str(name).encode()) % 6,
        initials=_initials,
        label=kinds.label,
        markdown=_markdown,
        money=money.spoken,
        paid=amounts.line_costs,
        percent=percent,
        plain=money.plain,
        segment=lambda name: quote(name, safe=""),
        words=words,
    )
    return environment
