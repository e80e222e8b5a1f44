"""What the agent means to say and do about one request, or about a whole message."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from core.conversations.promises import Promise
from core.dialogue.flows import Flow
from core.dialogue.state import Dialogue
from core.knowledge.search import Passage
from core.nlu.commands import Choice
from core.shops.actions import Action, Proposal
from core.shops.orders import Order

Outcome = Literal["answered", "asked", "acted", "proposed", "escalated", "ignored"]


@dataclass(frozen=True)
class Prompt:
    """A question to the customer."""

    awaiting: str
    text: str
    choices: tuple[Choice, ...] = ()
    takes_text: bool = False
    """Whatever words come next are its answer."""


@dataclass(frozen=True)
class Draft:
    flow: Flow
    reason: str
    """A short name for why, such as `no_answer`. For a hand-over, a key of `handover.REASONS` or a flow's name."""
    text: str = ""
    prompt: Prompt | None = None
    words: str = ""
    """The part of the message that it is for."""
    order: Order | None = None
    """The order that it is about."""
    passages: tuple[Passage, ...] = ()
    offer: Proposal | None = None
    """What the prompt asks a yes for."""
    acting: Flow | None = None
    """The flow that makes the offer, which may not be the one that was asked for."""
    action: Action | None = None
    """The ledger row to write."""
    hand_over: bool = False
    """The case goes to the team's queue."""
    suggestion: Proposal | None = None
    """What the agent would have offered, had it not handed over."""
    code_to: str | None = None
    promise: Promise | None = None
    kept: tuple[UUID, ...] = ()
    """Promises that the history shows were kept."""
    closes: bool = False
    """The customer said that all is well."""
    holding: bool = False
    """The shop is down, so the message stays in the inbox."""
    follow_up: bool = False
    memory: tuple[str, ...] = ()
    dialogue: Dialogue = Dialogue()  # noqa: RUF009
    """Where the dialogue stands afterwards."""

    @property
    def outcome(self) -> Outcome:
        if self.action and (not self.hand_over or self.reason not in ("injury", "legal", "human")):
            return "acted" if self.action.state == "approved" else "proposed"
        if self.prompt:
            return "asked"
        return "escalated" if self.hand_over else "answered" if self.text else "ignored"
