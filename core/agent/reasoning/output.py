"""The JSON in which a model gives its reading. `templates/prompts/reader.jinja` describes it. None of it is trusted."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator

from core.nlu.commands import Danger, Reason
from core.records import Record

MOST_COMMANDS = 12


class Lenient(Record):
    """Models write null for what they have nothing to say about, and numbers without quotes."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {k: v for k, v in given.items() if v not in (None, "")} if isinstance(given, dict) else given


class Item(Lenient):
    lines: tuple[str, ...] = ()
    count: Annotated[int, Field(ge=1)] | Literal["all"] | None = None


class Request(Lenient):
    do: Literal["start", "set"]
    flow: str = ""
    maybe: tuple[str, ...] = ()
    """Other flows that may be meant."""
    words: str = ""
    order: str | None = None
    items: tuple[Item, ...] = ()
    also: bool = False
    reason: Reason | None = None
    variant: str = ""
    address: str = ""
    amount: Annotated[Decimal, Field(gt=0, allow_inf_nan=False)] | None = None
    percent: Annotated[Decimal, Field(gt=0, le=100)] | None = None
    postage: bool = False
    promised: bool = False
    values: dict[str, str | bool] = {}  # noqa: RUF012


class Quote(Lenient):
    source: str
    words: str


class Written(Lenient):
    """An answer in the model's own words. Without a text, it has found that nothing answers the question."""

    do: Literal["answer", "unknown"] = "answer"
    words: str = ""
    quotes: tuple[Quote, ...] = ()
    text: str = ""
    safety: bool = False


class Reply(Lenient):
    do: Literal["yes", "no", "hesitate", "haggle", "withdraw", "arrived"]


class Pick(Lenient):
    do: Literal["pick"]
    option: int


class Raise(Lenient):
    do: Literal["alarm"]
    danger: Danger


class Pass(Lenient):
    do: Literal["hand_over"]
    reason: str = ""


Given = Annotated[Request | Written | Reply | Pick | Raise | Pass, Field(discriminator="do")]


class Output(Lenient):
    language: str | None = None
    angry: bool = False
    urgent: bool = False
    search: tuple[str, ...] = ()
    commands: Annotated[tuple[Given, ...], Field(max_length=MOST_COMMANDS)]


class Rewritten(Lenient):
    answers: tuple[Written, ...]
