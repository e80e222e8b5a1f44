"""What the agent means to say and do, before the guard has passed it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from core.agent.checkpoint import Talk
from core.agent.turns import Outcome, Usage
from core.conversations.promises import Promise
from core.knowledge.search import Passage
from core.nlu.procedures import Procedure
from core.shops.actions import Action, Proposal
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
    apologises: bool = False
    closes: bool = False
    """The customer said that all is well."""
    holding: bool = False
    """The shop is down, so the message stays in the inbox."""
    memory: tuple[str, ...] = ()
    verdicts: tuple[str, ...] = ()
    usage: Usage = field(default_factory=Usage)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


def together(drafts: list[Draft], procedure: Procedure | None = None) -> Draft:
    """One reply for several requests: answers first, then at most one hand-over, and the question last."""
    rank = {"answered": 0, "escalated": 1}
    drafts = sorted(drafts, key=lambda draft: rank.get(draft.outcome, 2))
    handed = next((draft for draft in drafts if draft.hand_over), None)
    drafts = [draft for draft in drafts if not draft.hand_over or draft is handed]
    last = drafts[-1]
    return last.but(
        procedure=procedure or last.procedure,
        offer_procedure=last.offer_procedure or last.procedure.name,
        text="\n\n".join(dict.fromkeys(draft.text for draft in drafts)),
        order=next((draft.order for draft in reversed(drafts) if draft.order), None),
        passages=tuple(passage for draft in drafts for passage in draft.passages),
        memory=tuple(fact for draft in drafts for fact in draft.memory),
        hand_over=handed is not None,
        reason=(handed or last).reason,
        promise=handed.promise if handed else None,
    )
