"""What the agent would have said in each imported conversation."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from itertools import dropwhile
from typing import Literal
from uuid import UUID

import structlog

from core.agent.turn import Agent
from core.agent.turns import Turn
from core.conversations import messages
from core.conversations.messages import Message
from core.db.database import Database, Reader, Tx, is_outage, rehearse
from core.learning import playback, saved, stage
from core.learning.accuracy import Mark
from core.learning.playback import Playback
from core.learning.signals import UNANSWERED
from core.records import Record, columns, now

Handling = Literal["answered", "offered", "suggested", "asked", "handed_over", "ignored"]
SCREENED, SCREENED_AGE = 2000, timedelta(days=365)
"""This many of the latest conversations are searched for gaps. An older answer may no longer hold."""
log = structlog.get_logger()


class PlayedTurn(Record):
    message_id: UUID
    reply: str


class PastReply(Record):
    case_id: UUID
    customer_id: UUID
    message_id: UUID
    """The question: the first message that lacked an article, or else the first."""
    backtest: UUID | None = None
    topic: str = "other"
    handling: Handling = "handed_over"
    outcome: str = "escalated"
    reason: str = "error"
    kind: str = ""
    """As `saved.kind_of` gives it."""
    sources: tuple[str, ...] = ()
    lacks_article: bool = False
    turns: tuple[PlayedTurn, ...] = ()
    unrefunded: tuple[str, ...] = ()
    """As `Playback` has it."""
    mark: Mark | None = None
    proposed_mark: Mark | None = None
    at: datetime

    @property
    def text(self) -> str:
        return "\n\n".join(turn.reply for turn in self.turns if turn.reply)


COLUMNS = columns(PastReply)
REPLAYABLE = """cases c WHERE channel = 'import'
    AND (SELECT role FROM messages WHERE case_id = c.id ORDER BY at LIMIT 1) = 'customer'"""


def get(db: Reader, case_id: UUID | str) -> PastReply | None:
    return db.row(PastReply, f"SELECT {COLUMNS} FROM past_replies WHERE case_id = %s", [case_id])


def conversation(db: Reader, case_id: UUID) -> list[Message]:
    """What the customer and staff said, from the customer's first message."""
    said = [message for message in messages.of_case(db, case_id) if message.role in ("customer", "staff")]
    return list(dropwhile(lambda message: message.role == "staff", said))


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
    for case_id in case_ids:
        if said := conversation(db, case_id):
            db.transact(partial(_store, reply=replayed(db, agent, said).but(backtest=backtest)), repeatable=True)


def replayed(db: Database, agent: Agent, said: Sequence[Message]) -> PastReply:
    first = said[0]
    assert first.case_id
    unanswered = (PlayedTurn(message_id=first.id, reply=""),)
    blank = PastReply(
        case_id=first.case_id, customer_id=first.customer_id, message_id=first.id, turns=unanswered, at=now()
    )
    try:
        return _filled(blank, rehearse(db, partial(playback.play, agent=stage.isolated(agent), conversation=said)))
    except Exception as error:  # it shows as an error, and the others are still played
        if is_outage(error):
            raise
        log.warning("past_reply.failed", case=str(first.case_id), exc_info=True)
        return blank


def _filled(blank: PastReply, played: Playback) -> PastReply:
    turns = [result.turn for result in played.results]
    requests = [turn for turn in turns if turn.intent != "chat" and turn.reason != "with_person"] or turns
    lacking = [
        said.id for said, turn in zip(played.said, turns, strict=True) if turn.reason in (*UNANSWERED, "suggested")
    ]
    return blank.but(
        message_id=next(iter(lacking), blank.message_id),
        topic=requests[0].intent,
        handling=_handling(turns),
        outcome=turns[-1].outcome,
        reason=requests[-1].reason,
        kind=saved.kind_of(turns[-1]),
        sources=turns[-1].sources,
        lacks_article=bool(lacking),
        turns=tuple(
            PlayedTurn(message_id=said.id, reply=reply) for said, reply in zip(played.said, played.replies, strict=True)
        ),
        unrefunded=played.unrefunded,
    )


def _handling(turns: Sequence[Turn]) -> Handling:
    last = turns[-1]
    if any(map(playback.is_handed_over, turns)):
        return "handed_over"
    if last.trace.offered or any(turn.outcome == "acted" for turn in turns):
        return "offered"
    if last.outcome == "asked":
        return "suggested" if last.reason == "suggested" else "asked"
    return "ignored" if all(turn.outcome == "ignored" for turn in turns) else "answered"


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
    """Dates move with the day of the replay. A month's name stands beside a number."""
    return re.sub(r"(?:\w+ )?\b\d{1,2}\b(?:\.? (?:de )?\w+)?", "", text)
