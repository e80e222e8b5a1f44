"""Where channels hand over what customers write. A channel acknowledges a message only after this has committed."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum
from typing import Any
from uuid import UUID, uuid4

from core import identities, team
from core.conversations import attachments, messages
from core.conversations.attachments import Upload
from core.conversations.masking import mask_cards
from core.conversations.messages import Channel, Message
from core.db import jobs, key_values
from core.db.database import Tx
from core.db.jobs import Job
from core.records import Record, now

TURN = "turn"
MAX_TEXT = 20_000
"""Live channels refuse a longer message. Mail is stored, and a person reads it."""
MAX_STORED = 1_000_000
"""The rest of a longer mail is in its original."""


class Spam(StrEnum):
    """Why a message is in the spam list. It is held with one of these as its remark, and raises no alert."""

    BY_WORDING = "it looks like spam"
    BY_SERVER = "the mail server marked it as spam"
    BY_STAFF = "the team marked it as spam"
    BULK = "it was sent in bulk"
    BLOCKED = "its sender is blocked"


SPAM_REMARKS = tuple(why.value for why in Spam)


class Incoming(Record):
    key: str
    """Unique to this message on its channel, and the same on a second delivery."""
    channel: Channel
    handle: str
    text: str
    subject: str | None = None
    """Only when it is part of the request, as on the first mail of a thread."""
    name: str | None = None
    proven: bool = True
    route: dict[str, Any] = {}  # noqa: RUF012
    tokens: tuple[str, ...] = ()

    def message(self, customer_id: UUID) -> Message:
        return Message(
            id=uuid4(),
            key=f"{self.channel}:{storable(self.key)}",
            customer_id=customer_id,
            handle=self.handle,
            channel=self.channel,
            role="customer",
            author=self.name and storable(self.name),
            subject=self.subject and storable(self.subject, mask=True),
            text=storable(self.text[:MAX_STORED], mask=True),
            proven=self.proven,
            state="waiting",
            route=self.route,
            tokens=self.tokens,
            at=now(),
        )


def storable(text: str, mask: bool = False) -> str:
    """Without what the database cannot hold: NUL and lone surrogates."""
    text = text.replace("\0", "").encode(errors="replace").decode()
    return mask_cards(text) if mask else text


def erased_mark(key: str) -> str:
    """The mark that keeps an erased message from coming back when its source is read again."""
    return f"erased:{hashlib.sha256(key.encode()).hexdigest()}"


def has_come(tx: Tx, message: Message) -> bool:
    """It is stored already, or was and has been erased."""
    assert message.key
    return bool(messages.by_key(tx, message.key) or key_values.get(tx, erased_mark(message.key)))


def receive(
    tx: Tx,
    incoming: Incoming,
    uploads: Sequence[Upload] = (),
    *,
    hold: str | None = None,
    delay: timedelta = timedelta(),
) -> Message | None:
    """Store a message and queue its turn. None if it was received before.

    With `hold`, the reason why it must get no reply, it is shown to the team instead. A caller that runs the turn
    itself passes a `delay`, so that the job only matters if the caller dies.
    """
    message = incoming.message(uuid4())
    if has_come(tx, message):
        return None
    customer = identities.find_or_add(tx, incoming.handle, message.author if incoming.proven else None)
    message = message.but(customer_id=customer.id, state="held" if hold else "waiting", remark=hold)
    messages.add(tx, message)
    for upload in uploads:
        attachments.add(tx, message.id, upload)
    if not hold:
        queue_turn(tx, message, delay)
    elif hold not in SPAM_REMARKS:
        _show_held(tx, customer.id, f"A message from {customer.label} got no reply: {hold}")
    return message


def release(tx: Tx, message: Message) -> None:
    """Let the agent answer a message that was held."""
    messages.save(tx, message.but(state="waiting", remark=None))
    if not messages.in_state(tx, message.customer_id, "held"):
        team.clear_alert(tx, f"held:{message.customer_id}")
    queue_turn(tx, message)


def set_aside(tx: Tx, job: Job, cause: str) -> None:
    """A turn keeps failing. Its messages are held for a person, so that they block none that come after."""
    failed = messages.get(tx, job.payload["id"])
    for message in messages.in_state(tx, failed.customer_id, "waiting") if failed else ():
        if failed and message.at <= failed.at:
            messages.save(tx, message.but(state="held", remark="the assistant failed on it"))
            _show_held(tx, message.customer_id, "A message got no reply, because the assistant failed on it.")


def _show_held(tx: Tx, customer_id: UUID, text: str) -> None:
    team.alert(tx, f"held:{customer_id}", text, customer_id=customer_id)


def queue_turn(tx: Tx, message: Message, delay: timedelta = timedelta()) -> None:
    customer = message.customer_id
    jobs.add(tx, TURN, {"id": message.id}, customer_id=customer, lane=f"turn:{customer}", delay=delay)
