"""The customer sends items back. Their refund follows when they arrive."""

from collections.abc import Iterator

from core.actions import rules
from core.actions.kinds.base import ActionKind
from core.actions.rules import Standing
from core.shops.actions import Proposal


class ReturnKind(ActionKind):
    title = "Return"

    def objections(self, proposal: Proposal, standing: Standing) -> Iterator[str]:
        assert standing.order
        yield from rules.second_claim(proposal, standing.order, standing)
        yield from rules.window(standing.order, proposal.lines, standing.policy.return_days, standing.at)
