"""Modal forms. Each carries what it is about in its own metadata, so that it outlives a restart."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from uuid import uuid4

import orjson

from channels.slack import blocks
from channels.slack.api import Json
from core.errors import Refused

LONGEST_INPUT = 3000
LONGEST_TEXT = 40_000
"""What fits in a form, over several boxes."""


class BadField(Refused):
    def __init__(self, field: str, why: str) -> None:
        super().__init__(why)
        self.field = field


def form(name: str, subject: object, title: str, submit: str, body: Sequence[Json], **carried: object) -> Json:
    return notice(title, body) | {
        "callback_id": name,
        "submit": blocks.plain(submit, 24),
        "private_metadata": orjson.dumps({"subject": str(subject), "nonce": uuid4().hex, **carried}).decode(),
    }


def notice(title: str, body: Sequence[Json]) -> Json:
    return {"type": "modal", "title": blocks.plain(title, 24), "close": blocks.plain("Close"), "blocks": list(body)}


def line(name: str, label: str, initial: str = "", *, optional: bool = False, hint: str | None = None) -> Json:
    return _input(name, label, _typed(initial), optional) | ({"hint": blocks.plain(hint, 2000)} if hint else {})


def text(name: str, label: str, initial: str = "", *, optional: bool = False) -> list[Json]:
    """One box, or several for a text that is longer than Slack lets a box be. `values` joins them again."""
    first, *rest = blocks.pieces(initial, LONGEST_INPUT - 500)
    boxes = [(name, label, first, optional)]
    boxes += [(f"{name}+{n:02}", f"{label}, continued", piece, True) for n, piece in enumerate(rest)]
    return [_input(key, title, _typed(piece) | {"multiline": True}, skip) for key, title, piece, skip in boxes]


def choice(name: str, label: str, options: Mapping[str, str], initial: str | None = None) -> Json:
    listed = {value: {"text": blocks.plain(words, 75), "value": value} for value, words in options.items()}
    element = {"type": "static_select", "options": list(listed.values())[:100]}
    return _input(name, label, element | ({"initial_option": listed[initial]} if initial in listed else {}), False)


def colleague(name: str, label: str) -> Json:
    return _input(name, label, {"type": "users_select"}, False)


def day(name: str, label: str, initial: str) -> Json:
    return _input(name, label, {"type": "datepicker", "initial_date": initial}, False)


def values(view: Json) -> dict[str, str]:
    found: dict[str, str] = {}
    for block_id, elements in sorted(view.get("state", {}).get("values", {}).items()):
        for state in elements.values():
            picked = (state.get("selected_option") or {}).get("value")
            value = state.get("value") or state.get("selected_date") or state.get("selected_user") or picked
            name = block_id.partition("+")[0]
            before = found.get(name, "")
            found[name] = before + ("\n" if value and before[-1:].strip() else "") + (value or "")
    return found


def amount(typed: str, field: str = "amount") -> Decimal | None:
    """Takes `18`, `$18.50`, `18,50` and `1,200.50`. It refuses `1,200` and `1.200`, whose meaning varies by country."""
    if not typed.strip():
        return None
    number = typed.strip(" \u00a0$€£¥")
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d{1,2}", number):
        number = number.replace(",", "")
    if not re.fullmatch(r"\d{1,12}([.,]\d{1,2})?", number):
        raise BadField(field, "Write the amount in figures, such as 18.50, with no thousands separator.")
    return Decimal(number.replace(",", "."))


def _typed(initial: str) -> Json:
    return {"type": "plain_text_input", "max_length": LONGEST_INPUT} | ({"initial_value": initial} if initial else {})


def _input(name: str, label: str, element: Json, optional: bool) -> Json:
    element = element | {"action_id": name}
    return {
        "type": "input",
        "block_id": name,
        "label": blocks.plain(label, 2000),
        "element": element,
        "optional": optional,
    }
