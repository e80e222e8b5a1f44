"""The shop sends items again at no charge: the same ones, or the new variant of an exchange."""

from collections.abc import Iterator

from core.actions import rules
from core.actions.kinds.base import ActionKind
from core.actions.rules import Standing
from core.shops import amounts
from core.shops.actions import Proposal


class ReplaceKind(ActionKind):
    title = "Replacement"
    rules = {  # noqa: RUF012
        "replacement": "A replacement always needs a person.",
        "exchange_by_hand": "The exchange was set up by hand. Check that the new item has not been sent already.",
    }

    def objections(self, proposal: Proposal, standing: Standing) -> Iterator[str]:
        assert standing.order
        yield from rules.second_claim(proposal, standing.order, standing)
        if amounts.unattributed(standing.order, standing.actions):
            yield "unattributed_refund"
        exchange = next((action for action in standing.actions if action.id == proposal.follows), None)
        if exchange is None:
            yield "replacement"
        elif exchange.manual:
            yield "exchange_by_hand"
