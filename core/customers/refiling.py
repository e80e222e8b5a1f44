"""Moving a message that was filed under someone other than its author."""

from uuid import uuid4

from core import audit, identities
from core.conversations import cases, desk, messages, outside
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.db.database import Tx
from core.memory import history


def move(tx: Tx, message: Message, address: str) -> Message:
    """Its author got none of the replies, so it waits for a person unless one has closed its case."""
    handle, before = identities.email_handle(address), cases.get(tx, message.case_id) if message.case_id else None
    customer = identities.find_or_add(tx, handle)
    moved = message.but(customer_id=customer.id, handle=handle, turn_id=None, proven=False, state="read", remark=None)
    if before and before.state == "resolved" and before.resolved_by not in (None, "agent"):
        past = before.model_dump(include={"state", "resolved_by", "resolved_at", "updated_at"})
        case = Case(
            id=uuid4(), customer_id=customer.id, handle=handle, channel=message.channel, opened_at=message.at, **past
        )
        tx.insert("cases", case)
    else:
        case = desk.escalate(tx, outside.case_for(tx, moved).id, "refiled")
    moved = moved.but(case_id=case.id)
    messages.save(tx, moved)
    history.move(tx, moved)
    audit.append(tx, customer.id, "message.refiled", "channel", {"id": message.id})
    return moved
