"""The one way in which learning uses a language model: a question in, a checked record out."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

import structlog
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import ValidationError
from pydantic_core import to_json

from core.records import Record

R = TypeVar("R", bound=Record)
log = structlog.get_logger()

Ask = Callable[[str, str], str | None]
"""Instructions and a text in, the model's answer out. None if every model fails or the spending cap is reached."""


class Unavailable(Exception):
    """No model answered. Asking again at once would not help."""


def ask_for(ask: Ask, record: type[R], prompt: str, material: object) -> R | None:
    """The model's answer to `templates/prompts/PROMPT.jinja`, or None if it is not such a record.

    Customers' words go in as JSON and never into the instructions.
    """
    answer = ask(_instructions(prompt), to_json(material, indent=1).decode())
    if answer is None:
        raise Unavailable
    try:
        return record.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])  # models add code fences
    except ValidationError:
        log.info("model.answer_unusable", prompt=prompt)
        return None


@cache
def _instructions(prompt: str) -> str:
    environment = Environment(loader=PackageLoader("templates", "prompts"), undefined=StrictUndefined)
    return environment.get_template(f"{prompt}.jinja").render()
