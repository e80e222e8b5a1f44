"""Where a dialogue stands between two turns. It is stored with the case."""

from datetime import datetime

from core.conversations.messages import Message
from core.nlu.commands import Choice, Slots
from core.records import Record
from core.shops.actions import Proposal

AWAITED = (
    "order",
    "items",
    "count",
    "reason",
    "address",
    "variant",
    "consent",
    "resume",
    "request",
    "suggestion",
    "email",
    "code",
)
"""What the engine itself can await. Anything else is a flow's own slot."""


class Frame(Record):
    """A flow that is under way. It has no place of its own: each turn runs it from the top with these slots."""

    flow: str
    slots: Slots = Slots()
    words: str = ""
    """The customer's words for it, which are read again once a visitor has proven an address."""
    reached: str | None = None
    """The flow that it had switched to."""
    said: tuple[int, ...] = ()
    """Checksums of the sentences that it has said, and need not repeat."""
    is_set_aside: bool = False
    """The customer turned to something else while its offer stood."""


class Dialogue(Record):
    stack: tuple[Frame, ...] = ()
    """The first is the one in hand."""
    awaiting: str | None = None
    takes_text: bool = False
    choices: tuple[Choice, ...] = ()
    misses: int = 0
    """Questions in a row that got no usable answer."""
    last: Frame | None = None
    """The flow that ended last, whose order and goods a follow-up means."""
    question: str = ""
    """The last general question, which a follow-up leans on."""
    had_aside: bool = False
    """The last reply also answered a question, so that "ok" may only acknowledge that."""
    code_to: str | None = None


class Offer(Record):
    """What the agent said it would do on a yes."""

    token: str
    proposal: Proposal
    procedure: str
    thread: str
    made_at: datetime
    expires_at: datetime


class Checkpoint(Record):
    dialogues: dict[str, Dialogue] = {}  # noqa: RUF012
    """By thread, so that a forged mail cannot steer a proven conversation."""
    offers: tuple[Offer, ...] = ()
    contacts: int = 0
    """Separate occasions on which the customer came back to this case."""
    suggestion: Proposal | None = None
    """What the agent would have offered, had it not handed over."""
    procedure: str | None = None
    """The last flow that did something for the customer."""
    suspect: bool = False
    holding_since: datetime | None = None
    """The customer was told that the shop is down, and their message still waits."""
    follow_up: bool = False
    """A mail got only an answer that may help, so silence sends the case to a person."""


def thread(message: Message) -> str:
    return message.channel if message.proven else f"{message.channel}?"
