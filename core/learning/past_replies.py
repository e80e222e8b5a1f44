"""What the agent would have said to the opening of an imported conversation.

A stand-in gets the customer's orders and earlier messages as they were then, in a transaction that is rolled back. The
customer's own profile would not do: it already holds the conversation, and all that came after it.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from typing import Literal
from uuid import UUID, uuid4

import structlog

from core import identities
from core.agent.finish import Result
from core.agent.turn import Agent
from core.conversations import messages
from core.conversations.inbox import Incoming
from core.conversations.messages import Message
from core.db.database import Database, Reader, Rehearsal, Tx, is_outage, rehearse
from core.importers.conversations import past
from core.learning import rewind, saved, stage
from core.learning.accuracy import Mark
from core.learning.signals import UNANSWERED
from core.records import Record, columns, now
from core.shops import orders

Handling = Literal["answered", "offered", "asked", "handed_over", "ignored"]
MAX_OPENING = 5
SCREENED, SCREENED_AGE = 2000, timedelta(days=365)
"""This many of the latest conversations are searched for gaps. An older answer may no longer hold."""
log = structlog.get_logger()


class PastReply(Record):
    case_id: UUID
    customer_id: UUID
    message_id: UUID
    """The longest of the opening messages, which is taken for the question."""
    backtest: UUID | None = None
    topic: str = "other"
    handling: Handling = "handed_over"
    outcome: str = "escalated"
    reason: str = "error"
    kind: str = ""
    """As `saved.kind_of` gives it."""
    sources: tuple[str, ...] = ()
    lacks_article: bool = False
    text: str = ""
    mark: Mark | None = None
    proposed_mark: Mark | None = None
    at: datetime


COLUMNS = columns(PastReply)
REPLAYABLE = """cases c WHERE channel = 'import'
    AND (SELECT role FROM messages WHERE case_id = c.id ORDER BY at LIMIT 1) = 'customer'"""


def get(db: Reader, case_id: UUID | str) -> PastReply | None:
    return db.row(PastReply, f"SELECT {COLUMNS} FROM past_replies WHERE case_id = %s", [case_id])


def exchange(db: Reader, case_id: UUID) -> tuple[list[Message], list[Message]]:
    """What the customer opened with, and what staff then said. Later messages answer staff, so none is replayed."""
    said = [message for message in messages.of_case(db, case_id) if message.role != "note"]
    opening = list(takewhile(lambda message: message.role == "customer", said))
    return opening[-MAX_OPENING:], list(takewhile(lambda message: message.role == "staff", said[len(opening) :]))


def unscreened(db: Reader) -> list[UUID]:
    """Those that staff answered, and that have not been replayed."""
    sql = f"""SELECT id FROM (SELECT id, opened_at FROM cases WHERE channel = 'import' AND opened_at > %s
            ORDER BY opened_at DESC LIMIT {SCREENED}) AS latest
        WHERE NOT EXISTS (SELECT 1 FROM past_replies WHERE case_id = latest.id)
        AND EXISTS (SELECT 1 FROM {REPLAYABLE} AND c.id = latest.id)
        AND EXISTS (SELECT 1 FROM messages WHERE case_id = latest.id AND role = 'staff') ORDER BY opened_at DESC"""
    return [case_id for (case_id,) in db.tuples(sql, [now() - SCREENED_AGE])]


def replay(db: Database, agent: Agent, case_ids: Iterable[UUID], backtest: UUID | None = None) -> None:
    """Store the agent's reply to each. Nothing is sent, and no shop is called."""
    agent = stage.isolated(agent)
    for case_id in case_ids:
        opening, _ = exchange(db, case_id)
        if not opening:
            continue
        asked = max(opening, key=lambda message: len(message.text))
        reply = PastReply(
            case_id=case_id, customer_id=asked.customer_id, message_id=asked.id, backtest=backtest, at=now()
        )
        try:
            reply = rehearse(db, partial(_played, agent=agent, opening=opening, blank=reply))
        except Exception as error:  # it shows as an error, and the others are still played
            if is_outage(error):
                raise
            log.warning("past_reply.failed", case=str(case_id), exc_info=True)
        db.transact(partial(_store, reply=reply), repeatable=True)


def _played(db: Rehearsal, agent: Agent, opening: Sequence[Message], blank: PastReply) -> PastReply:
    first, stand_in = opening[0], f"customer-{blank.case_id.hex[:12]}@example.org"
    address, shift = first.handle.removeprefix(identities.EMAIL), now() - first.at
    bought = [order for order in orders.of_address(db, address) if order.placed_at <= opening[-1].at]

    def set_up(tx: Tx) -> None:
        stage.lift_pauses(tx)
        orders.save(tx, *(rewind.order(order, opening[-1].at, shift).but(email=stand_in) for order in bought))

    db.transact(set_up)
    earlier = [
        past.PastMessage(
            id=str(said.id),
            conversation=str(said.case_id),
            email=stand_in,
            at=said.at + shift,
            role="customer" if said.role == "customer" else "agent",
            text=said.text,
        )
        for said in saved.history(db, first)
    ]
    if earlier:
        past.store(db, agent.library.embedder, earlier)
    incoming = (
        Incoming(
            key=str(uuid4()),
            channel="email" if said.channel == "email" else "api",
            handle=identities.email_handle(stand_in),
            text=said.text.replace(address, stand_in),
        )
        for said in opening
    )
    results = [agent.respond(db, each) for each in incoming]
    last = next((each.turn for each in reversed(results) if each.turn.intent != "chat"), results[-1].turn)
    return blank.but(
        topic=last.intent,
        handling=_handling(results),
        outcome=results[-1].turn.outcome,
        reason=last.reason,
        kind=saved.kind_of(results[-1].turn),
        sources=results[-1].turn.sources,
        lacks_article=any(each.turn.reason in (*UNANSWERED, "suggested") for each in results),
        text="\n\n".join(each.text for each in results if each.text).replace(stand_in, address),
    )


def _handling(results: Sequence[Result]) -> Handling:
    if any(each.turn.trace.handed_over or each.turn.outcome in ("escalated", "proposed") for each in results):
        return "handed_over"
    last = results[-1].turn
    if last.outcome == "asked":
        return "offered" if last.trace.offered else "asked"
    return "ignored" if last.outcome == "ignored" else "answered"


def _store(tx: Tx, reply: PastReply) -> None:
    """A mark stays for as long as the reply is of the same kind. What has been erased meanwhile is not stored."""
    if messages.get(tx, reply.message_id) is None:
        return
    if before := get(tx, reply.case_id):
        if reply.backtest is None:
            return
        if (before.kind, _undated(before.text)) == (reply.kind, _undated(reply.text)):
            reply = reply.but(mark=before.mark, proposed_mark=before.proposed_mark)
        tx.run("DELETE FROM past_replies WHERE case_id = %s", [reply.case_id])
    tx.insert("past_replies", reply)


def _undated(text: str) -> str:
    """Dates move with the day of the replay."""
    return "".join(character for character in text if not character.isdigit())
