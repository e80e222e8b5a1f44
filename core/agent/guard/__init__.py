"""Step 5, tier 1: nothing is sent that the data does not bear out. It asks no model and no database.

A template takes its facts straight from the records, so for those it is enough that the records are the right ones.
A model's words are read sentence by sentence.
"""

from collections.abc import Iterator

from core import money
from core.agent.assess import Situation
from core.agent.draft import Draft
from core.agent.guard import conduct, facts, grounding, statements
from core.agent.guard.evidence import Evidence, Objection, Written

LONGEST_REPLY = 1500


def check(situation: Situation, draft: Draft) -> tuple[str, ...]:
    """What is wrong with a draft. Empty if it may be sent."""
    faults = list(_wrong_records(situation, draft))
    if isinstance(draft, Written) and draft.evidence:
        objections = review(draft.text.removesuffix(draft.sources), draft.evidence)
        faults += [objection.text for objection in objections if objection.firm]
    return tuple(faults)


def review(text: str, evidence: Evidence) -> tuple[Objection, ...]:
    """The faults and doubts in a model's words."""
    if len(text) > LONGEST_REPLY or not any(map(str.isalpha, text)):
        return (Objection("it is too long" if len(text) > LONGEST_REPLY else "it says nothing"),)
    found = [*conduct.of_reply(text, evidence), *grounding.of_reply(text, evidence)]
    for statement in statements.of(text, evidence):
        for aspect in (facts, conduct, grounding):
            found += aspect.objections(statement, evidence)
    return tuple(dict.fromkeys(found))


def _wrong_records(situation: Situation, draft: Draft) -> Iterator[str]:
    order, offer = draft.order, draft.offer
    if order and order.email.lower() not in situation.context.addresses:
        yield "someone else's order"
    for proposal in filter(None, (offer, draft.action)):
        if order and proposal.order_number == order.number and (proposal.amount or 0) > order.total:
            yield "more than the order cost"
    if offer and offer.kind == "refund" and offer.amount:
        spoken = money.spoken(offer.amount, offer.currency, situation.language)
        if " ".join(spoken.split()) not in " ".join(draft.text.split()):
            yield "the offer does not state its amount"
    if isinstance(draft, Written) and (offer or draft.action or draft.promise or draft.code_to):
        yield "a model's words cannot carry an action"
