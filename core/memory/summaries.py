"""A conversation in a few lines, chosen from what was said and done."""

import re
from collections.abc import Sequence
from textwrap import shorten

from core.actions import kinds
from core.conversations.messages import Message
from core.shops.actions import Action

_PLEASANTRY = re.compile(r"(hi|hello|hey|dear|good \w+|thanks?|thank you|yes|no|ok(ay)?)\b[\w ]{0,20}[,.!]*\s*$", re.I)


def gist(text: str, width: int = 160) -> str:
    """A message without its greeting, cut at a word."""
    lines = [line for line in text[: width * 10].splitlines() if line.strip() and not _PLEASANTRY.match(line.strip())]
    words = " ".join(lines) or text[: width * 2]
    return shorten(words, width, placeholder="…").removeprefix("…") or words[:width]


def describe(action: Action) -> str:
    return f"{kinds.describe(action)}: {action.state}."


def summarise(conversation: Sequence[Message], actions: Sequence[Action] = ()) -> str:
    """What the customer first wanted, what they last added, and what came of it."""
    asked = [m for m in conversation if m.role == "customer" and not _PLEASANTRY.match(m.text.strip())]
    asked = asked or [m for m in conversation if m.role == "customer"]
    answers = [m for m in conversation if m.role == "staff" and m.proven and m.state not in ("draft", "discarded")]
    parts = [f"Asked: “{gist(asked[0].text or asked[0].subject or '(a file)')}”"] if asked else []
    if len(asked) > 1:
        parts.append(f"Then: “{gist(asked[-1].text, 120)}”")
    if answers:
        parts.append(f"{answers[-1].author or 'Staff'} replied: “{gist(answers[-1].text, 140)}”")
    return " ".join([*parts, *map(describe, actions[:3])])
