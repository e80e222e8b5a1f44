"""What the agent means to say and do, before the guard has passed it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from core.actions.records import Action, Proposal
from core.agent.checkpoint import Talk
from core.agent.turns import Outcome, Usage
from core.customers.promises import Promise
from core.knowledge.procedures import Procedure
from core.knowledge.search import Passage
from core.shops.orders import Order


@dataclass(frozen=True)
class Draft:
    procedure: Procedure
    outcome: Outcome
    reason: str
    """A short name for why, such as `no_answer`. For a hand-over, a key of `assess.REASONS`."""
    text: str = ""
    order: Order | None = None
    """The order that it is about."""
    passages: tuple[Passage, ...] = ()
    offer: Proposal | None = None
    """What the text asks a yes for."""
    offer_procedure: str | None = None
    """The procedure that carries the offer out, if it is not the one that was asked for."""
    action: Action | None = None
    """The ledger row to write."""
    hand_over: bool = False
    """The case goes to the team's queue."""
    talk: Talk = field(default_factory=Talk)
    suggestion: Proposal | None = None
    """What the agent would have offered, had it not handed over."""
    code_to: str | None = None
    promise: Promise | None = None
    closes: bool = False
    """The customer said that all is well."""
    holding: bool = False
    """The shop is down, so the message stays in the inbox."""
    memory: tuple[str, ...] = ()
    verdicts: tuple[str, ...] = ()
    usage: Usage = field(default_factory=Usage)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)
