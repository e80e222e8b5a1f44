"""One question to a model and its answer, the same for every provider.

A prompt is complete in itself: earlier tool calls are part of its text. So any model can take over at any step, and
no provider's signatures or rules for a history apply.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import ValidationError

from core.records import Record

R = TypeVar("R", bound=Record)

CHARACTERS_PER_TOKEN = 3
TOKENS_PER_TOOL = 150


@dataclass(frozen=True)
class Prompt:
    instructions: str
    text: str
    tools: Mapping[str, type[Record]] = field(default_factory=dict)
    """Each tool's arguments, by its name. The record's docstring describes it to the model."""

    @property
    def tokens(self) -> int:
        """A generous estimate."""
        return len((self.instructions + self.text).encode()) // CHARACTERS_PER_TOKEN + TOKENS_PER_TOOL * len(self.tools)


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: str | dict[str, Any]
    """As the model sent them, which may not even be JSON."""


@dataclass(frozen=True)
class Answer:
    text: str
    calls: tuple[Call, ...] = ()
    input_tokens: int = 0
    output_tokens: int = 0
    whole: bool = True
    """False if it was cut off, filtered, or ended for a reason that we do not know."""


class Failure(Exception):
    """A model gave no answer. The message holds nothing of the prompt or of the provider's own words."""

    def __init__(self, why: str, *, retry_in: float | None = None, free: bool = True) -> None:
        super().__init__(why)
        self.retry_in = retry_in
        """None if asking again would not help."""
        self.free = free
        """False if the provider may bill for it all the same."""


class Provider(Protocol):
    def ask(self, prompt: Prompt, seconds: float) -> Answer:
        """Raises `Failure`, or `TimeoutError` when the seconds are up."""
        ...


@cache
def instructions(name: str) -> str:
    """`templates/prompts/NAME.jinja`."""
    environment = Environment(loader=PackageLoader("templates", "prompts"), undefined=StrictUndefined)
    return environment.get_template(f"{name}.jinja").render()


def parsed(record: type[R], answer: str) -> R | None:
    """The JSON object in an answer, without the code fence that models add. None if it is no such record."""
    try:
        return record.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    except ValidationError:
        return None
