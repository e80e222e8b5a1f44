"""A write to the shop's own API, which one of its flows declares. It needs no order, and claims no line."""

from collections.abc import Iterator, Sequence

from core.actions.kinds.base import ActionKind, Obstacle, bare
from core.actions.rules import Standing
from core.shops.actions import Action, Proposal
from core.shops.orders import Order


class CallKind(ActionKind):
    title = "Request"
    rules = {"flow_needs_approval": "The shop's flow asks for a person's approval."}  # noqa: RUF012

    def complete(self, wish: Proposal, order: Order | None, actions: Sequence[Action]) -> Proposal:
        return bare(wish).but(call=wish.call, lines=wish.lines if order else ())

    def existing(self, proposal: Proposal, order: Order | None, actions: Sequence[Action]) -> Action | None:
        """One that has ended can be wanted again, as a subscription can be paused twice."""
        same = (action for action in actions if (action.kind, action.call) == (proposal.kind, proposal.call))
        return next((action for action in same if action.state == "proposed" or action.under_way), None)

    def obstacle(self, proposal: Proposal, order: Order | None, actions: Sequence[Action]) -> Obstacle | None:
        return None

    def objections(self, proposal: Proposal, standing: Standing) -> Iterator[str]:
        if proposal.call is None or proposal.call.needs_approval:
            yield "flow_needs_approval"

    def label(self, proposal: Proposal) -> str:
        return f"{self.title} “{proposal.call.label}”" if proposal.call else self.title
