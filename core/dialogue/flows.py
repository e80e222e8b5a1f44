"""A flow: the steps that the engine takes for one kind of request. docs/procedures.md describes its file."""

from collections.abc import Container
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from core.dialogue import expressions
from core.knowledge.answers import Topic
from core.nlu import labels
from core.nlu.commands import Reason, Trigger
from core.records import Record
from core.text.words import LANGUAGES

Intent = Literal[
    "order_status",
    "missing_order",
    "refund",
    "refund_status",
    "return",
    "cancel_order",
    "change_address",
    "question",
    "human",
    "privacy",
    "chat",
    "other",
]
Requirement = Literal["not_cancelled", "not_shipped", "delivered", "in_return_window", "money_left"]
BUILT_IN_SLOTS = ("order", "items", "reason", "address", "variant")
ASKED = "asked"
"""As a step's question: the customer's own words."""


def _by_language(text: dict[str, str]) -> dict[str, str]:
    if text and not text.get("en", "").strip():
        raise ValueError("needs words under `en`, which other languages fall back on")
    if unknown := set(text).difference(LANGUAGES):
        raise ValueError(f"has {min(unknown)}, but the languages are {', '.join(LANGUAGES)}")
    return text


def _known_labels(given: tuple[str, ...]) -> tuple[str, ...]:
    if unknown := set(given).difference(labels.ACTS):
        raise ValueError(f"the reader has no label called {min(unknown)}")
    return given


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def one_a_line(examples: Any) -> Any:
    return [line.strip() for line in examples.splitlines() if line.strip()] if isinstance(examples, str) else examples


Words = Annotated[
    dict[str, str], BeforeValidator(lambda v: {"en": v} if isinstance(v, str) else v), AfterValidator(_by_language)
]
Text = Annotated[Words, AfterValidator(lambda text: {k: expressions.checked_text(v) for k, v in text.items()})]
"""By language: a template, or the name of a macro in `templates/replies`."""
Expression = Annotated[str, AfterValidator(expressions.checked)]
Template = Annotated[str, AfterValidator(expressions.checked_text)]


class _Strict(Record):
    model_config = ConfigDict(extra="forbid", populate_by_name=True)


class Slot(_Strict):
    type: Literal["text", "integer", "boolean", "choice"] = "text"
    ask: Text = {}  # noqa: RUF012
    min: int = 1
    max: int = 99
    options: tuple[str, ...] = ()
    source: str | None = Field(None, alias="from")
    """The read whose rows are the options."""
    optional: bool = False
    """If the customer turns to something else, the flow ends and the question is not asked again."""
    prefer: Expression | None = None
    """For `order`: which of several orders is likely meant."""
    among: Literal["all", "unshipped"] = "all"
    """For `items`: the units that can be meant."""


class Lookup(_Strict):
    question: str
    topic: Topic | None = None


class Step(_Strict):
    """Its parts are done in the order in which they stand here."""

    condition: Expression | None = Field(None, alias="if")
    reason: Reason | None = None
    require: Literal["identity"] | None = None
    collect: Annotated[dict[str, Slot], BeforeValidator(lambda v: {v: {}} if isinstance(v, str) else v)] = {}  # noqa: RUF012
    say: Annotated[tuple[Text, ...], BeforeValidator(_listed)] = ()
    quote: Annotated[Lookup | None, BeforeValidator(lambda v: {"question": v} if isinstance(v, str) else v)] = None
    """Adds an article's answer, if there is a sure one."""
    answer: bool = False
    """Answers the customer's words from the articles, or else suggests or hands over."""
    confirm: Text = {}  # noqa: RUF012
    act: str | None = None
    cause: Literal["postage", "price_drop", "forgotten_code", "keep"] | None = None
    amount: Expression | None = None
    hand_over: str | None = None
    switch: str | None = None
    end: Literal["done", "ask", "close", "ignore"] | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not self.model_fields_set - {"condition"}:
            raise ValueError("does nothing")
        if sum(map(bool, (self.answer, self.act, self.hand_over, self.switch, self.end))) > 1:
            raise ValueError("only one of answer, act, hand_over, switch and end can stand in a step")
        if (self.cause is None) != (self.amount is None) or (self.cause and self.act != "refund"):
            raise ValueError("`cause` and `amount` go together, with `act: refund`")
        for name, slot in self.collect.items():
            if name not in BUILT_IN_SLOTS and (not name.isidentifier() or name in expressions.GIVEN):
                raise ValueError(f"a slot cannot be called {name}")
            if name not in BUILT_IN_SLOTS and not slot.ask and not slot.source:
                raise ValueError(f"the slot {name} needs `ask:` with the question")
            if slot.type == "choice" and not (slot.options or slot.source):
                raise ValueError(f"the slot {name} needs `options:` or `from:`")
        return self


class Read(_Strict):
    url: Template
    rows: str | None = None
    """The key under which the answer lists them, unless it is the list itself."""
    label: Template = "{{ row.name }}"


class Write(_Strict):
    label: Template
    method: Literal["POST", "PUT", "PATCH", "DELETE"] = "POST"
    url: Template
    body: dict[str, Template] = {}  # noqa: RUF012
    needs_approval: bool = True


class Flow(Trigger):
    model_config = ConfigDict(extra="forbid")

    labels: Annotated[tuple[str, ...], AfterValidator(_known_labels)] = ()
    examples: Annotated[tuple[str, ...], BeforeValidator(one_a_line)] = ()
    title: Words = {}  # noqa: RUF012
    """What an option for it is called."""
    intent: Intent = "question"
    category: str = "other"
    """For the team: billing, account, technical, delivery, product or other."""
    requires: tuple[Requirement, ...] = ()
    reply: Words = {}  # noqa: RUF012
    chases: bool = False
    """Someone who was promised something, and writes this, is taken to be asking after it."""
    takes_over: bool = False
    """The whole message goes to a person, and nothing else in it is taken up."""
    afterwards: Lookup | None = None
    """What the articles are asked once the agent has acted."""
    reads: dict[str, Read] = {}  # noqa: RUF012
    writes: dict[str, Write] = {}  # noqa: RUF012
    steps: tuple[Step, ...]

    @property
    def is_for_people(self) -> bool:
        return any(step.hand_over and not step.condition for step in self.steps) and not self.acts

    @property
    def is_small_talk(self) -> bool:
        return self.intent == "chat" or self.name == "unclear"

    @property
    def is_aside(self) -> bool:
        return self.name in ("off_topic", "unclear")

    @property
    def acts(self) -> bool:
        return any(step.act or step.switch for step in self.steps)

    @property
    def needs_order(self) -> bool:
        return any(name in BUILT_IN_SLOTS for step in self.steps for name in step.collect)

    def is_among(self, names: Container[str]) -> bool:
        """A policy that names `refund` or `return` also means the flows that report that intent."""
        return self.name in names or (self.intent != "question" and self.intent in names)

    def called(self, language: str) -> str:
        return in_language(self.title, language) or self.name.replace("_", " ").capitalize()


def in_language(text: dict[str, str], language: str) -> str:
    return text.get(language) or text.get("en", "")
