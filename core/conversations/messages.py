"""The transcript: what customers, the agent and staff have said, and how far each reply got."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal
from uuid import UUID, uuid4

from core import team
from core.db import jobs
from core.db.database import Reader, Tx
from core.records import Record, columns, now

Channel = Literal["email", "slack", "chat", "api", "import"]
Role = Literal["customer", "agent", "staff", "note"]
State = Literal["waiting", "read", "held", "draft", "discarded", "queued", "sending", "sent", "unknown", "failed"]
"""A customer's message is waiting for a turn, read, or held for a person. The other states are a reply's."""

REMEMBER = "message.remember"
"""The job that embeds a staff reply and records the promises in it."""

PULLED = ("api", "import")
"""Channels to which nothing is delivered: their readers come and fetch."""


class Option(Record):
    """Something that the customer can pick, by sending its label."""

    label: str
    source: str | None = None
    """The article or product behind a suggested answer."""


class Message(Record):
    id: UUID
    key: str | None = None
    customer_id: UUID
    handle: str
    """The identity that wrote it, or that it answers."""
    case_id: UUID | None = None
    turn_id: UUID | None = None
    channel: Channel
    role: Role
    author: str | None = None
    subject: str | None = None
    text: str
    proven: bool = True
    """False for mail whose sender may be forged."""
    state: State
    remark: str | None = None
    """Why it was held, or why it was not delivered."""
    route: dict[str, Any] = {}  # noqa: RUF012
    """What the channel needs to answer in the same thread. The core copies it to the reply, and answers waiting
    messages together only if their `thread` is the same."""
    tokens: tuple[str, ...] = ()
    """On a reply, the token of the offer that it makes. On a customer's message, the tokens that came back."""
    options: tuple[Option, ...] = ()
    at: datetime

    @property
    def signed_by(self) -> str | None:
        """The member of staff whose name the customer is shown."""
        return self.author if self.role == "staff" and not self.route.get("unsigned") else None

    @property
    def prompt(self) -> str:
        """The text without the closing list of its options, for channels that show them as buttons."""
        return prompt_of(self.text, self.options)


def prompt_of(text: str, options: Sequence[Option]) -> str:
    return text.removesuffix(listed(options)).rstrip() if options else text


def listed(options: Sequence[Option]) -> str:
    """What a reply's text ends with, so that a channel without buttons can offer the options too."""
    return "".join(f"\n{number}. {option.label}" for number, option in enumerate(options, 1))


COLUMNS = columns(Message)
SIGNED_BY_SQL = "CASE WHEN m.role = 'staff' AND m.route->>'unsigned' IS NULL THEN m.author END"


def delivery_job(channel: Channel) -> str:
    """The kind of job that delivers a reply. Its payload is the message's id."""
    return f"deliver.{channel}"


def ready(channel: Channel) -> State:
    """The state in which a reply is let go."""
    return "sent" if channel in PULLED else "queued"


def get(db: Reader, message_id: UUID | str) -> Message | None:
    return db.row(Message, f"SELECT {COLUMNS} FROM messages WHERE id = %s", [message_id])


def by_key(db: Reader, key: str) -> Message | None:
    return db.row(Message, f"SELECT {COLUMNS} FROM messages WHERE key = %s", [key])


def known_keys(db: Reader, keys: list[str]) -> set[str]:
    return {key for (key,) in db.tuples("SELECT key FROM messages WHERE key = ANY(%s)", [keys])}


def timeline(db: Reader, customer_id: UUID, limit: int = 50, before: datetime | None = None) -> list[Message]:
    """The customer's latest messages on every channel, oldest first."""
    sql = f"""SELECT {COLUMNS} FROM messages WHERE customer_id = %s AND coalesce(at < %s::timestamptz, true)
        ORDER BY at DESC LIMIT %s"""
    return db.rows(Message, sql, [customer_id, before, limit])[::-1]


def of_case(db: Reader, case_id: UUID, limit: int = 200) -> list[Message]:
    sql = f"SELECT {COLUMNS} FROM messages WHERE case_id = %s ORDER BY at DESC LIMIT %s"
    return db.rows(Message, sql, [case_id, limit])[::-1]


def in_state(db: Reader, customer_id: UUID, state: State) -> list[Message]:
    sql = f"SELECT {COLUMNS} FROM messages WHERE customer_id = %s AND state = %s ORDER BY at LIMIT 200"
    return db.rows(Message, sql, [customer_id, state])


def count_said(db: Reader, customer_id: UUID) -> int:
    """How much the customer and the team have said to each other. A form carries it, to tell what its sender saw."""
    sql = "SELECT count(*) FROM messages WHERE customer_id = %s AND role IN ('customer', 'staff')"
    return int(db.value(sql, [customer_id]))


def last_word(db: Reader, customer_id: UUID, case_id: UUID | None) -> Message | None:
    """The message to answer: the customer's latest in this case, or failing that in any."""
    sql = f"""SELECT {COLUMNS} FROM messages WHERE customer_id = %s AND role = 'customer' AND state <> 'held'
        ORDER BY coalesce(case_id = %s, false) DESC, at DESC LIMIT 1"""
    return db.row(Message, sql, [customer_id, case_id])


def answer(to: Message, text: str, case_id: UUID | None, role: Role = "agent", author: str | None = None) -> Message:
    """A reply that goes back the way a message came. Imported history came no way, so it is answered by mail."""
    channel = "email" if to.channel == "import" else to.channel
    return Message(
        id=uuid4(),
        customer_id=to.customer_id,
        handle=to.handle,
        case_id=case_id,
        channel=channel,
        role=role,
        author=author,
        subject=to.subject,
        text=text,
        state=ready(channel),
        route=to.route,
        at=now(),
    )


def first_mail(customer_id: UUID, handle: str, text: str, case_id: UUID | None) -> Message:
    """To someone who has never written, and so left no way back but their address."""
    return Message(
        id=uuid4(),
        customer_id=customer_id,
        handle=handle,
        case_id=case_id,
        channel="email",
        role="agent",
        text=text,
        state="queued",
        at=now(),
    )


def note_on(about: Message, key: str, author: str, text: str) -> Message:
    """A private note of the program's own, in the same case."""
    return Message(
        id=uuid4(),
        key=key,
        customer_id=about.customer_id,
        handle=about.handle,
        case_id=about.case_id,
        channel="api",
        role="note",
        author=author,
        text=text,
        state="read",
        at=now(),
    )


def add(tx: Tx, message: Message) -> None:
    """Store a message, and queue its delivery if it is due one."""
    tx.insert("messages", message)
    _announce(tx, message)


def save(tx: Tx, message: Message) -> None:
    """Store a change, such as a draft that is now to be sent."""
    tx.update("messages", message)
    _announce(tx, message)


def set_state(tx: Tx, message: Message, state: State, remark: str | None = None) -> None:
    """Record how a delivery went. The team sees every failure, and the fate of what they wrote themselves."""
    tx.run("UPDATE messages SET state = %s, remark = %s WHERE id = %s", [state, remark, message.id])
    if message.role == "staff" and message.case_id and state != "sending":
        team.message_changed(tx, message.id, message.case_id, message.customer_id)
    if state in ("failed", "unknown"):
        fate = "was not delivered" if state == "failed" else "may not have been delivered"
        text = f"A reply to {message.handle.partition(':')[2]} {fate}: {remark}"
        team.alert(tx, f"undelivered:{message.id}", text, customer_id=message.customer_id, case_id=message.case_id)


def _announce(tx: Tx, message: Message) -> None:
    if message.state == "queued":
        kind, customer = delivery_job(message.channel), message.customer_id
        jobs.add(tx, kind, {"id": message.id}, customer_id=customer, lane=f"{kind}:{customer}")
    tx.ring(f"customer:{message.customer_id}")
