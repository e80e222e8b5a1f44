"""Before a visitor hears anything about an order, they prove an address with a mailed code."""

from core.customers import codes
from core.dialogue import handover
from core.dialogue.draft import Draft, Prompt
from core.dialogue.flows import Flow
from core.dialogue.situation import Situation
from core.nlu.commands import Identify


def ask(situation: Situation, flow: Flow) -> Draft:
    """The reply is the same whether or not the address is a customer's."""
    given = next((command for command in situation.reading.commands if isinstance(command, Identify)), Identify())
    dialogue, can_mail = situation.dialogue, situation.facilities.can_mail
    address = given.email or (dialogue.code_to if given.again else None)
    if address and can_mail:
        if not codes.may_send(situation.db, situation.message.handle, address):
            return handover.to_person(situation, flow, "unproven")
        prompt = Prompt("code", situation.say("identity.code_sent", address=address))
        return Draft(flow, "needs_proof", prompt=prompt, code_to=address)
    if dialogue.awaiting == "code":
        sentence = "identity.code_wrong" if given.code else "identity.code_needed"
        return Draft(flow, "needs_proof", prompt=Prompt("code", situation.say(sentence)))
    if dialogue.awaiting == "email" and not can_mail:  # they were asked to sign in, and there is no other way to offer
        return handover.to_person(situation, flow, "unproven")
    sentence = "identity.ask_address" if can_mail else "identity.sign_in"
    return Draft(flow, "needs_proof", prompt=Prompt("email", situation.say(sentence)))
