"""The spam list and blocked senders. What is listed gets no reply and no card, and is never dropped."""

from datetime import datetime
from uuid import UUID

from core import audit, identities
from core.conversations import desk, inbox, messages, outside
from core.conversations.cases import Case
from core.conversations.inbox import Spam
from core.conversations.messages import Message
from core.db.database import Reader, Tx
from core.errors import Refused
from core.records import Record, columns, now
from core.shops import orders
from core.team import Person


class BlockedSender(Record):
    address: str
    customer_id: UUID
    blocked_by: str
    at: datetime


def listed(db: Reader, limit: int, offset: int = 0) -> list[Message]:
    """Newest first."""
    sql = f"""SELECT {messages.COLUMNS} FROM messages WHERE state = 'held' AND remark = ANY(%s)
        ORDER BY at DESC LIMIT %s OFFSET %s"""
    return db.rows(Message, sql, [list(inbox.SPAM_REMARKS), limit, offset])


def is_listed(message: Message) -> bool:
    return message.state == "held" and message.remark in inbox.SPAM_REMARKS


def mark(tx: Tx, case_id: UUID | str, person: Person, *, seen: int | None = None) -> Case:
    """Close a case, and list what its customer wrote in it."""
    case = desk.close_as_spam(tx, case_id, person, seen=seen)
    for message in messages.of_case(tx, case.id):
        if message.role == "customer":
            messages.save(tx, message.but(state="held", remark=Spam.BY_STAFF.value))
    return case


def release(tx: Tx, message_id: UUID | str, person: Person) -> Case:
    """Put a listed message in the queue, with the rest of its case. The agent has misjudged it or answered it
    before, so it does not get it again."""
    message = messages.get(tx, message_id)
    if message is None or not is_listed(message):
        raise Refused("This message is no longer in the spam list.")
    if address := identities.address_in(message.handle):
        unblock(tx, address, person)
    together = list(filter(is_listed, messages.of_case(tx, message.case_id))) if message.case_id else [message]
    case = desk.workable(tx, message.case_id, person) if message.case_id else outside.case_for(tx, message)
    for each in together:
        messages.save(tx, each.but(state="read", remark=None, case_id=case.id))
    audit.append(tx, message.customer_id, "message.released", person.id, {"id": message.id})
    return desk.escalate(tx, case.id, "not_spam")


def block(tx: Tx, address: str, person: Person) -> None:
    customer = identities.find(tx, identities.email_handle(address))
    if customer is None:
        raise Refused("Nobody has written from this address.")
    if orders.of_customer(tx, customer.id, address):
        raise Refused(f"{address} has an order, so their mail is never taken for spam.")
    blocked = BlockedSender(address=address.lower(), customer_id=customer.id, blocked_by=person.name, at=now())
    tx.insert("blocked_senders", blocked, "ON CONFLICT (address) DO NOTHING")
    audit.append(tx, customer.id, "sender.blocked", person.id)


def unblock(tx: Tx, address: str, person: Person) -> None:
    if customer_id := tx.value("DELETE FROM blocked_senders WHERE address = %s RETURNING customer_id", [address]):
        audit.append(tx, customer_id, "sender.unblocked", person.id)


def blocked(db: Reader, limit: int, offset: int = 0) -> list[BlockedSender]:
    sql = f"SELECT {columns(BlockedSender)} FROM blocked_senders ORDER BY at DESC LIMIT %s OFFSET %s"
    return db.rows(BlockedSender, sql, [limit, offset])


def blocked_among(db: Reader, addresses: list[str]) -> set[str]:
    sql = "SELECT address FROM blocked_senders WHERE address = ANY(%s)"
    return {address for (address,) in db.tuples(sql, [addresses])}
