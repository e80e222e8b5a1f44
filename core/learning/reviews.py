"""A random sample of each day's replies, which a lead marks right or wrong. It is the only measure of accuracy.

Flags do not count towards it, since people flag only what is wrong.
"""

from datetime import datetime, timedelta
from functools import partial
from uuid import UUID
from zoneinfo import ZoneInfo

from core import audit, policy
from core.db import key_values
from core.db.database import Database, Reader, Tx
from core.errors import Refused
from core.learning import flags, tallies
from core.learning.accuracy import Accuracy, Mark
from core.records import Record, columns, now
from core.team import Person

DAYS = 7
"""Samples are drawn from this many days, and wait for as long."""


class Review(Record):
    turn_id: UUID
    customer_id: UUID
    case_id: UUID
    at: datetime
    mark: Mark | None = None
    marked_by: str | None = None


COLUMNS = columns(Review)
# A turn's id is random, so the order of ids draws the sample.
_CANDIDATES = """SELECT t.id AS turn_id, t.customer_id, t.case_id, t.at
    FROM turns t JOIN messages r ON r.id = t.reply_id
    WHERE t.at >= %(start)s AND t.at < %(end)s AND r.role = 'agent' AND r.state NOT IN ('draft', 'discarded')
    AND NOT EXISTS (SELECT 1 FROM reviews WHERE turn_id = t.id) ORDER BY t.id LIMIT %(size)s"""


def draw_daily(db: Database, size: int) -> None:
    """Draw the sample of each finished day that has none."""
    zone = ZoneInfo(policy.current(db).time_zone)
    today, drawn = tallies.today(zone), key_values.get(db, "reviews.drawn") or ""
    for day in (today - timedelta(ago) for ago in range(DAYS - 1, 0, -1)):
        if day.isoformat() > drawn:
            sample = db.rows(Review, _CANDIDATES, tallies.during(zone, day, day) | {"size": size})
            db.transact(partial(_add_day, day=day.isoformat(), sample=sample), repeatable=True)


def draw_more(db: Database, size: int) -> int:
    """Draw from the last few days, today included. Returns how many there were."""
    sample = db.rows(Review, _CANDIDATES, {"start": now() - timedelta(DAYS), "end": now(), "size": size})
    db.transact(partial(_add, sample=sample), repeatable=True)
    return len(sample)


def waiting(db: Reader, limit: int = 1000) -> list[Review]:
    sql = f"SELECT {COLUMNS} FROM reviews WHERE mark IS NULL AND at > %s ORDER BY turn_id LIMIT %s"
    return db.rows(Review, sql, [now() - timedelta(DAYS), limit])


def marked(db: Reader, limit: int) -> list[Review]:
    return db.rows(Review, f"SELECT {COLUMNS} FROM reviews WHERE mark IS NOT NULL ORDER BY at DESC LIMIT %s", [limit])


def mark(tx: Tx, turn_id: UUID | str, person: Person, mark: Mark, note: str | None = None) -> None:
    """A wrong reply is also flagged, and so becomes a gap. Marking it right after all takes that flag back."""
    review = tx.row(Review, f"SELECT {COLUMNS} FROM reviews WHERE turn_id = %s", [turn_id])
    if review is None:
        raise Refused("This reply is not in the sample, or has been erased.")
    tx.run("UPDATE reviews SET mark = %s, marked_by = %s WHERE turn_id = %s", [mark, person.id, turn_id])
    if mark == "wrong":
        flags.add(tx, turn_id, person, note)
    elif review.mark == "wrong" and review.marked_by:
        flags.remove(tx, review.turn_id, review.marked_by)
    audit.append(tx, review.customer_id, "reply.reviewed", person.id, {"turn": turn_id, "mark": mark})


def accuracy(db: Reader, during: dict[str, datetime]) -> Accuracy:
    sql = "SELECT mark, count(*) FROM reviews WHERE mark IS NOT NULL AND at >= %(start)s AND at < %(end)s GROUP BY mark"
    return Accuracy(**dict(db.tuples(sql, during)))


def _add_day(tx: Tx, day: str, sample: list[Review]) -> None:
    if day > (key_values.get(tx, "reviews.drawn") or ""):
        key_values.put(tx, "reviews.drawn", day)
        _add(tx, sample)


def _add(tx: Tx, sample: list[Review]) -> None:
    """A turn that has been erased meanwhile is left out."""
    tx.run(
        """INSERT INTO reviews (turn_id, customer_id, case_id, at) SELECT id, customer_id, case_id, at FROM turns
        WHERE id = ANY(%s) ON CONFLICT (turn_id) DO NOTHING""",
        [[review.turn_id for review in sample]],
    )
