"""Where a dialogue stands between two turns. It is stored with the case."""

from datetime import datetime
from typing import Literal

from core.conversations.messages import Message
from core.records import Record
from core.shops.actions import Cause, Line, Proposal


class Queued(Record):
    """A second request, which waits until the first has had its yes or no."""

    procedure: str
    text: str
    cause: Cause | None = None
    address: str | None = None


class Talk(Record):
    """A request that is being worked out, and what the agent last asked for."""

    procedure: str | None = None
    awaiting: Literal["order", "items", "address", "email", "code", "request"] | None = None
    request: str = ""
    """The customer's words for it."""
    order_number: str | None = None
    choices: tuple[str, ...] = ()
    """The orders that the agent listed."""
    lines: tuple[Line, ...] = ()
    cause: Cause | None = None
    address: str | None = None
    queued: Queued | None = None
    misses: int = 0
    """Questions in a row that got no usable answer."""


class Offer(Record):
    """What the agent said it would do on a yes."""

    token: str
    proposal: Proposal
    procedure: str
    thread: str
    made_at: datetime
    expires_at: datetime


class Checkpoint(Record):
    talks: dict[str, Talk] = {}  # noqa: RUF012
    """By thread, so that a forged mail cannot steer a proven conversation."""
    offers: tuple[Offer, ...] = ()
    contacts: int = 0
    """Separate occasions on which the customer came back to this case."""
    suggestion: Proposal | None = None
    """What the agent would have offered, had it not handed over."""
    procedure: str | None = None
    """The last one that did something for the customer."""
    suspect: bool = False
    holding_since: datetime | None = None
    """The customer was told that the shop is down, and their message still waits."""


def thread(message: Message) -> str:
    return message.channel if message.proven else f"{message.channel}?"
