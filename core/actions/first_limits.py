"""Gives a new shop the default refund limits in its own currency."""

from core import policy
from core.actions import ledger
from core.db.database import Tx
from core.policy import Limits, Policy
from core.shops import orders

LIKE_DOLLARS = ("AUD", "CAD", "CHF", "EUR", "GBP", "NZD", "SGD")
"""In any other, the default figures would be too far off, and a lead has to choose."""


def adopt(tx: Tx) -> str | None:
    """The currency, if its limits were set. A shop that has limits of its own, or a ledger, keeps its rules."""
    currency, limits = orders.usual_currency(tx), policy.current(tx).limits
    if currency not in LIKE_DOLLARS or limits != Policy().limits or next(ledger.everything(tx), None):
        return None
    policy.change(tx, "import", limits=limits | {currency: Limits()})
    return currency
