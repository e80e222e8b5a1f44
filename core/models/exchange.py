"""One question to a model and its answer, the same for every provider.

A prompt is complete in itself, and structure is asked for as JSON in the answer's text. So any model can take over at
any step, and no provider's rules for tools, signatures or a history apply.
"""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, Self, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import ValidationError

from core.records import Record

R = TypeVar("R", bound=Record)

CHARACTERS_PER_TOKEN = 3
_PASSING = {408, 424, 429, 500, 502, 503, 504, 529}
PAUSE = 0.1


@dataclass(frozen=True)
class Prompt:
    instructions: str
    """The same from one message to the next, so that providers cache it."""
    text: str
    wants_json: bool = False

    @classmethod
    def of(cls, instructions: str, **material: object) -> Self:
        """As JSON, nothing that a customer wrote can pass for another part. Empty parts are left out."""
        given = {name: part for name, part in material.items() if part}
        return cls(instructions, json.dumps(given, ensure_ascii=False, separators=(",", ":")), wants_json=True)

    @property
    def tokens(self) -> int:
        """A generous estimate."""
        return len((self.instructions + self.text).encode()) // CHARACTERS_PER_TOKEN


@dataclass(frozen=True)
class Answer:
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    whole: bool = True
    """False if it was cut off, filtered, or ended for a reason that we do not know."""


class Failure(Exception):
    """A model gave no answer. The message holds nothing of the prompt or of the provider's own words."""

    def __init__(self, why: str, said: object = "", *, retry_in: float | None = None, free: bool = True) -> None:
        super().__init__(why)
        self.said = " ".join(str(said).split())[:400]
        """The provider's own words. They may repeat the prompt, so only `doctor` shows them."""
        self.retry_in = retry_in
        """None if asking again would not help."""
        self.free = free
        """False if the provider may bill for it all the same."""

    @classmethod
    def of_status(cls, status: int, said: object, retry_after: float | None = None) -> Self:
        return cls(f"HTTP {status}", said, retry_in=(retry_after or PAUSE) if status in _PASSING else None)


class Provider(Protocol):
    def ask(self, prompt: Prompt, seconds: float) -> Answer:
        """Raises `Failure`, or `TimeoutError` when the seconds are up."""
        ...


def instructions(name: str, /, **facts: Any) -> str:
    """`templates/prompts/NAME.jinja`."""
    return _prompts().get_template(f"{name}.jinja").render(facts)


@cache
def _prompts() -> Environment:
    return Environment(loader=PackageLoader("templates", "prompts"), undefined=StrictUndefined, trim_blocks=True)


def parsed(record: type[R], answer: str) -> R | None:
    """The JSON object in an answer, without the code fence that models add. None if it is no such record."""
    if "\\u0000" in answer:  # the database cannot hold it
        return None
    try:
        return record.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    except ValidationError:
        return None
