"""Nothing is sent that the data does not bear out.

A template takes its facts straight from the records, so it is enough that the records are the right ones.
"""

from collections.abc import Iterator

from core import money
from core.dialogue.draft import Draft
from core.dialogue.situation import Situation


def check(situation: Situation, draft: Draft) -> tuple[str, ...]:
    """What is wrong with a draft. Empty if it may be sent."""
    return tuple(_wrong_records(situation, draft))


def _wrong_records(situation: Situation, draft: Draft) -> Iterator[str]:
    order, offer = draft.order, draft.offer
    if order and order.email.lower() not in situation.context.addresses:
        yield "someone else's order"
    for proposal in filter(None, (offer, draft.action)):
        if order and proposal.order_number == order.number and (proposal.amount or 0) > order.total:
            yield "more than the order cost"
    if offer and offer.kind == "refund" and offer.amount:
        spoken = money.spoken(offer.amount, offer.currency, situation.locale)
        if " ".join(spoken.split()) not in " ".join(draft.text.split()):
            yield "the offer does not state its amount"
