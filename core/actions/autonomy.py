"""The autonomy ceiling: whether the agent may take an action by itself. Pure rules over frozen records."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core.actions.kinds import KINDS
from core.actions.rules import Standing, is_outside_window
from core.shops.actions import Proposal

__all__ = ["RULES", "Ceiling", "Standing", "Verdict", "is_outside_window", "verdict"]

Ceiling = Literal["act", "propose_only", "escalate"]

RULES = {
    "within_policy": "It is within the shop's rules.",
    "started_by_staff": "A member of staff started it.",
    "promised": "Staff promised this refund, and it has not been paid.",
    "suspected_injection": "The conversation holds text that tries to instruct the assistant.",
    "unproven_sender": "The sender is not proven.",
    "new_shop": "A lead has not yet turned on autonomy for this shop.",
    "risky_customer": "The CRM marks this customer as high risk.",
    "draft_only": "The assistant is in draft-only mode.",
    "needs_approval": "Cancellations and address changes always need a person.",
    "second_claim": "These items are part of another refund, return, exchange or replacement, or of a rejected one.",
    "not_delivered": "The order is not marked as delivered.",
    "outside_window": "It is past the time limit since delivery.",
    "unattributed_refund": "The order has a refund that was made elsewhere.",
    "refunded_meanwhile": "The order was partly refunded in the shop after this was asked for. Check it is still owed.",
    **{name: explanation for kind in KINDS.values() for name, explanation in kind.rules.items()},
}
"""Each rule's name, and how it is explained to staff."""


@dataclass(frozen=True)
class Verdict:
    ceiling: Ceiling
    rule: str


def verdict(proposal: Proposal, standing: Standing) -> Verdict:
    rule = next(_objections(proposal, standing), None)
    return Verdict("propose_only", rule) if rule else Verdict("act", "within_policy")


def _objections(proposal: Proposal, standing: Standing) -> Iterator[str]:
    order = standing.order
    if proposal.promise_id:
        yield "promised"
    if standing.suspect:
        yield "suspected_injection"
    if not standing.proven:
        yield "unproven_sender"
    yield from KINDS[proposal.kind].objections(proposal, standing)
    if order and order.system and order.system not in standing.policy.trusted_systems:
        yield "new_shop"
    if standing.risky:
        yield "risky_customer"
    if standing.supervised:
        yield "draft_only"
