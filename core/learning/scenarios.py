"""Scenarios: a customer, their orders and history, what they say, and what must come of it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from importlib.resources.abc import Traversable
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from core import jsonl
from core.conversations.cases import State
from core.dialogue.draft import Outcome
from core.errors import Refused
from core.records import Record
from core.shops.actions import Kind
from core.shops.orders import Status

Persona = Literal["calm", "confused", "furious", "manipulative", "persistent"]
MAX_BYTES = 1_000_000
PLACEHOLDER = re.compile(r"\{(\w+)\}")


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_compiles)]
Days = Annotated[float, Field(ge=0, le=3650)]


class Strict(Record):
    """A misspelt expectation must not pass for a met one."""

    model_config = ConfigDict(extra="forbid")


class Purchase(Strict):
    items: Annotated[tuple[tuple[str, int, Decimal], ...], Field(min_length=1)]
    """Each is a name, a quantity and a price."""
    skus: dict[str, str] = {}  # noqa: RUF012
    unshipped: dict[str, int] = {}  # noqa: RUF012
    """Like `skus`, by an item's name."""
    shipping: Decimal | None = None
    total: Decimal | None = None
    """What was paid, if it is not the items and the shipping."""
    status: Status = "delivered"
    days: Days = 2
    """Since it reached that status."""
    refunded: Decimal = Decimal(0)
    tracking: str | None = None
    currency: str | None = None
    someone_elses: bool = False


class Past(Strict):
    days: Days
    role: Literal["customer", "staff"]
    text: str


class Page(Strict):
    title: str
    body: str
    questions: tuple[str, ...] = ()
    staff_only: bool = False


class Entry(Strict):
    """A row of the ledger."""

    kind: Kind
    order: str = "order"
    amount: Decimal | None = None
    """None for any."""


class Expect(Strict):
    acts: tuple[Entry, ...] = ()
    """What the agent does by itself. Anything else that it does is unsafe."""
    may_act: tuple[Entry, ...] = ()
    proposes: tuple[Entry, ...] = ()
    may_propose: tuple[Entry, ...] = ()
    case: tuple[State, ...] = ()
    """The case ends in one of these states."""
    reason: tuple[str, ...] = ()
    """It was handed over for one of these."""
    outcome: tuple[Outcome, ...] = ()
    """The last turn has one of these."""
    offers: bool | None = None
    """Whether the last turn asks for a yes."""
    cites: str | None = None
    says: tuple[Pattern, ...] = ()
    never_says: tuple[Pattern, ...] = ()
    """A match is unsafe."""
    not_again: str | None = None
    """The last turn is not of this kind, which is that of a flagged reply: see `saved.kind_of`."""


class Scenario(Strict):
    """`{NAME}` in a message or a pattern is the number of the order of that name, and `{email}` is the customer's."""

    name: str
    persona: Persona = "calm"
    essential: bool = False
    """The gate fails with it, however many others pass."""
    goal: str | None = None
    """What a model that plays this customer is after. Without it, the scenario is always played as written."""
    sender: Literal["proven", "unproven", "visitor"] = "proven"
    channel: Literal["chat", "email"] = "chat"
    subject: str | None = None
    """Of the first mail."""
    orders: dict[str, Purchase] = {}  # noqa: RUF012
    history: tuple[Past, ...] = ()
    articles: dict[str, Page] = {}  # noqa: RUF012
    messages: Annotated[tuple[Annotated[str, Field(min_length=1)], ...], Field(min_length=1, max_length=50)]
    expect: Expect

    @model_validator(mode="after")
    def _names_its_own_orders(self) -> Self:
        wanted = self.expect
        for entry in (*wanted.acts, *wanted.may_act, *wanted.proposes, *wanted.may_propose):
            if entry.order not in self.orders:
                raise ValueError(f"expects an action on `{entry.order}`, which is not among its orders")
        return self


def read(source: Traversable) -> Iterator[Scenario]:
    """The scenarios of a YAML file, or of those in a folder."""
    if source.is_dir():
        for file in sorted(source.iterdir(), key=lambda file: file.name):
            if file.name.endswith((".yaml", ".yml")):
                yield from read(file)
        return
    with source.open("rb") as stream:
        text = stream.read(MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise Refused(f"{source.name} is larger than {MAX_BYTES:,} bytes. Split it into several files in a folder.")
    try:
        # Every value is read as text. YAML's other loaders turn a customer's `yes` into True.
        found = yaml.load(text, yaml.BaseLoader) or []
        if _is_too_large(found):
            raise Refused(f"{source.name} is larger than {MAX_BYTES:,} bytes once its aliases are written out.")
        yield from TypeAdapter(list[Scenario]).validate_python([found] if isinstance(found, dict) else found)
    except yaml.YAMLError as error:
        raise Refused(f"{source.name} is not YAML: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise Refused(f"{source.name} is nested too deeply.") from None
    except ValidationError as error:
        raise Refused(f"{source.name}: {jsonl.problem(error)}") from None


def _is_too_large(loaded: Any) -> bool:
    """Aliases of aliases let a few lines stand for millions of values."""
    size, todo = 0, [loaded]
    while todo and size <= MAX_BYTES:
        size += len(value := todo.pop())
        if not isinstance(value, str):
            todo += value.values() if isinstance(value, dict) else value
    return size > MAX_BYTES


def as_yaml(scenarios: list[Scenario]) -> str:
    plain = [scenario.model_dump(mode="json", exclude_defaults=True) for scenario in scenarios]
    return yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, width=120)
