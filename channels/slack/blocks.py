"""Block Kit within its limits. What others wrote goes through `plain`, or through `escape` into our own markup."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from channels.slack.api import Json

SECTION = 3000


class Card(NamedTuple):
    text: str
    """Markup, shown in notifications."""
    blocks: list[Json] | None = None


def escape(text: str, limit: int = 200) -> str:
    """Escaping lengthens a text, so it is cut afterwards."""
    return cut_markup(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"), limit)


def inline(text: str, limit: int = 100) -> str:
    """A name or a title, which must not start a line that looks like one of ours."""
    return escape(" ".join(text.split()), limit)


def cut(text: str, limit: int) -> str:
    return text if len(_head(text, limit)) == len(text) else _head(text, limit - 1) + "…"


def cut_markup(text: str, limit: int) -> str:
    short = cut(text, limit)
    return text if short == text else re.sub(r"(&\w{0,3}|<[^<>]*)…$", "…", short)


def pieces(text: str, limit: int = SECTION) -> Iterator[str]:
    """All of a text, split at line ends or spaces where it has them."""
    while len(head := _head(text, limit)) < len(text):
        end = next((at + 1 for gap in ("\n", " ") if (at := head.rfind(gap)) > len(head) // 2), len(head))
        yield text[:end]
        text = text[end:]
    yield text


def _head(text: str, limit: int) -> str:
    """An emoji counts as two, in case Slack counts UTF-16 units."""
    return text[:limit].encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")


def plain(text: str, limit: int = SECTION) -> Json:
    return {"type": "plain_text", "text": cut(text.strip(), limit) or "(no text)", "emoji": False}


def markup(text: str, limit: int = SECTION) -> Json:
    return {"type": "mrkdwn", "text": cut_markup(text, limit), "verbatim": True}


def header(text: str) -> Json:
    return {"type": "header", "text": plain(" ".join(text.split()), 150)}


def section(text: str, accessory: Json | None = None) -> Json:
    return {"type": "section", "text": markup(text)} | ({"accessory": accessory} if accessory else {})


def words(text: str, limit: int = SECTION) -> list[Json]:
    """Someone's own words, in as many sections as they need."""
    return [{"type": "section", "text": plain(piece)} for piece in pieces(cut(text.strip(), limit))]


def titled(title: str, lines: Iterable[str], limit: int = 1500) -> list[Json]:
    """Our heading over others' words, or nothing if there are none."""
    text = "\n".join(lines)
    return [context(f"*{title}*"), *words(text, limit)] if text.strip() else []


def fields(facts: Mapping[str, str | None]) -> Json:
    shown = [markup(f"*{name}*\n{value}", 2000) for name, value in facts.items() if value]
    return {"type": "section", "fields": shown[:10]}


def context(*parts: str | None) -> Json:
    return {"type": "context", "elements": [markup(" · ".join(filter(None, parts)))]}


def button(label: str, action_id: str, value: object, style: Literal["primary", "danger"] | None = None) -> Json:
    element = {"type": "button", "text": plain(label, 75), "action_id": action_id, "value": str(value)}
    return element | ({"style": style} if style else {})


def buttons(*elements: Json | None) -> list[Json]:
    shown = list(filter(None, elements))
    return [{"type": "actions", "elements": shown}] if shown else []


def divider() -> Json:
    return {"type": "divider"}


def when(moment: datetime, style: str = "{date_short_pretty} {time}") -> str:
    """Slack shows it in each reader's own time zone."""
    return f"<!date^{int(moment.timestamp())}^{style}|{moment:%Y-%m-%d %H:%M %Z}>"


def link(url: str | None, label: str) -> str:
    """`label` is markup."""
    return f"<{escape(url, 1000).replace('|', '%7C')}|{label}>" if url and re.fullmatch(r"https?://\S+", url) else label
