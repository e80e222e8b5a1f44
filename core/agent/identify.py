"""Before a visitor hears anything about an order, they prove an address with a mailed code."""

from core.agent import handover
from core.agent.assess import Situation
from core.agent.checkpoint import Talk
from core.agent.draft import Draft
from core.customers import codes
from core.nlu.procedures import Procedure

MOST_MISSES = 3


def ask(situation: Situation, procedure: Procedure, talk: Talk) -> Draft:
    """The reply is the same whether or not the address is a customer's."""
    plan = situation.plan
    talk = talk.but(procedure=procedure.name, request=talk.request or plan.text[:1000])
    if plan.email and situation.can_mail:
        if not codes.may_send(situation.db, situation.message.handle, plan.email):
            return handover.to_person(situation, "unproven", procedure)
        text = situation.say("identity.code_sent", address=plan.email)
        talk = talk.but(awaiting="code", misses=0)
        return Draft(procedure, "asked", "needs_proof", text, talk=talk, code_to=plan.email)
    if talk.misses >= MOST_MISSES:
        return handover.to_person(situation, "unproven", procedure)
    if talk.awaiting == "code":
        sentence = "identity.code_wrong" if plan.code else "identity.code_needed"
    else:
        sentence = "identity.ask_address" if situation.can_mail else "identity.sign_in"
    talk = talk.but(awaiting=talk.awaiting or "email", misses=talk.misses + 1)
    return Draft(procedure, "asked", "needs_proof", situation.say(sentence), talk=talk)
