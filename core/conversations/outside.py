"""Messages that join a case without a turn of the agent. One that came before gives None."""

from collections.abc import Sequence
from uuid import uuid4

from core import audit, identities, team
from core.conversations import attachments, cases, desk, inbox, messages
from core.conversations.attachments import Upload
from core.conversations.cases import Case
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.db.database import Tx
from core.records import now
from core.team import Person


def replied(tx: Tx, said: Incoming, person: Person, uploads: Sequence[Upload] = ()) -> Message | None:
    """What a colleague has told the customer by other means. It ends the agent's offers, and silences it.

    Only if the colleague is proven are their words searched for promises, and remembered.
    """
    if not (joined := _join(tx, said, uploads, role="staff", author=person.name, state="sent")):
        return None
    message, case = joined
    desk.step_in(tx, case, person)
    if said.proven:
        desk.written_by_staff(tx, message, case)
    else:
        team.message_changed(tx, message.id, case.id, case.customer_id)
    return message


def noted(tx: Tx, said: Incoming, person: Person) -> Message | None:
    """What a colleague has told the team about a customer's mail, such as that they will see to it."""
    if not (joined := _join(tx, said, (), role="note", author=person.name, state="read")):
        return None
    message, case = joined
    desk.step_in(tx, case, person)
    team.message_changed(tx, message.id, case.id, case.customer_id)
    return message


def for_a_person(tx: Tx, said: Incoming, uploads: Sequence[Upload], reason: str) -> Message | None:
    """A customer's message that goes straight to the queue, with no automatic reply."""
    if not (joined := _join(tx, said, uploads, state="read")):
        return None
    message, case = joined
    audit.append(tx, case.customer_id, "message.queued", "channel", {"case": case.id, "detail": reason})
    desk.escalate(tx, case.id, reason)
    team.message_changed(tx, message.id, case.id, case.customer_id)
    return message


def case_for(tx: Tx, message: Message) -> Case:
    """Its customer's live case, or a new one."""
    case = cases.current(tx, message.customer_id)
    if case is None or case.state == "resolved":
        who, at = {"customer_id": message.customer_id, "handle": message.handle}, now()
        case = Case(id=uuid4(), channel=message.channel, opened_at=at, updated_at=at, **who)
        cases.save(tx, case, None)
    return case


def _join(tx: Tx, said: Incoming, uploads: Sequence[Upload], **fields: str) -> tuple[Message, Case] | None:
    message = said.message(uuid4())
    if inbox.has_come(tx, message):
        return None
    message = message.but(customer_id=identities.find_or_add(tx, said.handle).id)
    case = case_for(tx, message)
    message = message.but(case_id=case.id, **fields)
    messages.add(tx, message)
    for upload in uploads:
        attachments.add(tx, message.id, upload)
    return message, case
