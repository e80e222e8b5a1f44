"""Conversations from before Throughline. They become memory and promises, have no owner, and send nothing."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import groupby, islice
from typing import Annotated, Literal
from uuid import UUID, uuid4, uuid5

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from core import audit, identities
from core.conversations import cases, inbox, messages, promises
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.db import key_values
from core.db.database import Database, Tx
from core.importers.conversations.spool import Spool
from core.knowledge.embeddings import Embedder, Vector
from core.memory import commitments, history, summaries
from core.records import Record, now
from core.shops import orders
from core.shops.orders import Order

BATCH = 25
"""CockroachDB stalls on many vectors in one transaction."""
MAX_SUBJECT = 500
STILL_OWED = {"refund": timedelta(days=180), "replacement": timedelta(days=30), "follow_up": timedelta(days=14)}
"""An older promise is taken as settled: nothing imported would show that it was kept."""


class PastMessage(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Annotated[str, Field(min_length=1, max_length=1000)]
    conversation: str
    email: Annotated[str, Field(pattern=r"^\s*[^@\s]+@[^@\s]+\s*$", max_length=320)]
    at: Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]
    role: Annotated[Literal["customer", "agent"], BeforeValidator(lambda role: str(role).strip().lower())]
    text: str
    subject: str | None = None
    author: str | None = None
    channel: Literal["email", "chat", "import"] = "import"

    @property
    def handle(self) -> str:
        return identities.email_handle(self.email)


class Archive(Spool[PastMessage]):
    """Each message once, customer by customer and oldest first."""

    def __init__(self, past: Iterable[PastMessage] = ()) -> None:
        super().__init__()
        for message in past:
            self.add(message.handle, message, message.id, message.at.timestamp())


def store(
    db: Database, embedder: Embedder, past: Iterable[PastMessage], progress: Callable[[int], object] = lambda n: None
) -> int:
    """Store the messages that are new, and return their number. `progress` hears of each few that were read."""
    stored = 0
    for handle, said in groupby(past if isinstance(past, Archive) else Archive(past), lambda message: message.handle):
        while batch := list(islice(said, BATCH)):
            if new := _unseen(db, handle, batch):
                vectors = embedder.embed([inbox.storable(message.text, mask=True) for message in new])
                db.transact(partial(_add, handle=handle, past=new, vectors=vectors, model=embedder.name))
            stored += len(new)
            progress(len(batch))
    return stored


def is_mail(message: Message) -> bool:
    """An export may name no channel, but only a mail or a ticket has a subject."""
    return message.channel == "email" or (message.channel == "import" and bool(message.subject))


def _key(handle: str, message: PastMessage) -> str:
    """Two sources may use one id, but hardly for one customer."""
    return f"import:{handle} {inbox.storable(message.id)}"


def _unseen(db: Database, handle: str, batch: Sequence[PastMessage]) -> list[PastMessage]:
    keys = {_key(handle, message): message for message in batch}
    known = messages.known_keys(db, list(keys))
    erased = key_values.among(db, [inbox.erased_mark(key) for key in keys])
    return [message for key, message in keys.items() if key not in known and inbox.erased_mark(key) not in erased]


def _add(tx: Tx, handle: str, past: Sequence[PastMessage], vectors: Vector, model: str) -> None:
    name = next((message.author for message in past if message.role == "customer" and message.author), None)
    customer = identities.find_or_add(tx, handle, name and inbox.storable(name))
    bought = orders.of_address(tx, handle.removeprefix(identities.EMAIL))
    talks: dict[UUID, Case] = {}
    for old, vector in zip(past, vectors, strict=True):
        message = Message(
            id=uuid4(),
            key=_key(handle, old),
            customer_id=customer.id,
            handle=handle,
            case_id=uuid5(customer.id, old.conversation),
            channel=old.channel,
            role="customer" if old.role == "customer" else "staff",
            author=old.author and inbox.storable(old.author),
            subject=inbox.storable(old.subject[:MAX_SUBJECT], mask=True) if old.subject else None,
            text=inbox.storable(old.text, mask=True),
            state="read" if old.role == "customer" else "sent",
            at=old.at,
        )
        messages.add(tx, message)
        history.remember(tx, message, vector, model)
        case = _join(tx, talks, message, [order for order in bought if order.placed_at <= old.at + timedelta(days=1)])
        if message.role == "staff":
            promises.followed_up(tx, customer.id, before=message.at)
            commitments.take_back(tx, message, bought)
            for promise in commitments.find(message, bought, case.order_number):
                if now() - promise.made_at < STILL_OWED[promise.kind]:
                    promises.add(tx, promise)
    for case in talks.values():
        summary = summaries.summarise(messages.of_case(tx, case.id))
        cases.save(tx, case.but(summary=summary), cases.get(tx, case.id))
    audit.append(tx, customer.id, "history.imported", "import", {"messages": len(past)})


def _join(tx: Tx, talks: dict[UUID, Case], message: Message, bought: Sequence[Order]) -> Case:
    """The message's conversation as a closed case, with the order that it is about where that can be told."""
    assert message.case_id
    case = talks.get(message.case_id) or cases.get(tx, message.case_id)
    if case is None:
        case = Case(
            id=message.case_id,
            customer_id=message.customer_id,
            handle=message.handle,
            channel="import",
            state="resolved",
            resolved_by="import",
            opened_at=message.at,
            updated_at=message.at,
        )
    number = case.order_number or commitments.named_order(f"{message.subject or ''}\n{message.text}", bought)
    last = max(case.updated_at, message.at)
    talks[case.id] = case.but(
        order_number=number, opened_at=min(case.opened_at, message.at), updated_at=last, resolved_at=last
    )
    return talks[case.id]
