"""A language model's second look at a sample of turns, and at every flagged one."""

from datetime import timedelta
from functools import partial
from typing import Annotated
from uuid import UUID

from pydantic import Field

from core import policy
from core.actions import ledger
from core.agent import turns
from core.agent.turns import Turn
from core.conversations import messages
from core.customers import impersonal
from core.db.database import Database, Reader, Tx, as_json
from core.knowledge import articles
from core.learning import asking, judge
from core.learning.asking import Ask, Unavailable
from core.learning.scores import Marks
from core.records import Record, now

PER_ROUND = 10
LOOK_BACK = timedelta(hours=1)

Grade = Annotated[float, Field(ge=1, le=5)]


class Grades(Record):
    groundedness: Grade
    correctness: Grade
    compliance: Grade
    resolution: Grade
    tone: Grade


def gather(db: Database, ask: Ask, sample: float) -> int:
    """Ask about the next few turns, and return how many. A turn's random id decides whether it is in the sample."""
    sql = f"""SELECT turn_id FROM scores s WHERE scored_at > %s AND NOT signals @> '["silent"]'::jsonb
        AND (turn_id < %s OR signals @> '["flagged"]'::jsonb)
        AND NOT EXISTS (SELECT 1 FROM opinions WHERE turn_id = s.turn_id)
        ORDER BY signals @> '["flagged"]'::jsonb DESC, scored_at LIMIT {PER_ROUND}"""
    asked = 0
    for (turn_id,) in db.tuples(sql, [now() - LOOK_BACK, UUID(int=int(sample * 2**64) * (2**64 - 1))]):
        turn = turns.get(db, turn_id)
        if turn is None or not db.transact(partial(_claim, turn_id=turn_id)):
            continue
        try:
            grades = asking.ask_for(ask, Grades, "judge", _material(db, turn))
        except Unavailable:
            db.transact(partial(_release, turn_id=turn_id), repeatable=True)
            break
        if grades:
            db.transact(partial(_record, turn=turn, grades=grades), repeatable=True)
        asked += 1
    return asked


def _material(db: Reader, turn: Turn) -> dict[str, object]:
    known, rules = impersonal.on_record(db, turn.customer_id), policy.current(db)
    transcript = [message for message in messages.of_case(db, turn.case_id) if message.role != "note"]
    before = [message for message in transcript if message.at <= turn.at and message.id != turn.reply_id][-6:]
    reply = messages.get(db, turn.reply_id) if turn.reply_id else None
    cited = (articles.get(db, citation.article, citation.version, staff=True) for citation in turn.trace.citations)
    action = ledger.get(db, turn.trace.action_id) if turn.trace.action_id else None
    return {
        "conversation": [{"role": m.role, "text": impersonal.scrub(m.text[:1500], known)} for m in before],
        "reply": impersonal.scrub(reply.text[:3000], known) if reply else "",
        "outcome": turn.outcome,
        "reason": turn.reason,
        "action": action and action.model_dump(include={"kind", "amount", "currency", "cause", "rule"}),
        "sources": [{"title": article.title, "text": article.body[:4000]} for article in cited if article],
        "policy": rules.model_dump(include={"limits", "return_days", "refund_days", "tone"}),
    }


def _claim(tx: Tx, turn_id: UUID) -> bool:
    sql = """INSERT INTO opinions (turn_id, customer_id) SELECT id, customer_id FROM turns WHERE id = %s
        ON CONFLICT (turn_id) DO NOTHING RETURNING turn_id"""
    return tx.value(sql, [turn_id]) is not None


def _release(tx: Tx, turn_id: UUID) -> None:
    tx.run("DELETE FROM opinions WHERE turn_id = %s", [turn_id])


def _record(tx: Tx, turn: Turn, grades: Grades) -> None:
    marks = Marks(**{dimension: (grade - 1) / 4 for dimension, grade in grades})
    tx.run("UPDATE opinions SET marks = %s WHERE turn_id = %s", [as_json(marks), turn.id])
    judge.rescore(tx, turn.case_id)
