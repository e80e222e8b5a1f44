"""The one way in which learning uses a language model: a question in, a checked record out."""

from collections.abc import Callable
from typing import TypeVar

from pydantic_core import to_json

from core.models import exchange
from core.records import Record

R = TypeVar("R", bound=Record)

Ask = Callable[[str, str], str | None]
"""Instructions and a text in, the model's answer out. None if every model fails or the spending cap is reached."""


class Unavailable(Exception):
    """No model answered. Asking again at once would not help."""


def ask_for(ask: Ask, record: type[R], prompt: str, material: object) -> R | None:
    """The model's answer to `templates/prompts/PROMPT.jinja`, or None if it is not such a record.

    Customers' words go in as JSON and never into the instructions.
    """
    answer = ask(exchange.instructions(prompt), to_json(material, indent=1).decode())
    if answer is None:
        raise Unavailable
    return exchange.parsed(record, answer)
