"""What a reader makes of a message. The engine acts on these, and never on the message itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from core.knowledge.answers import Question, Topic
from core.knowledge.search import Passage
from core.records import Record
from core.shops.actions import Proposal
from core.shops.orders import Order

Reason = Literal[
    "damaged",
    "wrong_item",
    "item_missing",
    "not_arrived",
    "not_received",
    "unwanted",
    "own_damage",
    "wore_out",
    "other",
]
Count = int | Literal["all", "half", "plural", "some"]
"""`plural` is a plural without a number, and `some` is a vague one."""
Danger = Literal["injury", "legal", "injection", "fury"]
"""In order of rank."""
OrderLine = tuple[str, int]
"""An order's number, and the position of an item in it."""


class Goods(Record):
    words: str = ""
    """Empty where only a count is given, as in "two of them"."""
    lines: tuple[OrderLine, ...] = ()
    """Each that the words fit. None, if the customer bought nothing of that name."""
    count: Count | None = None


class Slots(Record):
    """What the customer has said about one request."""

    orders: tuple[str, ...] = ()
    """Numbers as written, which may be anybody's."""
    which: Literal["latest", "earliest", "other", "each"] | None = None
    """An order that is pointed to without its number."""
    goods: tuple[Goods, ...] = ()
    spared: tuple[OrderLine, ...] = ()
    """Goods that the request is not about."""
    reason: Reason | None = None
    address: str | None = None
    text: str = ""
    """The words in which a size, a colour or one of a flow's own slots is looked for."""
    amounts: tuple[Decimal, ...] = ()
    """Sums of money that are named."""
    asked_for: Decimal | None = None
    """The one sum that is asked for. It can only lower what is paid."""
    percent: Decimal | None = None
    is_whole: bool = False
    """The request is for a whole order, and goods only say which."""
    is_postage: bool = False
    """The money that is asked for is the postage."""
    promised: bool = False
    """The customer says that staff promised it."""
    values: dict[str, str] = {}  # noqa: RUF012
    """The slots that a flow declares for itself."""

    @property
    def lines(self) -> set[OrderLine]:
        return {line for each in self.goods for line in each.lines}


class _Command(Record):
    words: str = ""
    """The part of the message that it accounts for."""


class StartFlow(_Command):
    type: Literal["start"] = "start"
    flow: str
    slots: Slots = Slots()
    is_question: bool = False
    """It is put as a question, so from someone with no order in view it may be a general one."""
    asks_how: bool = False
    """The customer asks how to do it themselves."""
    is_picked: bool = False
    """The customer chose it over the articles that were suggested."""
    is_implied: bool = False
    """The customer only reports a problem, and this flow is the usual answer to it."""


class SetSlots(_Command):
    type: Literal["set"] = "set"
    slots: Slots
    adds: bool = False
    """The goods join those named before, and do not replace them."""


class Clarify(_Command):
    type: Literal["clarify"] = "clarify"
    between: tuple[StartFlow, ...] = ()


class Agree(_Command):
    """A clear yes and nothing else. Only the local reader gives it."""

    type: Literal["agree"] = "agree"
    is_bare: bool = False
    """Only "ok", which may merely acknowledge an answer."""


class Decline(_Command):
    type: Literal["decline"] = "decline"


class Hesitate(_Command):
    type: Literal["hesitate"] = "hesitate"
    has_terms: bool = False
    """The customer asks for more or other than was offered."""


class Withdraw(_Command):
    type: Literal["withdraw"] = "withdraw"
    arrived: bool = False
    """The parcel has turned up, or the fault has gone."""


class Ask(_Command):
    type: Literal["ask"] = "ask"
    question: Question
    is_unanswerable: bool = False
    """A model has read the likely passages, and found that none answers it."""


class Answer(_Command):
    """A suggestion that was picked, or a model's words that have passed the guard."""

    type: Literal["answer"] = "answer"
    passages: tuple[Passage, ...]
    text: str = ""
    """Empty to quote the passages."""


class Identify(_Command):
    type: Literal["identify"] = "identify"
    email: str | None = None
    code: str | None = None
    again: bool = False
    """The code has not come."""


class Alarm(_Command):
    type: Literal["alarm"] = "alarm"
    danger: Danger


class HandOver(_Command):
    type: Literal["hand_over"] = "hand_over"
    reason: str


Command = Annotated[
    StartFlow | SetSlots | Clarify | Agree | Decline | Hesitate | Withdraw | Ask | Answer | Identify | Alarm | HandOver,
    Field(discriminator="type"),
]


class Choice(Record):
    """An option of the last reply, and what picking it means."""

    label: str
    commands: tuple[Command, ...]
    source: str | None = None


class Trigger(Record):
    """What a reader needs to know of a flow."""

    name: str
    description: str = ""
    labels: tuple[str, ...] = ()
    """The tagger's labels that start it."""
    examples: tuple[str, ...] = ()
    covers: tuple[str, ...] = ()
    """Flows that are part of the same matter: "cancel it and refund me" is only a cancellation."""
    topic: Topic | None = None
    """Under which the articles may answer it, when it is a question from someone with no order in view."""


@dataclass(frozen=True)
class Background:
    """What a reader knows besides the message."""

    orders: Sequence[Order] = ()
    flow: str | None = None
    """The one in hand."""
    awaiting: str | None = None
    """The slot that the last reply asked for."""
    takes_text: bool = False
    """That slot is a flow's own, and any words may fill it."""
    after_question: bool = False
    """The last message asked a general question."""
    choices: Sequence[Choice] = ()
    offer: Proposal | None = None
    said: Sequence[str] = ()
    """The customer's recent messages, newest first."""
    never_answer: Sequence[str] = ()


@dataclass(frozen=True)
class Reading:
    commands: tuple[Command, ...] = ()
    """Empty if the message asks for nothing."""
    confidence: float = 1.0
    language: str | None = None
    """None when unsure."""
    angry: bool = False
    urgent: bool = False
    order_numbers: tuple[str, ...] = ()

    @property
    def dangers(self) -> set[Danger]:
        return {command.danger for command in self.commands if isinstance(command, Alarm)}
