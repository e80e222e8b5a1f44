"""Every sentence a customer reads is a macro in `templates/replies/LANGUAGE/TOPIC.jinja`."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton
from babel.lists import format_list
from jinja2 import Environment, PackageLoader, StrictUndefined, TemplateNotFound

from core import money
from core.shops.actions import Line
from core.shops.orders import Order
from core.text.words import LANGUAGES

MOST_NAMED = 3


def say(name: str, language: str | None, /, **facts: Any) -> str:
    """`say("refund.offer", "de", ...)` calls the macro `offer` of `de/refund.jinja`, or the English one without it.

    The language may be a locale, such as `en_GB`, which then decides how dates and money are written.
    As in Markdown, a blank line separates paragraphs and `- ` starts a list item. Other line breaks are spaces.
    """
    paragraphs = re.split(r"\n\s*\n", str(_macro(name, language)(**facts)).strip())
    return "\n\n".join("\n".join(" ".join(line.split()) for line in re.split(r"\n\s*(?=- )", p)) for p in paragraphs)


def say_with(name: str, language: str | None, known: Mapping[str, Any]) -> str:
    """With those of the known facts that the macro takes."""
    return say(name, language, **{fact: known[fact] for fact in _macro(name, language).arguments if fact in known})


def has(name: str) -> bool:
    try:
        return callable(_macro(name, "en"))
    except (AttributeError, TemplateNotFound):
        return False


def first_name(name: str | None) -> str | None:
    """What to call someone, if the name that they gave starts with a word that can be one."""
    match = re.match(r"(?!(?:mr|mrs|ms|dr)\b)[^\W\d_]{2,20}(?:[-'][^\W\d_]{2,20})?(?= |$)", name or "", re.I)
    return match[0] if match else None


def spoken(language: str | None) -> str:
    """The language to reply in."""
    return language if language in LANGUAGES else "en"


def _macro(name: str, language: str | None) -> Any:
    topic, _, sentence = name.partition(".")
    locale = language if language and language.partition("_")[0] in LANGUAGES else "en"
    return getattr(_topic(locale, topic), sentence, None) or getattr(_topic("en", topic), sentence)


@cache
def _topic(locale: str, topic: str) -> Any:
    language = locale.partition("_")[0]
    return _environment(locale).select_template([f"{language}/{topic}.jinja", f"en/{topic}.jinja"]).module


@cache
def _environment(locale: str) -> Environment:
    environment = Environment(loader=PackageLoader("templates", "replies"), undefined=StrictUndefined)
    environment.filters.update(filters(locale))
    return environment


def filters(language: str) -> dict[str, Callable[..., str]]:
    def day(moment: datetime, zone: str = "UTC") -> str:
        return format_skeleton("MMMMd", moment, tzinfo=ZoneInfo(zone), locale=language)

    def listed(words: Sequence[str]) -> str:
        return format_list(list(words), locale=language)

    def goods(order: Order, lines: Sequence[Line] = ()) -> str:
        """Some of an order's items, or all of them."""
        units = [(line.item, line.quantity) for line in lines] or list(enumerate(i.quantity for i in order.items))
        names = [
            f"{count} × {order.items[n].name}" if order.items[n].quantity > 1 else order.items[n].name
            for n, count in units
        ]
        return listed(names) if lines or len(names) <= MOST_NAMED else f"{', '.join(names[:MOST_NAMED])}, …"

    return {"money": partial(money.spoken, language=language), "day": day, "listed": listed, "goods": goods}
