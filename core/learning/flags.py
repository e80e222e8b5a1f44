"""Anyone on the team can flag one of the agent's replies as wrong."""

from datetime import datetime
from uuid import UUID

from core import audit
from core.agent import turns
from core.conversations import inbox
from core.db.database import Reader, Tx
from core.errors import Refused
from core.learning import judge
from core.records import Record, columns, now
from core.team import Person

MAX_NOTE = 2000


class Flag(Record):
    turn_id: UUID
    flagged_by: str
    flagged_by_name: str
    customer_id: UUID
    case_id: UUID
    note: str | None
    at: datetime


COLUMNS = columns(Flag)


def add(tx: Tx, turn_id: UUID | str, person: Person, note: str | None = None) -> Flag:
    """Flag a turn's reply, which lowers its scores at once. Flagging it again only changes one's note."""
    turn = turns.get(tx, turn_id)
    if turn is None or turn.reply_id is None:
        raise Refused("There is no such reply to flag.")
    if note and len(note) > MAX_NOTE:
        raise Refused(f"A note can have at most {MAX_NOTE:,} characters.")
    flag = Flag(
        turn_id=turn.id,
        flagged_by=person.id,
        flagged_by_name=person.name,
        customer_id=turn.customer_id,
        case_id=turn.case_id,
        note=inbox.storable(note or "", mask=True).strip() or None,
        at=now(),
    )
    tx.insert(
        "flags", flag, "ON CONFLICT (turn_id, flagged_by) DO UPDATE SET note = coalesce(excluded.note, flags.note)"
    )
    audit.append(tx, turn.customer_id, "reply.flagged", person.id, {"case": turn.case_id, "turn": turn.id})
    judge.rescore(tx, turn.case_id)
    return flag


def remove(tx: Tx, turn_id: UUID, person_id: str) -> None:
    sql = "DELETE FROM flags WHERE turn_id = %s AND flagged_by = %s RETURNING case_id"
    if case_id := tx.value(sql, [turn_id, person_id]):
        judge.rescore(tx, case_id)


def of_case(db: Reader, case_id: UUID | str) -> list[Flag]:
    sql = f"SELECT {COLUMNS} FROM flags WHERE turn_id IN (SELECT id FROM turns WHERE case_id = %s) ORDER BY at"
    return db.rows(Flag, sql, [case_id])


def latest(db: Reader, limit: int = 50) -> list[Flag]:
    return db.rows(Flag, f"SELECT {COLUMNS} FROM flags ORDER BY at DESC LIMIT %s", [limit])
