"""Mail that belongs to no conversation: a one-time code, a sign-in link, the digest."""

from uuid import UUID

from core.db import jobs
from core.db.database import Tx
from core.records import Record

SEND = "mail.letter"


class Letter(Record):
    to: str
    subject: str
    text: str
    html: str | None = None
    awaited_by: str | None = None
    """The handle of a visitor who is waiting in the chat for this code."""


def send(tx: Tx, letter: Letter, customer_id: UUID | None = None) -> None:
    """The letter is its job's payload, so nothing of it is kept once it is sent."""
    jobs.add(tx, SEND, letter.model_dump(), customer_id=customer_id, priority=100)
